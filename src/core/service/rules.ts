import { uniqueBy } from '../collections';
import { adrEngine } from '../engines/adr';
import { auditEngine } from '../engines/audit';
import { prdEngine } from '../engines/prd';
import { absentFile, tasksEngine } from '../engines/tasks';
import { traceEngine } from '../engines/trace';
import { triageEngine } from '../engines/triage';
import { REQUIREMENT_RULES, TEST_RULES, unreachedCode } from '../engines/verify';
import type { Engine } from '../findings/engine';
import type { Finding } from '../findings/finding';
import { checkFailed, type RuleInfo } from '../findings/rule';
import { suppressionRules } from '../findings/suppressions';
import { inputRules } from './inputRules';

export const ENGINES: readonly Engine[] = [
  auditEngine,
  adrEngine,
  prdEngine,
  triageEngine,
  traceEngine,
  tasksEngine,
];

const counts = uniqueBy(
  ENGINES.flatMap((engine) => engine.counts),
  ({ key }) => key,
);

/** What the engines count, in the order that it is reported: specs first. */
export const COUNTED_KINDS = counts.toSorted((a, b) => Number(b.isSpec) - Number(a.isSpec));

export const CHANGE_RULES = [...TEST_RULES, ...REQUIREMENT_RULES, unreachedCode];
/** These need a change to look at, so `verify` runs them and `check` does not. */
export const VERIFY_RULES: readonly RuleInfo[] = [absentFile, ...CHANGE_RULES];

export const RULES: readonly RuleInfo[] = [
  ...ENGINES.flatMap(({ rules }) => rules),
  ...VERIFY_RULES,
  ...inputRules,
  ...suppressionRules,
  checkFailed,
];

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export function ruleOf({ rule }: Pick<Finding, 'rule'>): RuleInfo | undefined {
  return BY_ID.get(rule);
}

/** `audit`, for `audit/covers-late`. */
export function areaOf(id: string): string {
  return id.slice(0, id.indexOf('/'));
}

/** False for a finding that says a check could not run: hiding it would look like a pass. */
export function canBeHidden(finding: Pick<Finding, 'rule'>): boolean {
  const { id = '', obstacle, isLocal = false } = ruleOf(finding) ?? {};
  return !id.startsWith('suppression/') && (obstacle === undefined || isLocal);
}
