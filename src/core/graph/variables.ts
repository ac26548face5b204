/** The variables, fields and object members of a file, each with what it holds. */

import { WILDCARD, type Chain } from '../languages/names';
import { splitOutside } from '../languages/splitOutside';
import type { SyntaxMatch } from '../project/ports';
import type { Span } from '../text/position';
import { typeChain } from './chains';
import { isTypeKind, SELF, UNKNOWN, UNWRAP, type Binding } from './facts';
import type { ScopeTree } from './scopes';
import type { Wrappers } from './wrappers';

/** A file, as far as it has been read. */
export interface Reading {
  /** Its text, with comments blanked out. */
  readonly code: string;
  readonly matches: readonly SyntaxMatch[];
  readonly tree: ScopeTree;
  readonly wrappers: Wrappers;
  readonly valueOf: (expression: Span) => Chain;
}

export type Variable = Binding & { kind: 'variable' };
type Site = Pick<Variable, 'scope' | 'from' | 'at'>;
type Held = Pick<Variable, 'chain' | 'declared'>;

const NAME = /^(?:mut\s+|ref\s+)*([\p{L}_$#][\p{L}\p{N}_$]*)$/u;
const FIELD = /^(?:self|this)\.(#?[\p{L}\p{N}_$]+)$/u;
/** In a pattern, a bound name: not a key, path, constructor or default value. */
const NAME_IN_PATTERN =
  /(?<![\p{L}\p{N}_$]|[=:]:?\s?(?<!: )|(?<!\.)\.)[\p{Ll}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$]|\s*[:({.[])/gu;
/** `key`, `key: name` or either with a default value, in an object pattern. */
const KEY_IN_PATTERN = /^([\w$]+)(?:\s*:\s*([\w$]+))?\s*(?:=|$)/;

export function variablesOf(reading: Reading): Variable[] {
  const { code, matches, tree } = reading;
  // Several query patterns may match one name. Prefer the match that gives its type.
  const found = new Map<string, Variable>();
  const add = (name: string, start: number, { scope, from, at }: Site, held: Held): void => {
    const key = `${start} ${scope} ${name}`;
    const { chain, declared } = held;
    const existing = found.get(key)?.chain[0] ?? UNKNOWN;
    if (existing === UNKNOWN || chain[0] === SELF || declared)
      found.set(key, { kind: 'variable', name, scope, from, at, chain, declared });
  };

  for (const match of matches) {
    const { within, spread, outside } = match;
    const literal = within && tree.literalAt(within);
    if (within && literal === undefined) continue;
    if (spread && literal !== undefined) {
      const chain = reading.valueOf(spread);
      add(WILDCARD, spread.start, { scope: literal, from: literal, at: spread.end }, { chain });
    }
    const target = match.bind ?? match.field ?? match.receiver;
    if (!target || tree.isDefinitionName(target)) continue;
    const text = code.slice(target.start, target.end);
    const from = outside ? tree.indexAround(outside) : tree.indexAt(target.start);
    // A comprehension uses its variable before the clause that binds it.
    const at = match.scope?.start ?? Math.max(target.end, (match.value ?? match.each)?.end ?? 0);
    const field = match.field ? text : FIELD.exec(text)?.[1];
    const name = field ?? NAME.exec(text)?.[1];
    const scope =
      field === undefined
        ? from
        : tree.innermost(
            from,
            ({ definition }) => isTypeKind(definition?.kind) && definition?.kind !== 'object',
          );
    if (scope === undefined) continue;
    if (name !== undefined) add(name, target.start, { scope, from, at }, heldBy(match, reading));
    else if (!/^[\w$]+[.[]/.test(text))
      for (const [each, chain] of destructure(text, () => heldBy(match, reading).chain))
        // A part that does not resolve, such as one of a generic type, may be anything.
        add(each, target.start, { scope, from, at }, { chain, declared: [UNKNOWN] });
  }
  return [...found.values()];
}

function heldBy(
  { type, value, each, receiver }: SyntaxMatch,
  { code, wrappers, valueOf }: Reading,
): Held {
  if (receiver) return { chain: [SELF] };
  const written = type ?? (value && wrappers.castTypeOf(value));
  const declared = written ? typeChain(code.slice(written.start, written.end)) : [UNKNOWN];
  const chain = each ? [...valueOf(each), UNWRAP] : value ? valueOf(value) : [UNKNOWN];
  if (declared[0] === UNKNOWN) return { chain };
  return chain[0] === UNKNOWN ? { chain: declared } : { chain, declared };
}

/** The names that a pattern binds. Only those directly in an object pattern have a known value. */
function destructure(pattern: string, whole: () => Chain): Map<string, Chain> {
  const names = new Map<string, Chain>(
    pattern.match(NAME_IN_PATTERN)?.map((name) => [name, [UNKNOWN]]),
  );
  if (!pattern.startsWith('{')) return names;
  const chain = whole();
  for (const entry of splitOutside(pattern.slice(1, -1))) {
    const [, key, name = key] = KEY_IN_PATTERN.exec(entry) ?? [];
    if (key && name) names.set(name, chain[0] === UNKNOWN ? [UNKNOWN] : [...chain, key]);
  }
  return names;
}
