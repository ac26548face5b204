import { isTrusted, type Edge } from '../../../graph/model';
import type { Network } from '../../../graph/network';
import { CONFIDENCE } from '../../../graph/values';
import { MAX_DEPTH, type Relation } from '../tiers';
import { isCallable } from './context';

export interface Reach {
  readonly depth: number;
  readonly via: string;
  readonly relation: Relation;
  /** The confidence of the weakest edge on the most reliable shortest path. */
  readonly confidence: number;
}

type Step = Pick<Edge, 'from' | 'rule'> & { readonly kind: Relation };

/** Breadth-first search backwards along trusted edges. The start is at depth 0. */
export function dependantsOf(
  network: Network,
  start: Iterable<string>,
  isFollowed: (step: Step) => boolean,
  maxDepth = MAX_DEPTH,
): Map<string, Reach> {
  const reached = new Map(
    [...start].map((id): [string, Reach] => [
      id,
      { depth: 0, via: id, relation: 'call', confidence: 1 },
    ]),
  );
  for (const id of reached.keys()) {
    const { depth = 0, confidence = 1 } = reached.get(id) ?? {};
    if (depth === maxDepth) break;
    for (const { from, kind, rule } of stepsInto(network, id).filter(isFollowed)) {
      const reach = {
        depth: depth + 1,
        via: id,
        relation: kind,
        confidence: Math.min(confidence, CONFIDENCE[rule]),
      };
      const known = reached.get(from);
      if (!known || (known.depth === reach.depth && isBetter(reach, known)))
        reached.set(from, reach);
    }
  }
  return reached;
}

function isBetter(reach: Reach, known: Reach): boolean {
  const isCall = ({ relation }: Reach): number => Number(relation === 'call');
  return (isCall(reach) - isCall(known) || reach.confidence - known.confidence) > 0;
}

/** A nested function whose callers are not known still acts through the function around it. */
function stepsInto(network: Network, id: string): Step[] {
  const edges = network.into(id).filter(isTrusted);
  const outer = network.symbol(network.symbol(id)?.parent ?? '');
  const isNested = outer !== undefined && isCallable(outer);
  return isNested && !edges.some(({ from }) => network.isProduction(from))
    ? [...edges, { from: outer.id, kind: 'contains', rule: 'typed' }]
    : edges;
}

/** What the tests lead to along any edges, however many. */
export function reachedByTests(network: Network): Set<string> {
  const reached = new Set(network.graph.symbols.filter(({ test }) => test).map(({ id }) => id));
  for (const id of reached) for (const { to } of network.outOf(id)) reached.add(to);
  return reached;
}
