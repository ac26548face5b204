/** The code graph, indexed for walking, with its communities and ranks. */

import { commonest, groupBy } from '../collections';
import { lazy } from '../memoize';
import type { Cache } from '../project/ports';
import { compareText } from '../text/order';
import { folderOf } from '../text/paths';
import { metricsOf, type Degree, type GraphMetrics } from './metrics';
import { isTrusted, isTrustedCall, type CodeGraph, type CodeSymbol, type Edge } from './model';

export interface Community {
  readonly id: number;
  /** The commonest folder among the members. */
  readonly label: string;
  readonly size: number;
}

export class Network {
  readonly #byId: ReadonlyMap<string, CodeSymbol>;
  readonly #byPath: ReadonlyMap<string, readonly CodeSymbol[]>;
  readonly #incoming: ReadonlyMap<string, readonly Edge[]>;
  readonly #outgoing: ReadonlyMap<string, readonly Edge[]>;
  readonly #metrics: GraphMetrics;

  constructor(
    readonly graph: CodeGraph,
    cache: Cache,
  ) {
    this.#byId = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
    this.#byPath = groupBy(
      graph.symbols.filter(({ kind }) => kind !== 'module'),
      ({ path }) => path,
    );
    this.#incoming = groupBy(graph.edges, ({ to }) => to);
    this.#outgoing = groupBy(graph.edges, ({ from }) => from);
    // Few edits change the set of calls, so the metrics are cached between runs.
    const calls = this.backbone().map(({ from, to }) => [from, to] as const);
    this.#metrics = cache.remember(['shape', JSON.stringify(calls)], () => metricsOf(calls));
  }

  symbol(id: string): CodeSymbol | undefined {
    return this.#byId.get(id);
  }

  definitionsIn(path: string): readonly CodeSymbol[] {
    return this.#byPath.get(path) ?? [];
  }

  /** The symbol and the symbols that enclose it, innermost first. */
  lineage(id: string | undefined): CodeSymbol[] {
    const found = new Set<CodeSymbol>();
    for (
      let next = this.#byId.get(id ?? '');
      next && !found.has(next);
      next = this.#byId.get(next.parent ?? '')
    )
      found.add(next);
    return [...found];
  }

  /** The test that encloses some test code. A fixture with no caller stands in for its tests. */
  testAround(id: string): CodeSymbol | undefined {
    const lineage = this.lineage(id);
    const [symbol] = lineage;
    if (!symbol?.test) return undefined;
    const isHelper = this.into(id).some(isTrustedCall);
    return lineage.findLast(({ test }) => test === 'case') ?? (isHelper ? undefined : symbol);
  }

  isProduction(id: string): boolean {
    return this.#byId.get(id)?.test === undefined;
  }

  into(id: string): readonly Edge[] {
    return this.#incoming.get(id) ?? [];
  }

  outOf(id: string): readonly Edge[] {
    return this.#outgoing.get(id) ?? [];
  }

  /** The trusted edges between two production symbols. */
  readonly backbone = lazy((): readonly Edge[] =>
    this.graph.edges.filter(
      (edge) =>
        isTrusted(edge) &&
        edge.from !== edge.to &&
        this.isProduction(edge.from) &&
        this.isProduction(edge.to),
    ),
  );

  /** Degrees, communities and ranks count only the backbone's edges. */
  readonly degrees = lazy(
    (): ReadonlyMap<string, Degree> => new Map(Object.entries(this.#metrics.degrees)),
  );

  readonly communities = lazy((): ReadonlyMap<string, Community> => {
    const { partition } = this.#metrics;
    const groups = [
      ...groupBy(Object.keys(partition).sort(compareText), (id) => partition[id]).values(),
    ];
    groups.sort((a, b) => b.length - a.length);
    return new Map(
      groups.flatMap((members, index) => {
        const label = commonest(members.map((id) => folderOf(this.#byId.get(id)?.path ?? '')));
        const community = { id: index + 1, label: label || '.', size: members.length };
        return members.map((id) => [id, community] as const);
      }),
    );
  });

  readonly ranks = lazy(
    (): ReadonlyMap<string, number> => new Map(Object.entries(this.#metrics.ranks)),
  );
}
