import { reportAt } from '../../../findings/rule';
import { find } from '../../../markdown/prose';
import { count, oneLine } from '../../../text/wording';
import { nameOf } from '../documents/issueRef';
import { layoutOf } from '../documents/layout';
import { isCoverageEnough } from '../tracker/coverage';
import { isJustified } from './priorities';
import { listOpen, needsSoundTracker, tableSpan, trackerRules, untriaged } from './tracker';
import { atCell, GRAVE, type GateRules, type TriageRule } from './triageRule';

const hiddenIssue: TriageRule = {
  id: 'triage/hidden-issue',
  severity: 'error',
  summary: 'An open P0 or P1 of the tracker has no row in the report.',
  advice:
    'Give the issue a row, or correct its label in the tracker. While one is missing, the report is rejected.',
  needs({ tracker }) {
    if (!tracker) return "the tracker's open issues";
    return 'failure' in tracker
      ? `the issues of ${tracker.source}, which could not be read: ${tracker.failure}`
      : undefined;
  },
  check(context) {
    const { report, index } = context;
    return untriaged(context).flatMap((issue) => {
      const { number, title, priority = Infinity } = issue;
      if (priority > 1) return [];
      const pattern = new RegExp(`#${number}\\b`);
      const mention = layoutOf(report).lines.find(({ text }) => pattern.test(text));
      const name = index.referenceTo(issue) + (title && ` "${oneLine(title)}"`);
      return reportAt(
        report,
        (mention && find(mention, pattern)) ?? tableSpan(context),
        `${name} is an open P${priority} with no row in the issue table. Triage it${mention ? ': a mention is not enough' : ''}.`,
      );
    });
  },
};

const loweredPriority: TriageRule = {
  id: 'triage/lowered-priority',
  severity: 'warning',
  summary: 'A P0 or P1 of the tracker is triaged as less urgent.',
  advice:
    'Correct the row, or the label in the tracker. A P0 that is lowered with no reason in its Notes fails the gate on hidden urgent issues (G2).',
  check: ({ openIssues = [], tracker }) =>
    openIssues.flatMap(({ row, priority: label = Infinity }) => {
      if (!row || label > 1 || (row.priority ?? 0) <= label) return [];
      const isHidden = label === 0 && !isJustified(row);
      return atCell(
        row,
        'priority',
        `${nameOf(row)} is labelled P${label} in ${tracker?.source}. Make the two agree${isHidden ? ', or say in its Notes why it is less urgent' : ''}.`,
        isHidden ? GRAVE : {},
      );
    }),
};

const lowCoverage: TriageRule = {
  id: 'triage/low-coverage',
  severity: 'warning',
  summary: 'A report covers no more than 80% of the open issues that its query selects.',
  advice: 'Triage the rest of the target area, or state the narrower query that was really run.',
  check(context) {
    const { report, coverage } = context;
    if (!coverage || isCoverageEnough(coverage) !== false) return [];
    const { covered, total, missing } = coverage;
    const message = `The report covers ${covered} of the ${count(total, 'open issue')} in its target area, and needs more than 80%. Triage ${listOpen(context, missing)}, or narrow its query.`;
    return [reportAt(report, tableSpan(context), message)];
  },
};

export const hiddenGate: GateRules = {
  failing: [hiddenIssue],
  advisory: [loweredPriority, lowCoverage, ...trackerRules],
  needs: needsSoundTracker,
};
