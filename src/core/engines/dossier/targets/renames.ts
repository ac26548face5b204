/** Which of the definitions that a change removes live on under another name, or in another file. */

import { groupBy } from '../../../collections';
import type { CodeSymbol } from '../../../graph/model';

/** A definition as one side of a change has it. */
export interface Version {
  readonly symbol: CodeSymbol;
  /** Its file's path on that side. */
  readonly path: string;
  readonly text: string;
}

/** The share of their pairs of tokens that two versions must have in common. */
const MIN_LIKENESS = { renamed: 0.7, moved: 0.3 };
/** Shorter bodies are alike by chance, so they need the same file or name too. */
const FEWEST_TOKENS = 20;
/** Beyond this many pairs, only definitions of one name or one file are compared. */
const MAX_PAIRS = 250_000;

/** Each removed definition's successor. Where two would fit as well, neither is guessed. */
export function pairRenames(
  gone: readonly Version[],
  fresh: readonly Version[],
): Map<Version, Version> {
  if (gone.length === 0) return new Map();
  const tokens = new Map([...gone, ...fresh].map((each) => [each, tokenPairsOf(each)]));
  const isSweeping = gone.length * fresh.length > MAX_PAIRS;
  const candidates = gone.flatMap((old) =>
    fresh.flatMap((next) => {
      const isMoved = old.symbol.name === next.symbol.name;
      const isNamesake = ownNameOf(old.symbol) === ownNameOf(next.symbol);
      const isNear = isNamesake || old.path === next.path;
      if (old.symbol.kind !== next.symbol.kind || (isSweeping && !isNear)) return [];
      const [a = new Set<string>(), b = new Set<string>()] = [tokens.get(old), tokens.get(next)];
      if (!isNear && a.size < FEWEST_TOKENS) return [];
      const shared = [...a].filter((pair) => b.has(pair)).length;
      const likeness = shared / (a.size + b.size - shared);
      const isAlike = likeness >= MIN_LIKENESS[isMoved ? 'moved' : 'renamed'];
      return isAlike ? { old, next, score: likeness + Number(isMoved) + Number(isNamesake) } : [];
    }),
  );

  const successors = new Map<Version, Version>();
  const settled = new Set<Version>();
  const byScore = groupBy(
    candidates.sort((a, b) => b.score - a.score),
    ({ score }) => score,
  );
  for (const equals of byScore.values()) {
    const open = equals.filter(({ old, next }) => !settled.has(old) && !settled.has(next));
    const claims = groupBy(
      open.flatMap(({ old, next }) => [old, next]),
      (each) => each,
    );
    for (const { old, next } of open)
      if (claims.get(old)?.length === 1 && claims.get(next)?.length === 1)
        successors.set(old, next);
    for (const each of claims.keys()) settled.add(each);
  }
  return successors;
}

/** Without the names of the definitions around it. */
export function ownNameOf({ name }: CodeSymbol): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function tokenPairsOf({ symbol, text }: Version): Set<string> {
  const name = ownNameOf(symbol);
  const tokens = (text.match(/[\p{L}\p{N}_$#]+|\S/gu) ?? []).map((each) =>
    each === name ? '' : each,
  );
  return new Set(tokens.map((token, index) => `${tokens[index - 1]} ${token}`));
}
