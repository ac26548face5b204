import { isCallableKind } from '../../../graph/facts';
import type { CodeSymbol } from '../../../graph/model';
import type { Objective, Surroundings } from '../targets/objective';
import type { Place } from '../tiers';

/** The inputs of the tiers, except history. */
export interface DossierContext extends Surroundings {
  readonly objective: Objective;
  readonly symbols: readonly CodeSymbol[];
  readonly ids: ReadonlySet<string>;
}

export function placeOf({ path, parts: [{ line }] }: CodeSymbol): Place {
  return { path, line };
}

/** The fields that every row about a symbol has. */
export function about(symbol: CodeSymbol): Place & { symbol: string } {
  return { symbol: symbol.id, ...placeOf(symbol) };
}

export function isCallable({ kind }: CodeSymbol): boolean {
  return isCallableKind(kind);
}

/** The keys of the target's history: its symbol ids, or its paths if it has no symbols. */
export function historyKeys({ symbols, objective }: DossierContext): string[] {
  // Members come before classes, so that a commit is attributed to the narrower symbol.
  const narrowFirst = symbols.toSorted((a, b) => Number(isCallable(b)) - Number(isCallable(a)));
  return symbols.length > 0 ? narrowFirst.map(({ id }) => id) : [...objective.paths];
}
