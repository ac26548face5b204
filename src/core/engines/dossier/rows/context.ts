import type { CodeSymbol } from '../../../graph/model';
import type { Objective, Surroundings } from '../targets/objective';
import type { Place } from '../tiers';

/** All that the tiers are worked out from, but for history. */
export interface DossierContext extends Surroundings {
  readonly objective: Objective;
  readonly symbols: readonly CodeSymbol[];
  readonly ids: ReadonlySet<string>;
}

export function placeOf({ path, parts: [{ line }] }: CodeSymbol): Place {
  return { path, line };
}

/** The start of a row about one symbol. */
export function about(symbol: CodeSymbol): Place & { symbol: string } {
  return { symbol: symbol.id, ...placeOf(symbol) };
}

export function isCallable({ kind }: CodeSymbol): boolean {
  return kind === 'function' || kind === 'method';
}

/** The symbols whose history is the target's or, where it has none, its files. */
export function historyKeys({ symbols, objective }: DossierContext): string[] {
  // A member comes before its class, so that a commit is put down to the narrower.
  const narrowFirst = symbols.toSorted((a, b) => Number(isCallable(b)) - Number(isCallable(a)));
  return symbols.length > 0 ? narrowFirst.map(({ id }) => id) : [...objective.paths];
}
