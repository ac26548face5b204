import { uniqueBy } from '../../../collections';
import { blankComments } from '../../../markdown/plainText';
import { sectionsOf, type Section } from '../../../markdown/sections';
import { parseVersion, prdVersionOf, type Version } from '../../../specs/prd/fields';
import { idsInText } from '../../../specs/prd/ids';
import { encloses } from '../../../text/position';
import type { PrdContext } from '../inputs/context';
import { compareVersions } from './bumps';
import { dueVersion, type PastVersion } from './releases';

export const CATEGORIES = [
  'Added',
  'Changed',
  'Deprecated',
  'Removed',
  'Fixed',
  'Security',
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface ChangelogEntry extends Section {
  readonly categories: readonly Section[];
}

/** The entry for the PRD's version, or else for the one that it is being told to publish under. */
export function changelogEntryOf(context: PrdContext): ChangelogEntry | undefined {
  const { prd, releases } = context;
  const own = entryFor(context, prdVersionOf(prd.file));
  return own ?? (prd.isPublished ? entryFor(context, dueVersion(prd, releases)) : undefined);
}

/** The entries of the PRD's version, and of every version published between `since` and it. */
export function changelogSince(
  context: PrdContext,
  since: PastVersion | undefined,
): ChangelogEntry[] {
  const from = since && prdVersionOf(since.prd.file);
  const between = context.releases
    .map(({ prd }) => prdVersionOf(prd.file))
    .filter((version) => from && version && compareVersions(version, from) > 0);
  const entries = uniqueBy(between, String).map((version) => entryFor(context, version));
  return [changelogEntryOf(context), ...entries].filter((entry) => entry !== undefined);
}

export function entryFor(
  { changelog }: PrdContext,
  version: Version | undefined,
): ChangelogEntry | undefined {
  if (!changelog.file || !version) return undefined;
  const sections = sectionsOf(changelog.file);
  const entry = sections.find(
    ({ heading }) => parseVersion(heading.text)?.join() === version.join(),
  );
  if (!entry) return undefined;
  const span = { start: entry.heading.end, end: entry.blocks.at(-1)?.end ?? 0 };
  return {
    ...entry,
    categories: sections.filter(
      ({ heading }) => encloses(span, heading) && heading.depth === entry.heading.depth + 1,
    ),
  };
}

export function textOf({ blocks }: Section): string {
  return blocks.map(({ text }) => blankComments(text)).join('\n');
}

const RANGE = /^[*`]*\s*(?:\.{2,3}|…|–|-|through|to)\s*[*`]*$/;

/** The keys of the ids in a text, with ranges such as `FR-01..FR-03` spelt out. */
export function idKeysIn(text: string): string[] {
  return idsInText(text).flatMap(({ key, kind, numbers, end }, index, all) => {
    const next = all[index + 1];
    const [from = 0, to = 0] = [numbers.at(-1), next?.numbers.at(-1)];
    if (next?.kind !== kind || !RANGE.test(text.slice(end, next.start))) return key;
    return Array.from({ length: Math.min(1000, Math.max(1, to - from)) }, (_, step) =>
      key.replace(/(?<!\d)\d+(?=\D*$)/, String(from + step)),
    );
  });
}
