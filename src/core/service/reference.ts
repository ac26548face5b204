/** The rule reference, made from what the rules say of themselves. */

import { groupBy } from '../collections';
import type { RuleInfo } from '../findings/rule';
import { escapeMarkdown } from '../markdown/plainText';
import { lazy } from '../memoize';
import { UserError } from '../project/userError';
import { closest } from '../text/suggest';
import { areaOf, RULES } from './rules';

const AREAS: Readonly<Record<string, string>> = {
  audit: 'Audit',
  id: 'Ids',
  adr: 'Plain ADRs',
  prd: 'PRDs',
  triage: 'Triage',
};

export interface RuleEntry {
  readonly id: string;
  readonly severity: RuleInfo['severity'];
  readonly summary: string;
  readonly advice: string;
  /** The PRD dimension that it scores in, or the triage gate that it fails. */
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
  const meant =
    closest(
      id,
      RULES.map((each) => each.id),
    ) ?? RULES.find((each) => each.id.endsWith(`/${id}`))?.id;
  throw new UserError(
    `There is no rule "${id}". ${meant ? `Did you mean ${meant}?` : 'Run "specwarden rules" for the list.'}`,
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

export const ruleReference = lazy((): string => {
  const areas = [
    ...groupBy(RULES.map(ruleEntryOf), ({ id }) => AREAS[areaOf(id)] ?? 'Any project'),
  ];
  const sections = areas.flatMap(([area, entries]) => [
    `## ${area}`,
    ...entries.flatMap((entry) => [
      `### ${entry.id}`,
      escapeMarkdown(`${entry.summary} ${entry.advice}`),
      describeDefaults(entry),
    ]),
  ]);
  const opening = [
    '<!-- Written by "npm run schemas" from the rules themselves. -->',
    '# Rules',
    'Set a severity under `rules` in specwarden.json. Silence one finding with a comment that says\n`specwarden-disable-line RULE -- reason`. For PRDs, error, warning and info are the blocker, major\nand minor of the rubric.',
  ];
  return `${[...opening, ...sections].join('\n\n')}\n`;
});

/** From 1. */
export const lineOfEntry = lazy(
  () =>
    new Map(
      ruleReference()
        .split('\n')
        .flatMap((line, index) =>
          line.startsWith('### ') ? [[line.slice(4), index + 1] as const] : [],
        ),
    ),
);
