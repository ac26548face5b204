/** The rule reference, generated from each rule's summary and advice. */

import referenceTemplate from '../../../data/templates/rules.md.njk';
import { groupBy } from '../collections';
import type { RuleInfo } from '../findings/rule';
import { escapeMarkdown } from '../markdown/plainText';
import { lazy } from '../memoize';
import { UserError } from '../project/userError';
import { closest } from '../text/suggest';
import { template } from '../text/template';
import { areaOf, RULES } from './rules';

const AREA_TITLES: Readonly<Record<string, string>> = {
  tasks: 'Task lists',
  audit: 'Audit',
  id: 'Ids',
  adr: 'Plain ADRs',
  prd: 'PRDs',
  triage: 'Triage',
  trace: 'Tracing features to tests',
  verify: 'Verifying a change',
};

export interface RuleEntry {
  readonly id: string;
  readonly severity: RuleInfo['severity'];
  readonly summary: string;
  readonly advice: string;
  /** The PRD dimension or the triage gate that the rule counts in. */
  readonly counts_in: string | null;
  readonly safe_fix: boolean;
}

export function ruleEntryOf({
  id,
  severity,
  summary,
  advice,
  countsIn,
  hasSafeFix = false,
}: RuleInfo): RuleEntry {
  return {
    id,
    severity,
    summary,
    advice,
    counts_in: countsIn ?? null,
    safe_fix: hasSafeFix,
  };
}

export function ruleNamed(id: string): RuleInfo {
  const rule = RULES.find((each) => each.id === id);
  if (rule) return rule;
  const suggestion =
    closest(
      id,
      RULES.map((each) => each.id),
    ) ?? RULES.find((each) => each.id.endsWith(`/${id}`))?.id;
  throw new UserError(
    `There is no rule "${id}". ${suggestion ? `Did you mean ${suggestion}?` : 'Run "specwarden rules" for the list.'}`,
  );
}

export function describeDefaults({
  severity,
  counts_in: countsIn,
  safe_fix: isSafe,
}: RuleEntry): string {
  return [
    `Default severity: ${severity}.`,
    countsIn && `Counts in ${countsIn}.`,
    isSafe && 'Mended by check --fix, where that is mechanical.',
  ]
    .filter(Boolean)
    .join(' ');
}

const renderReference = template(referenceTemplate, 'markdown');

export const ruleReference = lazy((): string => {
  const byArea = groupBy(
    RULES.map(ruleEntryOf),
    ({ id }) => AREA_TITLES[areaOf(id)] ?? 'Any project',
  );
  const areas = [...byArea].map(([title, entries]) => ({
    title,
    rules: entries.map((entry) => ({
      id: entry.id,
      description: escapeMarkdown(`${entry.summary} ${entry.advice}`),
      defaults: describeDefaults(entry),
    })),
  }));
  return renderReference({ areas });
});

/** The line of each rule's heading in the reference, from 1. */
export const referenceLines = lazy(
  () =>
    new Map(
      ruleReference()
        .split('\n')
        .flatMap((line, index) =>
          line.startsWith('### ') ? [[line.slice(4), index + 1] as const] : [],
        ),
    ),
);
