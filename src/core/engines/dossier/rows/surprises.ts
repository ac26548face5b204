import { groupBy, sum, unique } from '../../../collections';
import { isTrusted, type Edge, type Mismatch } from '../../../graph/model';
import type { Network } from '../../../graph/network';
import { compareText } from '../../../text/order';
import { folderOf, isWithin } from '../../../text/paths';
import { rounded, type Row } from '../tiers';
import { siteOf } from './calls';
import type { DossierContext } from './context';
import { HUB_PERCENTILE, percentiles } from './ranks';

const MISMATCH_REASONS: Readonly<Record<Mismatch, string>> = {
  'standard-method': "a standard type's method has this name",
  'no-import-path': 'no chain of imports leads there',
  'free-function': 'a method is called, but this is a free function',
  'argument-count': 'the arguments do not fit',
  private: 'it is private',
  'test-code': 'production code would be calling test code',
};

/** A callee with this many name-only calls, and this share of them, probably has a common name. */
const COMMON_NAME = { sites: 10, share: 0.8 };

/** More calls than this from one folder to another are a habit. */
const MOST_RARE_CALLS = 2;
/** A folder that this many others call is a shared library. */
const FEWEST_LIBRARY_USERS = 3;

/** The only place where `artifact_suspected` is decided. */
export function surpriseRows({ network, symbols }: DossierContext): Row<'surprises'>[] {
  const [scoreOf, oddityOf] = [scorer(network), oddities(network)];
  return unique(symbols.flatMap(({ id }) => [...network.into(id), ...network.outOf(id)]))
    .filter(
      (edge) => edge.kind === 'call' && edge.from !== edge.to && network.isProduction(edge.from),
    )
    .flatMap((edge) => {
      const oddity = oddityOf(edge);
      const suspicions = isTrusted(edge) ? [] : suspicionsOf(edge, network);
      if (oddity === undefined && suspicions.length === 0) return [];
      const reasons = oddity === undefined ? [] : [oddity];
      return {
        caller: edge.from,
        callee: edge.to,
        surprise_score: rounded(scoreOf(edge)),
        artifact_suspected: suspicions.length > 0,
        reasons: isTrusted(edge) ? reasons : [...reasons, 'matched by name only', ...suspicions],
        ...siteOf(network, edge),
      };
    })
    .sort(
      (a, b) =>
        Number(a.artifact_suspected) - Number(b.artifact_suspected) ||
        b.surprise_score - a.surprise_score ||
        compareText(a.caller + a.callee, b.caller + b.callee),
    );
}

/** Returns a function that says why a call is out of the ordinary. It is undefined for most calls. */
function oddities(network: Network): (edge: Edge) => string | undefined {
  const folderAround = (id: string): string => folderOf(network.symbol(id)?.path ?? '');
  const crossings = network
    .backbone()
    .map(({ from, to }) => ({ from: folderAround(from), to: folderAround(to) }))
    .filter(({ from, to }) => from !== to);
  const callsInto = groupBy(crossings, ({ to }) => to);
  const usersOf = (folder: string): string[] =>
    (callsInto.get(folder) ?? []).map(({ from }) => from);

  return (edge) => {
    const [from, to] = [folderAround(edge.from), folderAround(edge.to)];
    // A folder and those inside it are one package.
    if (isWithin(from, to) || isWithin(to, from)) return undefined;
    const along = Math.max(1, usersOf(to).filter((user) => user === from).length);
    const against = usersOf(from).filter((user) => user === to).length;
    if (along > MOST_RARE_CALLS) return undefined;
    const rarity = `${along === 1 ? 'the only call' : `one of only ${along} calls`} from ${from} to ${to}`;
    if (against > MOST_RARE_CALLS) return `${rarity}, while ${against} go the other way`;
    return unique(usersOf(to)).length < FEWEST_LIBRARY_USERS ? rarity : undefined;
  };
}

function suspicionsOf({ to, mismatches = [] }: Edge, network: Network): string[] {
  const sitesOf = (edges: readonly Edge[]): number => sum(edges.map(({ sites }) => sites));
  const nameOnly = sitesOf(network.into(to).filter((edge) => !isTrusted(edge)));
  const hasCommonName =
    nameOnly >= COMMON_NAME.sites && nameOnly >= COMMON_NAME.share * sitesOf(network.into(to));
  return [
    ...mismatches.map((mismatch) => MISMATCH_REASONS[mismatch]),
    ...(hasCommonName ? [`${nameOnly} calls reach it by name alone`] : []),
  ];
}

/** The score only orders the surprises: a rare bridge between two communities comes first. */
function scorer(network: Network): (edge: Edge) => number {
  const communities = network.communities();
  const degrees = new Map(
    [...network.degrees()].map(([id, { callers, callees }]) => [id, callers + callees]),
  );
  const bridgeOf = ({ from, to }: Edge): string | undefined => {
    const [a, b] = [from, to].map((id) => communities.get(id)?.id);
    return a === undefined || b === undefined || a === b
      ? undefined
      : `${Math.min(a, b)} ${Math.max(a, b)}`;
  };
  const bridges = groupBy(network.backbone(), bridgeOf);
  const degreeOf = (id: string): number => degrees.get(id) ?? 0;
  const percentileOf = percentiles(degrees.values());
  const packageOf = (id: string): string => folderOf(network.symbol(id)?.path ?? '');

  return (edge) => {
    const bridge = bridgeOf(edge);
    // An untrusted edge is not among the bridges. Count it, or it would look rarer than it is.
    const crossings = (bridges.get(bridge)?.length ?? 0) + (isTrusted(edge) ? 0 : 1);
    const [low = 0, high = 0] = [edge.from, edge.to].map(degreeOf).sort((a, b) => a - b);
    const crossesFolders = packageOf(edge.from) !== packageOf(edge.to);
    const joinsLeafToHub =
      (bridge !== undefined || crossesFolders) &&
      isTrusted(edge) &&
      low <= 2 &&
      percentileOf(high) >= HUB_PERCENTILE;
    return sum([
      bridge === undefined ? 0 : 0.4 + 0.3 / crossings,
      crossesFolders ? 0.2 : 0,
      joinsLeafToHub ? 0.1 : 0,
    ]);
  };
}
