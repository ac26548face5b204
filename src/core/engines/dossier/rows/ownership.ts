import { groupBy, unique } from '../../../collections';
import type { Commit } from '../../../project/ports';
import { compareText } from '../../../text/order';
import { dayOf } from '../../../text/wording';
import { commitsTouching, type Past } from '../past';
import { ACTIVE_DAYS, rounded, type Row } from '../tiers';
import { historyKeys, type DossierContext } from './context';

const DAY = 24 * 60 * 60 * 1000;
/** Nobody can be asked a question under these names. */
const BOT =
  /\[bot\]|\bbot$|^(?:dependabot|renovate|github-actions)\b|^(?:claude(?: code)?|copilot|codex|cursor agent|devin ai)$/i;

/** People who are still active, and how near to the target their commits are. */
export interface Contacts {
  readonly scope: 'target' | 'file' | 'repository';
  readonly authors: readonly Row<'ownership'>[];
}

export function ownershipRows(context: DossierContext, past: Past): Row<'ownership'>[] {
  return authorsOf(commitsOf(past, historyKeys(context)), past);
}

/** Where the target's own authors have all left, those of its files, and then of the repository. */
export function contactsOf(context: DossierContext, past: Past): Contacts | undefined {
  const paths = unique([...context.symbols.map(({ path }) => path), ...context.objective.paths]);
  const recent = past.log.entries
    .map(({ commit }) => commit)
    .filter((each) => isRecent(each, past));
  const circles = [
    ['target', commitsOf(past, historyKeys(context))],
    ['file', commitsOf(past, paths)],
    ['repository', recent.filter(({ parents }) => parents.length < 2)],
  ] as const;
  for (const [scope, commits] of circles) {
    const authors = authorsOf(commits, past).filter(({ active }) => active);
    if (authors.length > 0) return { scope, authors };
  }
  return undefined;
}

function commitsOf(past: Past, keys: readonly string[]): Commit[] {
  return commitsTouching(past, keys).map(({ commit }) => commit);
}

/** Counted from HEAD's date, so that the same commit always gives the same dossier. */
function isRecent({ time }: Commit, { log }: Past): boolean {
  return log.head.time - time <= ACTIVE_DAYS * DAY;
}

/** Those with the most of these commits first. Among equals, the busiest of late. */
function authorsOf(commits: readonly Commit[], past: Past): Row<'ownership'>[] {
  const byPeople = commits.filter(({ author }) => !BOT.test(author));
  const byAuthor = groupBy(
    past.log.entries.map(({ commit }) => commit),
    ({ author }) => author,
  );
  const lastDayOf = (all: readonly Commit[]): string =>
    dayOf(Math.max(...all.map(({ time }) => time)));
  return [...groupBy(byPeople, ({ author }) => author)]
    .map(([author, own]) => {
      const everywhere = byAuthor.get(author) ?? own;
      const recent = everywhere.filter((commit) => isRecent(commit, past)).length;
      const row = {
        author,
        commits: own.length,
        share: rounded(own.length / byPeople.length),
        last_active: lastDayOf(own),
        last_seen: lastDayOf(everywhere),
        active: recent > 0,
      };
      return { row, recent };
    })
    .sort(
      (a, b) =>
        b.row.commits - a.row.commits ||
        b.recent - a.recent ||
        compareText(a.row.author, b.row.author),
    )
    .map(({ row }) => row);
}
