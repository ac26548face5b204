/** The inputs that the dossier could not analyse. Despite the tier's name, not test coverage. */

import { groupBy } from '../../../collections';
import type { FileGap } from '../../../graph/model';
import { MAX_SOURCE_LENGTH } from '../../../graph/sources';
import { LANGUAGES } from '../../../languages';
import { commitsTouching, MOST_COMMITS, type Past } from '../past';
import { NOT_APPLICABLE, type Row, type Tiers } from '../tiers';
import { callGaps } from './callGaps';
import { commitsBySize, MAX_FILES_PER_COMMIT } from './coChange';
import { historyKeys, type DossierContext } from './context';

export const MAX_ROWS_SHOWN = 50;
const MAX_FILES_NAMED = 10;
const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name);

const FILE_GAPS: Readonly<Record<FileGap['reason'], readonly [fault: string, remedy: string]>> = {
  'syntax-error': [
    'has a syntax error, or syntax too new for the parser',
    'Mend it. What could be parsed is used.',
  ],
  unreadable: ['cannot be read', 'Check its permissions.'],
  'too-large': [
    `is too large, at over ${MAX_SOURCE_LENGTH / 1e6} million characters`,
    'Split it, or exclude it.',
  ],
  minified: ['is minified', 'Exclude it in specwarden.json.'],
  generated: ['is generated', 'Exclude it in specwarden.json.'],
  vendored: ['is vendored', 'Exclude it in specwarden.json.'],
  'other-language': [
    'is in a language that is not read',
    `Only ${LANGUAGE_NAMES.slice(0, -1).join(', ')} and ${LANGUAGE_NAMES.at(-1)} are.`,
  ],
};

type Gap = Omit<Row<'coverage-gaps'>, 'kind'>;

export function gapRows(
  context: DossierContext,
  past: Past | undefined,
  tiers: Omit<Tiers, 'coverage-gaps'>,
): Row<'coverage-gaps'>[] {
  const dark = Object.entries(tiers).flatMap(([tier, { dark: why }]): Gap[] => {
    const remedy =
      why === NOT_APPLICABLE ? 'None is needed.' : 'Supply what is missing, and generate it again.';
    return why ? [{ tier, reason: `dark: ${why}`, count: 1, remedy }] : [];
  });
  const truncated = Object.entries(tiers).map(([tier, { rows }]): Gap => ({
    tier,
    reason: `the markdown leaves out the rows past the first ${MAX_ROWS_SHOWN}`,
    count: rows.length - MAX_ROWS_SHOWN,
    remedy: "The editor's page and --json have them all.",
  }));
  const byKind = [
    ['call', callGaps(context)],
    ['dark', dark],
    ['file', fileGaps(context)],
    ['history', past ? historyGaps(context, past) : []],
    ['cut', truncated],
  ] as const;
  return byKind.flatMap(([kind, gaps]) =>
    gaps.filter(({ count }) => count > 0).map((gap) => ({ ...gap, kind })),
  );
}

/** The target's own files are named first. */
function fileGaps({ network, objective, symbols }: DossierContext): Gap[] {
  const own = new Set([...objective.paths, ...symbols.map(({ path }) => path)]);
  const gaps = network.graph.gaps.toSorted(
    (a, b) => Number(own.has(b.path)) - Number(own.has(a.path)),
  );
  return [...groupBy(gaps, ({ reason }) => reason)].flatMap(([reason, files]) => {
    const [fault, remedy] = FILE_GAPS[reason];
    const isExpected = reason === 'vendored' || reason === 'other-language';
    const named = files.slice(0, isExpected ? 1 : MAX_FILES_NAMED);
    return [
      ...named.map(({ path, line = 1 }) => ({
        tier: 'graph',
        reason: `${path} ${fault}`,
        count: 1,
        remedy,
        path,
        line,
      })),
      {
        tier: 'graph',
        reason: `more files, each of which ${fault}`,
        count: files.length - named.length,
        remedy,
      },
    ];
  });
}

function historyGaps(context: DossierContext, past: Past): Gap[] {
  const { bulk } = commitsBySize(past.log);
  const skipped = commitsTouching(past, historyKeys(context)).filter(({ commit }) =>
    bulk.has(commit),
  );
  const remedy = 'None is needed.';
  return [
    {
      tier: 'co-change',
      reason: `commits of over ${MAX_FILES_PER_COMMIT} source files are left out`,
      count: skipped.length,
      remedy,
    },
    {
      tier: 'churn',
      reason: 'commits in .git-blame-ignore-revs are left out',
      count: past.log.ignored.size,
      remedy,
    },
    {
      tier: 'churn',
      reason: `commits before the latest ${MOST_COMMITS} are not read`,
      count: past.log.unreadCommits,
      remedy: 'Use git log -L.',
    },
  ];
}
