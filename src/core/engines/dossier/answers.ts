/** The five answers that a dossier opens with. They only restate its rows. */

import { sum, uniqueBy } from '../../collections';
import { escapeMarkdown } from '../../markdown/plainText';
import { count } from '../../text/wording';
import type { Dossier } from './dossier';
import { isParent, judge, unfollowedIn } from './judgements';
import type { NamedTest } from './testsToRun';
import { ACTIVE_DAYS, type Relation, type Row, type TierName } from './tiers';
import { countThat, linkInWords, type Namer } from './wording';

export const QUESTIONS = {
  may_break: 'What may break',
  tests_to_run: 'Which tests to run',
  whom_to_ask: 'Whom to ask',
  specs: 'Which specs govern it',
  watch_out: 'What to watch out for',
} as const;

export type Question = keyof typeof QUESTIONS;

/** All but the commands are lines of markdown. */
export interface Answer {
  readonly summary: string;
  readonly items: readonly string[];
  /** What follows the items. */
  readonly note?: string | undefined;
  readonly commands?: readonly string[];
  /** The tiers that it rests on. */
  readonly tiers: readonly TierName[];
}

export const MAX_ITEMS = 5;
const MAX_CONTACTS = 3;
/** The most serious first. */
const WARNING_TIERS = [
  'callers',
  'test-posture',
  'churn',
  'fix-history',
  'centrality',
  'co-change',
  'similar',
  'objective-symbols',
] as const;

export function answersOf(dossier: Dossier, name: Namer): Record<Question, Answer> {
  return {
    may_break: mayBreak(dossier, name),
    tests_to_run: whichTests(dossier, name),
    whom_to_ask: whomToAsk(dossier),
    specs: whichSpecs(dossier, name),
    watch_out: watchOut(dossier, name),
  };
}

/** Said before anything else, because empty tiers would read as a clean result. */
export function noticeOf({ target, objectiveSymbols, tiers }: Dossier): string | undefined {
  if (objectiveSymbols.length > 0) return undefined;
  const { dark } = tiers['objective-symbols'];
  const causes = new Map([
    ['diff', 'the change touches no function or class'],
    ['file', 'the file defines no function or class'],
    ['folder', 'the folder defines no function or class'],
  ]);
  const cause =
    dark || (causes.get(target.kind) ?? 'it names no function, class or source file that exists');
  return `This target has no symbols: ${cause}. So nothing is known here about calls, which is not a clean result.`;
}

function judged(tier: TierName, { tiers }: Dossier, name?: Namer): ReturnType<typeof judge> {
  return judge(tier, tiers[tier].rows, tiers[tier].dark, name);
}

function firstOf(items: readonly string[], total = items.length): string[] {
  return total > MAX_ITEMS
    ? [...items.slice(0, MAX_ITEMS), `and ${total - MAX_ITEMS} more`]
    : [...items];
}

const RELATIONS: Readonly<Record<Relation, string>> = {
  call: 'calls',
  uses: 'passes or stores',
  inherits: 'inherits from, or dispatches to,',
  contains: 'contains',
};

function mayBreak(dossier: Dossier, name: Namer): Answer {
  const { target, tiers, objectiveSymbols } = dossier;
  if (objectiveSymbols.length === 0)
    return {
      summary: 'This is not known, because the target has no symbols.',
      items: [],
      tiers: ['coverage-gaps'],
    };
  const { rows } = tiers['blast-radius'];
  const it = (id: string): string =>
    objectiveSymbols.length === 1 && id === objectiveSymbols[0] ? 'it' : name(id);
  const calls = new Map(tiers.callers.rows.map((row) => [`${row.caller} ${row.symbol}`, row]));
  const where = ({ path = '' }: { readonly path?: string }): string => `(${escapeMarkdown(path)})`;
  const fates = new Map(tiers['objective-symbols'].rows.map(({ symbol, via }) => [symbol, via]));
  const broken = uniqueBy(
    tiers.callers.rows.filter((row) => row.broken),
    ({ caller }) => caller,
  );
  const items = [
    ...broken.map(
      (row) =>
        `${name(row.caller, row)} ${where(row)} was not updated for ${name(row.symbol)}, which was ${escapeMarkdown(fates.get(row.symbol) ?? 'changed')}`,
    ),
    ...rows
      .filter(({ symbol }) => !broken.some(({ caller }) => caller === symbol))
      .map(
        (row) =>
          `${name(row.symbol, calls.get(`${row.symbol} ${row.via}`))} ${RELATIONS[row.relation]} ${it(row.via)} ${where(row)}`,
      ),
  ];

  const unfollowed = sum(
    unfollowedIn(tiers['coverage-gaps'].rows, 'callers').map((row) => row.count),
  );
  const isExported = tiers['objective-symbols'].rows.some(({ exported }) => exported);
  const caveats = [
    unfollowed > 0 &&
      `There may be more: in ${count(unfollowed, 'place')}, a use of it could not be followed.`,
    items.length === 0 &&
      isExported &&
      'It is public, so a framework or another project may call it.',
    target.kind !== 'symbol' && 'Code that uses only its constants or types is not listed.',
  ].filter(Boolean);
  const alarm =
    broken.length > 0 ? `${countThat(broken.length, 'caller', 'were', 'was')} not updated. ` : '';
  return {
    summary: alarm + (rows.length > 0 || !alarm ? judged('blast-radius', dossier).text : ''),
    items: firstOf(items),
    note: caveats.join(' ') || undefined,
    tiers: ['callers', 'blast-radius', ...(unfollowed > 0 ? (['coverage-gaps'] as const) : [])],
  };
}

/** A line for each named test, and for each file of the safe set. */
export function testLines({ tests }: Dossier, name: Namer): Record<'named' | 'files', string[]> {
  const distanceOf = ({ depth, direct }: NamedTest): string =>
    direct ? '' : depth === 1 ? ', passes it on' : `, ${depth} calls away`;
  return {
    named: tests.named.map(
      (test) => `${name(test.symbol)} (${escapeMarkdown(test.path)}${distanceOf(test)})`,
    ),
    files: tests.files.map(({ path, why }) => `${name(path)} ${escapeMarkdown(why)}`),
  };
}

function whichTests(dossier: Dossier, name: Namer): Answer {
  const { tests, objectiveSymbols } = dossier;
  const { named, files, allBecause, testFileCount, commands } = tests;
  const direct = named.filter((test) => test.direct).length;
  const lines = testLines(dossier, name);
  const items = named.length > 0 ? lines.named : lines.files;

  const summary = (): string => {
    if (direct > 0) return `${countThat(direct, 'test', 'call')} it directly.`;
    if (named.length > 0)
      return 'No test calls it directly. Of those that reach it, start with these:';
    if (files.length > 0)
      return objectiveSymbols.length > 0
        ? 'No test is known to call it, but these files may depend on it:'
        : 'These files may depend on it:';
    return testFileCount === 0
      ? 'No test file was found in this project.'
      : `No test was found to reach it, in ${count(testFileCount, 'test file')}.`;
  };
  const share =
    files.length === testFileCount
      ? testFileCount > 1
        ? `all ${testFileCount} test files`
        : 'the one test file'
      : `${files.length} of the ${testFileCount} test files`;
  const because = allBecause === undefined ? '' : `${escapeMarkdown(allBecause)} `;
  return {
    summary: summary(),
    items: firstOf(items.slice(0, MAX_ITEMS), named.length > 0 ? direct : files.length),
    note:
      files.length > 0
        ? `${because}To be safe, run ${share}${commands.length > 0 ? ':' : '.'}`
        : undefined,
    commands: commands.map(({ command }) => command),
    tiers: ['test-posture'],
  };
}

function whomToAsk(dossier: Dossier): Answer {
  const { contacts, tiers } = dossier;
  const answer = { items: [], tiers: ['ownership'] } as const;
  if (tiers.ownership.dark) return { ...answer, summary: judged('ownership', dossier).text };
  const [first] = contacts?.authors ?? [];
  if (!contacts || !first)
    return {
      ...answer,
      summary: `No person has committed in the repository's last ${ACTIVE_DAYS} days.`,
    };

  const { scope, authors } = contacts;
  const [lead] = tiers.ownership.rows;
  const place = { target: 'to it', file: 'to its file', repository: 'to the repository of late' }[
    scope
  ];
  const describe = ({ author, commits, last_seen: seen }: Row<'ownership'>): string =>
    `${escapeMarkdown(author)}: ${count(commits, 'commit')} ${place}, last active on ${seen}`;
  const absent =
    lead &&
    !lead.active &&
    `${escapeMarkdown(lead.author)} made the most commits to it, but none to the repository since ${lead.last_seen}.`;
  return {
    ...answer,
    summary: `Ask ${escapeMarkdown(first.author)}.`,
    items: authors.slice(0, MAX_CONTACTS).map(describe),
    note: absent || (lead ? undefined : judged('ownership', dossier).text),
  };
}

function whichSpecs(dossier: Dossier, name: Namer): Answer {
  const describe = (row: Row<'governance'>): string => {
    const status = row.status === null ? '' : ` (${escapeMarkdown(row.status)})`;
    return `${name(row.doc_id, row)}${status}: ${escapeMarkdown(linkInWords(row.link))}`;
  };
  const { rows } = dossier.tiers.governance;
  const stale = rows.filter((row) => row.stale).length;
  return {
    summary: judged('governance', dossier).text,
    items: firstOf(
      rows.toSorted((a, b) => Number(isParent(a)) - Number(isParent(b))).map(describe),
    ),
    note:
      stale > 0
        ? `The code has changed since ${rows.length === 1 ? 'it was' : `${stale} of them ${stale === 1 ? 'was' : 'were'}`} last edited.`
        : undefined,
    tiers: rows.length > 0 ? ['governance'] : [],
  };
}

function watchOut(dossier: Dossier, name: Namer): Answer {
  const warnings = WARNING_TIERS.map((tier) => ({ tier, ...judged(tier, dossier, name) })).filter(
    ({ isWarning }) => isWarning,
  );
  const unseen = WARNING_TIERS.filter((tier) => dossier.tiers[tier].dark).length;
  const isBlind = unseen > 0 || dossier.objectiveSymbols.length === 0;
  return {
    summary:
      warnings.length > 0
        ? `${countThat(warnings.length, 'thing', 'stand')} out.`
        : isBlind
          ? 'Nothing stands out in the little that is known.'
          : 'Nothing stands out in its tests, history, size or place in the code.',
    items: warnings.map(({ text }) => text),
    note:
      unseen > 0
        ? `${unseen} of the ${WARNING_TIERS.length} checks behind this answer lacked their input.`
        : undefined,
    tiers: [
      ...warnings.map(({ tier }) => tier),
      ...(unseen > 0 ? (['coverage-gaps'] as const) : []),
    ],
  };
}
