/** The calls into and out of the target that the graph could not follow. */

import { sum } from '../../../collections';
import { isTrusted, type CodeSymbol } from '../../../graph/model';
import type { Place, Row } from '../tiers';
import { siteOf } from './calls';
import { placeOf, type DossierContext } from './context';

const MAX_SYMBOLS_NAMED = 5;
const ANNOTATE = 'Give the receivers type annotations.';

interface GapKind {
  readonly tier: 'callers' | 'callees';
  /** What follows a symbol's name. */
  readonly fault: string;
  readonly remedy: string;
  readonly find: (symbol: CodeSymbol) => { count: number; place: Place | undefined };
}

export function callGaps({
  network,
  symbols,
}: DossierContext): Omit<Row<'coverage-gaps'>, 'kind'>[] {
  const edgesInto =
    (isWanted: typeof isTrusted): GapKind['find'] =>
    (symbol) => {
      const edges = network.into(symbol.id).filter(isWanted);
      return {
        count: sum(edges.map(({ sites }) => sites)),
        place: edges[0] && siteOf(network, edges[0]),
      };
    };
  const kinds: GapKind[] = [
    {
      tier: 'callers',
      fault: 'is passed or stored as a value, and may be called from wherever that leads',
      remedy: 'Look at where the value goes.',
      find: edgesInto(({ kind, from }) => kind === 'uses' && network.isProduction(from)),
    },
    {
      tier: 'callers',
      fault: 'matches calls by name only, which are not counted',
      remedy: ANNOTATE,
      find: edgesInto((edge) => !isTrusted(edge)),
    },
    {
      tier: 'callers',
      fault: 'may be meant by calls of that name on values of unknown type',
      remedy: ANNOTATE,
      find: ({ possibleCalls: calls }) => ({
        count: calls?.count ?? 0,
        place: calls && { path: calls.path, line: calls.line },
      }),
    },
    {
      tier: 'callees',
      fault: 'makes calls that several definitions would fit',
      remedy: ANNOTATE,
      find: (symbol) => ({ count: symbol.ambiguousCalls ?? 0, place: placeOf(symbol) }),
    },
    {
      tier: 'callees',
      fault: 'calls a function that is only known at run time',
      remedy: 'Look at what is passed or stored there.',
      find: ({ path, dynamicCalls = [] }) => ({
        count: dynamicCalls.length,
        place: { path, line: Math.min(...dynamicCalls) },
      }),
    },
  ];

  return kinds.flatMap(({ tier, fault, remedy, find }) => {
    const found = symbols
      .map((symbol) => ({ name: symbol.name, ...find(symbol) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
    const rest = found.slice(MAX_SYMBOLS_NAMED);
    return [
      ...found.slice(0, MAX_SYMBOLS_NAMED).map(({ name, count, place }) => ({
        tier,
        reason: `${name} ${fault}`,
        count,
        remedy,
        ...place,
      })),
      {
        tier,
        reason: `more definitions, each of which ${fault}`,
        count: sum(rest.map(({ count }) => count)),
        remedy,
      },
    ];
  });
}
