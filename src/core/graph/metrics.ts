import Graph from 'graphology';
import louvain from 'graphology-communities-louvain';
import pagerank from 'graphology-metrics/centrality/pagerank';
import { recordOf, unique } from '../collections';
import { compareText } from '../text/order';

type Call = readonly [from: string, to: string];

/** Each symbol's community, PageRank and degree. */
export interface GraphMetrics {
  readonly partition: Readonly<Record<string, number>>;
  readonly ranks: Readonly<Record<string, number>>;
  readonly degrees: Readonly<Record<string, Degree>>;
}

export interface Degree {
  readonly callers: number;
  readonly callees: number;
}

export function metricsOf(calls: readonly Call[]): GraphMetrics {
  if (calls.length === 0) return { partition: {}, ranks: {}, degrees: {} };
  const directed = toGraph('directed', calls);
  return {
    // Louvain depends on the order of its input and of its walk, so both are fixed.
    partition: louvain(toGraph('undirected', calls), { randomWalk: false }),
    ranks: pagerank(directed, { alpha: 0.85, getEdgeWeight: null, maxIterations: 500 }),
    degrees: recordOf(directed.nodes(), (id) => ({
      callers: directed.inDegree(id),
      callees: directed.outDegree(id),
    })),
  };
}

function toGraph(type: 'directed' | 'undirected', calls: readonly Call[]): Graph {
  const graph = new Graph({ type });
  for (const id of unique(calls.flat()).sort(compareText)) graph.addNode(id);
  for (const [from, to] of calls) graph.mergeEdge(from, to);
  return graph;
}
