/** A project can hide a finding, but the verdict must then say that it did. */

import { baselineOf } from '../../findings/baseline';
import { compareFindings, type Finding } from '../../findings/finding';
import { withoutKnown } from '../../findings/identity';
import { runRules, type NotChecked } from '../../findings/rule';
import { suppresses, suppressionsIn } from '../../findings/suppressions';
import type { TriageContext } from './context';
import type { TriageRule, TriageRuleReport } from './rules/triageRule';

export type TriageFinding = Finding & Partial<TriageRuleReport>;

/** Runs the rules that are off too, and keeps their findings apart, so that "off" passes no gate. */
export function runEvenIfOff(
  rules: readonly TriageRule[],
  context: TriageContext,
): { findings: TriageFinding[]; turnedOff: TriageFinding[]; notChecked: NotChecked[] } {
  const config = context.project.config();
  const levels = config.settings.rules ?? {};
  const levelsWithoutOff = Object.fromEntries(
    Object.entries(levels).filter(([, level]) => level !== 'off'),
  );
  const { findings, notChecked } = runRules(rules, context, {
    ...config,
    settings: { rules: levelsWithoutOff },
  });
  const isOff = ({ rule }: Finding): boolean => levels[rule] === 'off';
  findings.sort(compareFindings);
  return {
    findings: findings.filter((finding) => !isOff(finding)),
    turnedOff: findings.filter(isOff),
    notChecked,
  };
}

/** The findings that a comment or the baseline keeps out of the diagnostics. */
export function hiddenAmong(
  { project, files }: TriageContext,
  findings: readonly Finding[],
): Finding[] {
  if (findings.length === 0) return [];
  const comments = suppressionsIn(files, project.host);
  const uncommented = findings.filter(
    (finding) => !comments.some((each) => suppresses(each, finding)),
  );
  const shown = new Set(withoutKnown(project, uncommented, baselineOf(project).known));
  return findings.filter((finding) => !shown.has(finding));
}
