/**
 * The definitions that one query pattern cannot find, because any number of layers may lie between
 * a name and its value: wrapped functions, object literals with their members, and stores.
 * They are given as further matches, with these captures besides those of a query:
 * - `literal` on an object literal, with the `label` that its members are named under, `returned`
 *   if a function returns it, `contents` if it has an `object` definition's members, and `store`;
 * - `within` on the literal that a member belongs to, and `arrow` if the member has no `this`;
 * - `outside` on a definition whose second name is bound beside it, and not in it.
 */

import { groupBy } from '../collections';
import type { SyntaxMatch } from '../project/ports';
import { encloses, type Span } from '../text/position';
import { keyOf, type Wrappers } from './wrappers';

const MAX_NESTING = 6;
const NAME = /^[\p{L}\p{N}_$]+$/u;
/** The `get` of `(set, get) =>`. */
const STATE_GETTER = /^(\(\s*[\w$]+(?::[^,()]+)?,\s*)([\w$]+)/;

export function derivedMatches(
  code: string,
  matches: readonly SyntaxMatch[],
  wrappers: Wrappers,
): SyntaxMatch[] {
  return matches.some(({ variable, parent, assignment }) => variable ?? parent ?? assignment)
    ? new ObjectReader(code, matches, wrappers).read()
    : [];
}

class ObjectReader {
  readonly #code: string;
  readonly #matches: readonly SyntaxMatch[];
  readonly #wrappers: Wrappers;
  readonly #members: ReadonlyMap<string | undefined, readonly SyntaxMatch[]>;
  readonly #closures: ReadonlyMap<string, Span>;
  readonly #storeStarts: ReadonlySet<number>;

  constructor(code: string, matches: readonly SyntaxMatch[], wrappers: Wrappers) {
    this.#code = code;
    this.#matches = matches;
    this.#wrappers = wrappers;
    this.#members = groupBy(
      matches.filter(({ parent }) => parent),
      ({ parent }) => parent && keyOf(parent),
    );
    this.#storeStarts = new Set(matches.flatMap(({ creator }) => creator?.start ?? []));
    this.#closures = new Map(
      matches.flatMap(({ scope, block }) => (scope && !block ? [[keyOf(scope), scope]] : [])),
    );
  }

  read(): SyntaxMatch[] {
    const found = this.#matches.flatMap((match) => {
      const { variable, bind, value, result, exports } = match;
      if (result) return this.#literal(result, { returned: result });
      if (exports) return this.#literal(exports, { exports });
      if (!bind || !value) return [];
      if (!variable) return this.#literal(value, { label: bind });
      return NAME.test(this.#textOf(bind)) ? this.#variable(variable, bind, value) : [];
    });
    return [...found, ...this.#assignedMembers(found)];
  }

  #variable(variable: Span, name: Span, value: Span): SyntaxMatch[] {
    const inner = this.#wrappers.unwrap(value);
    if (this.#closures.has(keyOf(inner)))
      return inner === value ? [] : this.#wrappedFunction(variable, name, inner);
    const contents = this.#literal(value, { contents: inner });
    if (contents.length === 0) return this.#store(variable, name, value);
    return this.#hasFunction(inner)
      ? [{ object: variable, name }, ...contents]
      : this.#literal(value, { label: name });
  }

  /** A default export goes by its function's own name, if that has one. */
  #wrappedFunction(variable: Span, name: Span, inner: Span): SyntaxMatch[] {
    const own = this.#textOf(name) === 'default' && this.#find(/^(function\s+)([\w$]+)/, inner);
    return own
      ? [
          { function: variable, name: own },
          { bind: name, value: own, outside: variable },
        ]
      : [{ function: variable, name }];
  }

  /** Its members are under `actions`, or else in what its first closure returns. */
  #store(variable: Span, name: Span, value: Span): SyntaxMatch[] {
    if (!this.#storeStarts.has(value.start)) return [];
    const inside = this.#matches.filter(({ key, result, scope }) => {
      const span = key ?? result ?? scope;
      return span && encloses(value, span);
    });
    const creator = inside.flatMap(({ scope }) => scope ?? []).sort((a, b) => a.start - b.start)[0];
    const [returned] = inside
      .flatMap(({ result }) => (result && creator && encloses(creator, result) ? result : []))
      .sort((a, b) => b.end - a.end);
    const actions = inside.find(
      ({ key, parent }) =>
        key && this.#textOf(key) === 'actions' && !(creator && parent && encloses(creator, parent)),
    )?.entry;
    const state = actions ?? returned;
    const contents = state ? this.#literal(state, { contents: state, store: state }) : [];
    if (contents.length === 0) return [];
    const getter = creator && this.#find(STATE_GETTER, creator);
    return [
      { object: variable, name },
      ...contents,
      ...(getter ? [{ bind: getter, value: state }] : []),
    ];
  }

  /** Nothing, if the value is no object literal. */
  #literal(value: Span, captures: SyntaxMatch, depth = 0): SyntaxMatch[] {
    const within = this.#wrappers.unwrap(value);
    const members = this.#members.get(keyOf(within));
    if (!members || depth > MAX_NESTING) return [];
    return [
      { literal: within, ...captures },
      ...members.flatMap(({ member, key, entry, spread }): SyntaxMatch[] => {
        if (spread) return [{ spread, within }];
        if (!key || !NAME.test(this.#textOf(key))) return [];
        if (!member || !entry) return [{ bind: key, value: key, within }];
        if (this.#isFunction(entry)) return [this.#method(member, key, entry, { within })];
        return [
          { bind: key, value: entry, within },
          ...this.#literal(entry, { label: key, within }, depth + 1),
        ];
      }),
    ];
  }

  /** As `api.list = ...`, where this file defines `api`. Any other holder may be anyone's object. */
  #assignedMembers(found: readonly SyntaxMatch[]): SyntaxMatch[] {
    const holders = new Set(
      [...this.#matches, ...found].flatMap((match) => {
        const name = (match.function ?? match.class ?? match.object) ? match.name : match.label;
        return name ? this.#textOf(name) : [];
      }),
    );
    return this.#matches.flatMap(({ assignment, holder: owner, key, entry }): SyntaxMatch[] => {
      if (!assignment || !owner || !key || !entry || !holders.has(this.#textOf(owner))) return [];
      return this.#isFunction(entry)
        ? [this.#method(assignment, key, entry, { owner })]
        : [
            { scope: assignment, owner, arrow: assignment },
            { bind: key, value: entry },
          ];
    });
  }

  #method(method: Span, name: Span, value: Span, captures: SyntaxMatch): SyntaxMatch {
    const { start } = this.#wrappers.unwrap(value);
    const isArrow = !/^(?:async\s+)?function\b/.test(this.#code.slice(start, start + 20));
    return { method, name, ...captures, ...(isArrow && { arrow: value }) };
  }

  #isFunction(value: Span): boolean {
    return this.#closures.has(keyOf(this.#wrappers.unwrap(value)));
  }

  #hasFunction(literal: Span, depth = 0): boolean {
    return (this.#members.get(keyOf(literal)) ?? []).some(({ member, entry }) =>
      entry
        ? this.#isFunction(entry) ||
          (depth < MAX_NESTING && this.#hasFunction(this.#wrappers.unwrap(entry), depth + 1))
        : member !== undefined,
    );
  }

  /** The second group of a pattern whose first group is all that comes before it. */
  #find(pattern: RegExp, { start }: Span): Span | undefined {
    const [whole, before] = pattern.exec(this.#code.slice(start, start + 200)) ?? [];
    return whole && before
      ? { start: start + before.length, end: start + whole.length }
      : undefined;
  }

  #textOf({ start, end }: Span): string {
    return this.#code.slice(start, end);
  }
}
