import { groupBy, unique } from '../../../collections';
import { isTrusted } from '../../../graph/model';
import type { Commit } from '../../../project/ports';
import { compareText } from '../../../text/order';
import type { Log, Past } from '../past';
import { FEWEST_SHARED_COMMITS, LEAST_CO_CHANGE_DEGREE, rounded, type Row } from '../tiers';
import { about, isCallable, type DossierContext } from './context';

/** A sweep over the whole code base would tie everything to everything. */
export const MOST_FILES_IN_A_COMMIT = 30;

/** The commits that changed source files, parted into those that say something and sweeps. */
export function commitsBySize({ entries, ignored }: Log): {
  usable: Set<Commit>;
  sweeps: Set<Commit>;
} {
  const sizes = entries.flatMap(({ commit, diffs: [files = [], ...merged] }) =>
    merged.length === 0 && files.length > 0 && !ignored.has(commit.id)
      ? { commit, isSweep: files.length > MOST_FILES_IN_A_COMMIT }
      : [],
  );
  const having = (isSweep: boolean): Set<Commit> =>
    new Set(sizes.filter((each) => each.isSweep === isSweep).map(({ commit }) => commit));
  return { usable: having(false), sweeps: having(true) };
}

/** Pairs of functions or, when the history is too thin for any, pairs of files. */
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

  const bySymbol = pairs(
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
  return pairs(past, paths, network.graph.paths).map((pair) => ({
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

function pairs(past: Past, own: readonly string[], candidates: readonly string[]): Pair[] {
  const { usable } = commitsBySize(past.log);
  const commitsOf = (key: string): Commit[] =>
    past
      .touches(key)
      .map(({ commit }) => commit)
      .filter((commit) => usable.has(commit));
  const busy = new Map(
    candidates
      .map((key) => [key, commitsOf(key)] as const)
      .filter(([, { length }]) => length >= FEWEST_SHARED_COMMITS),
  );
  const byCommit = groupBy(
    [...busy].flatMap(([key, commits]) => commits.map((commit) => ({ key, commit }))),
    ({ commit }) => commit,
  );
  const done = new Set<string>();

  const found = own.flatMap((symbol) => {
    const commits = commitsOf(symbol);
    if (busy.has(symbol)) done.add(symbol);
    const together = groupBy(
      commits.flatMap((commit) => byCommit.get(commit) ?? []),
      ({ key }) => key,
    );
    return [...together].flatMap(([partner, { length: shared }]) => {
      const degree = shared / ((commits.length + (busy.get(partner)?.length ?? 0)) / 2);
      const isKept =
        !done.has(partner) && shared >= FEWEST_SHARED_COMMITS && degree >= LEAST_CO_CHANGE_DEGREE;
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
