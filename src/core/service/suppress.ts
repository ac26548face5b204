import { groupBy } from '../collections';
import { inOrder, type Finding } from '../findings/finding';
import { isEnabled, runRules } from '../findings/rule';
import { suppresses, suppressionRules, type Suppression } from '../findings/suppressions';
import { lazy } from '../memoize';
import type { Config } from '../project/config';
import { areaOf, canBeHidden, ruleOf, RULES, VERIFY_RULES } from './rules';

/** Takes out the findings that comments suppress, and adds findings about those comments. */
export function applySuppressions(
  suppressions: readonly Suppression[],
  findings: readonly Finding[],
  config: Config,
): { kept: readonly Finding[]; suppressed: readonly Finding[] } {
  if (suppressions.length === 0) return { kept: findings, suppressed: [] };
  const byFile = groupBy(suppressions, ({ file }) => file.path);
  const isSuppressed = (finding: Finding): boolean =>
    byFile.get(finding.location.path)?.some((each) => suppresses(each, finding)) === true &&
    canBeHidden(finding);
  const suppressed = new Set(findings.filter(isSuppressed));

  // Where a check could not be made, nobody can tell whether its suppressions are needed.
  const blockedAreas = lazy(
    () =>
      new Set(findings.filter((finding) => !canBeHidden(finding)).map(({ rule }) => areaOf(rule))),
  );
  function hasRunInFull(rule: string): boolean {
    const info = ruleOf({ rule });
    const isBlocked = blockedAreas().has(areaOf(rule)) || blockedAreas().has('internal');
    return (
      info !== undefined && !VERIFY_RULES.includes(info) && isEnabled(info, config) && !isBlocked
    );
  }
  const usage = {
    suppressions,
    suppressed: [...suppressed],
    suppressibleRules: RULES.map(({ id }) => id).filter((rule) => canBeHidden({ rule })),
    hasRunInFull,
  };
  const others = findings.filter((finding) => !suppressed.has(finding));
  return {
    kept: inOrder([others, runRules(suppressionRules, usage, config).findings]),
    suppressed: usage.suppressed,
  };
}
