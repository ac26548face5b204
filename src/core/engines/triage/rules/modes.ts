import { reportAt } from '../../../findings/rule';
import { addSkippedMode } from '../authoring/skippedMode';
import { isUnder, layoutOf } from '../documents/layout';
import { titleSpanOf } from '../documents/report';
import { HEADINGS, normalized } from '../documents/vocabulary';
import type { GateRules, TriageRule } from './triageRule';

const unaccountedMode: TriageRule = {
  id: 'triage/unaccounted-mode',
  severity: 'error',
  summary:
    'A report does not say whether a discovery mode, which is a way of finding issues, was used or why it was skipped.',
  advice:
    'Add a line such as "Search-based: skipped — no milestone is open", or list your own modes in triage.modes.',
  check({ report, modes, mentions }) {
    const { lines } = layoutOf(report);
    const anchor =
      lines.find(({ text }) => HEADINGS.discoveryMode.test(normalized(text))) ??
      lines.find((line) => isUnder(line, HEADINGS.modes));

    return modes.flatMap((mode) => {
      const ofMode = mentions.filter((mention) => mention.mode === mode);
      if (ofMode.some(({ state }) => state !== 'unexplained')) return [];
      const [skip] = ofMode;
      if (skip)
        return reportAt(report, skip, `The ${mode} mode is skipped with no reason. Say why.`);
      return reportAt(
        report,
        anchor ?? titleSpanOf(report),
        `The report does not say whether the ${mode} mode was used to find issues. Say that it was, or why it was skipped.`,
        { fix: addSkippedMode(report, anchor, mode), subject: mode },
      );
    });
  },
};

export const modeGate: GateRules = {
  failing: [unaccountedMode],
  advisory: [],
};
