import { groupBy, unique } from '../../../collections';
import { isTrusted } from '../../../graph/model';
import type { Commit } from '../../../project/ports';
import { compareText } from '../../../text/order';
import type { Log, Past } from '../past';
import { FEWEST_SHARED_COMMITS, MIN_CO_CHANGE_DEGREE, rounded, type Row } from '../tiers';
import { about, isCallable, type DossierContext } from './context';

/** Larger commits are bulk changes, which would couple every file to every other. */
export const MAX_FILES_PER_COMMIT = 30;

/** The commits that changed source files, split into usable ones and bulk changes. */
export function commitsBySize({ entries, ignored }: Log): {
  usable: Set<Commit>;
  bulk: Set<Commit>;
} {
  const sizes = entries.flatMap(({ commit, diffs: [files = [], ...merged] }) =>
    merged.length === 0 && files.length > 0 && !ignored.has(commit.id)
      ? { commit, isBulk: files.length > MAX_FILES_PER_COMMIT }
      : [],
  );
  const commitsWhere = (isBulk: boolean): Set<Commit> =>
    new Set(sizes.filter((each) => each.isBulk === isBulk).map(({ commit }) => commit));
  return { usable: commitsWhere(false), bulk: commitsWhere(true) };
}

/** Pairs of functions or, if the history yields none, pairs of files. */
export function coChangeRows(
  { network, symbols, objective }: DossierContext,
  past: Past,
): Row<'co-change'>[] {
  const isPartner = (id: string): boolean => {
    const symbol = network.symbol(id);
    return symbol !== undefined && isCallable(symbol) && !symbol.test;
  };
  const neighbours = (id: string): string[] =>
    [...network.into(id), ...network.outOf(id)]
      .filter(isTrusted)
      .map(({ from, to }) => (from === id ? to : from));
  const isInside = (inner: string, outer: string): boolean =>
    network.lineage(inner).some(({ id }) => id === outer);

  const bySymbol = coChangedPairs(
    past,
    symbols.map(({ id }) => id),
    past.keys.filter(isPartner),
  ).flatMap((pair) => {
    const symbol = network.symbol(pair.symbol);
    if (!symbol || isInside(pair.symbol, pair.partner) || isInside(pair.partner, pair.symbol))
      return [];
    return {
      ...pair,
      ...about(symbol),
      has_edge: neighbours(pair.symbol).includes(pair.partner),
      level: 'symbol' as const,
    };
  });
  if (bySymbol.length > 0) return bySymbol;

  const paths = symbols.length > 0 ? unique(symbols.map(({ path }) => path)) : objective.paths;
  return coChangedPairs(past, paths, network.graph.paths).map((pair) => ({
    ...pair,
    has_edge: network
      .definitionsIn(pair.symbol)
      .some(({ id }) =>
        neighbours(id).some((other) => network.symbol(other)?.path === pair.partner),
      ),
    level: 'file',
    path: pair.symbol,
    line: 1,
  }));
}

type Pair = Pick<Row<'co-change'>, 'symbol' | 'partner' | 'shared_commits' | 'degree'>;

function coChangedPairs(
  past: Past,
  targets: readonly string[],
  candidates: readonly string[],
): Pair[] {
  const { usable } = commitsBySize(past.log);
  const commitsOf = (key: string): Commit[] =>
    past
      .touches(key)
      .map(({ commit }) => commit)
      .filter((commit) => usable.has(commit));
  const oftenChanged = new Map(
    candidates
      .map((key) => [key, commitsOf(key)] as const)
      .filter(([, { length }]) => length >= FEWEST_SHARED_COMMITS),
  );
  const byCommit = groupBy(
    [...oftenChanged].flatMap(([key, commits]) => commits.map((commit) => ({ key, commit }))),
    ({ commit }) => commit,
  );
  const alreadyPaired = new Set<string>();

  const found = targets.flatMap((symbol) => {
    const commits = commitsOf(symbol);
    if (oftenChanged.has(symbol)) alreadyPaired.add(symbol);
    const together = groupBy(
      commits.flatMap((commit) => byCommit.get(commit) ?? []),
      ({ key }) => key,
    );
    return [...together].flatMap(([partner, { length: shared }]) => {
      const degree = shared / ((commits.length + (oftenChanged.get(partner)?.length ?? 0)) / 2);
      const isKept =
        !alreadyPaired.has(partner) &&
        shared >= FEWEST_SHARED_COMMITS &&
        degree >= MIN_CO_CHANGE_DEGREE;
      return isKept ? { symbol, partner, shared_commits: shared, degree: rounded(degree) } : [];
    });
  });
  return found.sort(
    (a, b) =>
      b.shared_commits - a.shared_commits ||
      b.degree - a.degree ||
      compareText(a.symbol + a.partner, b.symbol + b.partner),
  );
}
