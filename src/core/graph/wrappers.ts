/** Sees through what only wraps a value: brackets, casts, and calls such as `memo(Button)`. */

import type { SyntaxMatch } from '../project/ports';
import type { Span } from '../text/position';

export interface CallSite {
  readonly name: Span;
  readonly list: Span;
}

const MAX_LAYERS = 8;
const MAX_CALLEE_LENGTH = 40;

export class Wrappers {
  readonly #code: string;
  readonly #wrapper: RegExp | undefined;
  readonly #casts = new Map<string, SyntaxMatch>();
  /** The ends of closures, literals and casts, by their starts. */
  readonly #ends = new Map<number, number>();
  readonly #listsByEnd = new Map<number, Span>();
  readonly #listsByNameEnd = new Map<number, Span>();

  constructor(
    code: string,
    wrapper: RegExp | undefined,
    matches: readonly SyntaxMatch[],
    sites: readonly CallSite[],
  ) {
    this.#code = code;
    this.#wrapper = wrapper;
    for (const match of matches) {
      const { cast, computed } = match;
      const span = cast ?? match.scope ?? match.parent;
      if (span) this.#ends.set(span.start, Math.max(span.end, this.#ends.get(span.start) ?? 0));
      if (cast) this.#casts.set(keyOf(cast), match);
      if (computed) this.#listsByEnd.set(computed.end, computed);
    }
    for (const { name, list } of sites) {
      this.#listsByEnd.set(list.end, list);
      this.#listsByNameEnd.set(name.end, list);
    }
  }

  /** The innermost value, which is the span itself if nothing wraps it. */
  unwrap(span: Span): Span {
    let value = span;
    if (!this.#wrapper) return value;
    for (let layer = 0; layer < MAX_LAYERS; layer++) {
      const inner = this.#casts.get(keyOf(value))?.inner ?? this.#wrappedBy(value);
      if (!inner) break;
      value = inner;
    }
    return value;
  }

  /** The `T` of `value as T`. */
  castTypeOf(span: Span): Span | undefined {
    return this.#casts.get(keyOf(span))?.type;
  }

  #wrappedBy({ start, end }: Span): Span | undefined {
    const list = this.#listsByEnd.get(end);
    if (!list || list.start <= start) return undefined;
    const head = this.#code.slice(start, Math.min(list.start, start + MAX_CALLEE_LENGTH));
    const callee = /^[\w$.]*/.exec(head)?.[0] ?? '';
    // In `memo(a).b(c)` the last list is another call's, but in `connect(a)(B)` it is the wrapper's.
    const own = this.#listsByNameEnd.get(start + callee.length);
    if (own?.end !== end && own?.end !== list.start) return undefined;
    const first = this.#skipSpace(list.start + 1);
    const written = `${callee}${own.end === end ? '' : '()'}(${this.#code.slice(first, first + 5)}`;
    return this.#wrapper?.test(written) ? this.#argumentAt(first) : undefined;
  }

  #argumentAt(start: number): Span | undefined {
    const name = /^[\w$.]*/.exec(this.#code.slice(start, start + 200))?.[0] ?? '';
    const nameEnd = start + name.length;
    const end = this.#ends.get(start) ?? this.#listsByNameEnd.get(nameEnd)?.end ?? nameEnd;
    const isWhole = end > start && /[,)]/.test(this.#code.charAt(this.#skipSpace(end)));
    return isWhole ? { start, end } : undefined;
  }

  #skipSpace(from: number): number {
    let at = from;
    while (this.#code.charCodeAt(at) <= 32) at++;
    return at;
  }
}

export function keyOf({ start, end }: Span): string {
  return `${start} ${end}`;
}
