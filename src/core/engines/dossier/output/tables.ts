/** A tier's rows as a table of markdown cells. */

import { recordOf } from '../../../collections';
import type { Dossier } from '../dossier';
import { TIER_INFO, TIER_NAMES } from '../tierInfo';
import type { Place, Row, Rows, TierName } from '../tiers';
import { linkInWords } from '../wording';
import type { LinkMaker } from './links';

export interface Table {
  readonly columns: readonly { name: string; isNumeric: boolean }[];
  readonly cells: readonly (readonly string[])[];
}

type Column = { [Name in TierName]: keyof Rows[Name] }[TierName];

/** The page's words for columns. It leaves out a null: a raw score that a rank or a reason explains. */
const TITLES: Readonly<Partial<Record<Column, string | null>>> = {
  symbol: 'definition',
  via: 'through',
  sites: 'calls',
  rule: null,
  external: 'library',
  depth: 'steps',
  test_caller_count: 'direct tests',
  nearest_depth: 'calls to the nearest',
  reachable: 'reachable at all',
  surprise_score: null,
  artifact_suspected: 'probably a namesake',
  hotspot_score: null,
  partner: 'changes with',
  degree: 'share of commits',
  has_edge: 'joined by a call',
  level: null,
  community_id: 'cluster',
  label: 'mostly in',
  fan_in: 'used by',
  fan_out: 'uses',
  pagerank: null,
  percentile: null,
  other: 'copy',
  last_active: 'last commit here',
  last_seen: 'last commit anywhere',
  doc_id: 'spec',
  link: 'why',
  stale: 'code changed since',
  tier: 'affects',
  reason: 'what',
};

/** The page's words for the codes in some columns, by `tier column`. */
const WORDS = new Map<string, (code: string) => string>([
  ['objective-symbols via', linkInWords],
  ['governance link', linkInWords],
  [
    'coverage-gaps tier',
    (code) => {
      const tier = TIER_NAMES.find((name) => name === code);
      return tier ? TIER_INFO[tier].title : 'All calls';
    },
  ],
  ['coverage-gaps reason', (code) => code.replace(/^dark: (?:not_applicable: )?/, '')],
]);

type AnyRow = Readonly<Record<string, unknown>> & Partial<Place>;

/** With the names and values that the JSON has. */
export function markdownTable(
  tier: TierName,
  rows: readonly Row<TierName>[],
  links: LinkMaker,
): Table {
  return tableOf(TIER_INFO[tier].columns, rows, links, new Map());
}

export function pageTable(tier: TierName, { tiers, target }: Dossier, links: LinkMaker): Table {
  const rows: readonly AnyRow[] = tiers[tier].rows;
  const all: readonly string[] = TIER_INFO[tier].columns;
  const titles = new Map(Object.entries(TITLES));
  // A column that only repeats the page's title says nothing.
  const isRepeat = (column: string): boolean =>
    tier !== 'objective-symbols' && rows.every((row) => row[column] === target.name);
  const columns = all.filter((column) => titles.get(column) !== null && !isRepeat(column));
  const worded = rows.map((row) => ({
    ...row,
    ...recordOf(
      columns,
      (column) => WORDS.get(`${tier} ${column}`)?.(String(row[column])) ?? row[column],
    ),
  }));
  return tableOf(columns, worded, links, titles);
}

function tableOf(
  columns: readonly string[],
  rows: readonly AnyRow[],
  links: LinkMaker,
  titles: ReadonlyMap<string, string | null>,
): Table {
  return {
    columns: columns.map((column) => ({
      name: titles.get(column) ?? column.replaceAll('_', ' '),
      isNumeric: rows.some((row) => typeof row[column] === 'number'),
    })),
    cells: rows.map((row) =>
      columns.map((column) => {
        const { path, line } = row;
        // A caller links to the call, a spec to its task, and a gap to where it is.
        const linksToRow =
          ['caller', 'doc_id', 'reason'].includes(column) &&
          path !== undefined &&
          line !== undefined;
        return links.cell(row[column], linksToRow ? { path, line } : undefined);
      }),
    ),
  };
}
