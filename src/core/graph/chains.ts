/** Reads expressions and types from source text. The supported languages write these alike. */

import { PATH, type Chain } from '../languages/names';
import { splitOutside } from '../languages/splitOutside';
import type { Span } from '../text/position';
import { CALL, INSTANCE, LITERAL, SELECT, UNKNOWN, UNWRAP, WRAP } from './facts';
import type { CallSite } from './wrappers';

/** Longer chains, such as a builder's, are cut off and start with UNKNOWN. */
const MAX_CHAIN_LENGTH = 24;
const NAME_CHARACTER = /[\w$#\u0080-\uFFFF]/;
const VALUE_PREFIX = /^(?:await\s+|new\s+|mut\s+|[&*]\s*)*$/;
/** As `(state => body)`, without its spaces. */
const SELECTOR = /^\((?:useShallow\()?\(?([\w$]+)(?::[\w$]+)?\)?=>(.*)/;

/** Reads a chain backwards from its end. That needs no syntax tree, so it works inside macros. */
export class ChainReader {
  readonly #code: string;
  readonly #siteByEnd: ReadonlyMap<number, CallSite>;

  /** `code` has its comments blanked out. */
  constructor(code: string, sites: readonly CallSite[]) {
    this.#code = code;
    this.#siteByEnd = new Map(sites.map((site) => [site.list.end, site]));
  }

  callee(name: Span): Chain {
    return this.#read(name.end).chain;
  }

  /** Unknown unless the whole expression is one chain. */
  value(span: Span): Chain {
    const { chain, start } = this.#read(span.end);
    const isWhole = start >= span.start && VALUE_PREFIX.test(this.#code.slice(span.start, start));
    if (isWhole && chain[0] !== LITERAL) return chain;
    return /^(?:[a-z]?["'`]|[[{\d])/.test(this.#code.slice(span.start, span.start + 2))
      ? [LITERAL]
      : [UNKNOWN];
  }

  #read(end: number): { chain: Chain; start: number } {
    const code = this.#code;
    const steps: string[] = [];
    let at = end;
    let isPath = false;
    while (steps.length < MAX_CHAIN_LENGTH) {
      const callee = this.#siteByEnd.get(at);
      if (callee || code[at - 1] === '?' || code[at - 1] === '!') {
        if (callee && code.startsWith('use', callee.name.start))
          steps.push(...this.#selection(callee.list));
        if (code[at - 1] !== '!') steps.push(callee ? CALL : UNWRAP);
        at = callee?.name.end ?? at - 1;
        continue;
      }
      let start = at;
      while (start > 0 && NAME_CHARACTER.test(code.charAt(start - 1))) start--;
      if (start === at) break;
      const name = code.slice(start, at);
      const separator = this.#separatorBefore(start);
      if (separator === undefined) {
        steps.push(isPath ? name + PATH : name);
        return { chain: steps.reverse(), start };
      }
      if (name !== 'await') steps.push(name);
      isPath = code.startsWith(PATH, separator);
      at = this.#skipSpace(separator);
    }
    steps.push(/["'`]/.test(code.charAt(at - 1)) ? LITERAL : UNKNOWN);
    return { chain: steps.reverse(), start: -1 };
  }

  /** What a hook's argument would pick, if the hook is a store. */
  #selection(list: Span): string[] {
    if (list.end - list.start <= 2) return [];
    const argument = this.#code.slice(list.start, list.end).replace(/\s/g, '');
    const [, state, body = ''] = SELECTOR.exec(argument) ?? [];
    const [, holder, key] = /^([\w$]+)\.([\w$]+)[,)]/.exec(body) ?? [];
    if (key !== undefined && holder === state) return [SELECT + key];
    const entries = /^\(\{([^{}]*)\}\)/.exec(body)?.[1]?.split(',').filter(Boolean);
    const keepsKeys = entries?.every((entry) => {
      const [own, picked] = entry.split(':');
      return picked === `${state}.${own}`;
    });
    return [keepsKeys ? SELECT : SELECT + UNKNOWN];
  }

  #separatorBefore(start: number): number | undefined {
    const at = this.#skipSpace(start);
    const before = this.#code.slice(Math.max(0, at - 2), at);
    if (before === PATH) return at - 2;
    return before.endsWith('.') && before !== '..' ? at - 1 : undefined;
  }

  #skipSpace(from: number): number {
    let at = from;
    while (at > 0 && this.#code.charCodeAt(at - 1) <= 32) at--;
    return at;
  }
}

const TYPE_MODIFIERS =
  /^(?::|["'&*]\s*(?:(?<=&)'\w+\s+)?|(?:mut|dyn|impl|readonly|final)\s+|\s+)+|["']$/g;
const NULL_TYPE = /^(?:None|null|undefined)$/;
const TRANSPARENT_WRAPPER = /^(?:Box|Arc|Rc|Promise|Awaitable|Readonly|Final|ClassVar|Annotated)$/;
const CONTAINER =
  /^(?:Option|Result|Vec|VecDeque|\w*Set|(?:Readonly)?Array|\w*List|Collection|Iterable|Iterator|Sequence|list|set)$/;
const QUALIFIED_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*/u;

/** `a.B` or `a::B`, without any type arguments or references around it. */
export function pathChain(text: string): Chain {
  const path = QUALIFIED_NAME.exec(text.replace(TYPE_MODIFIERS, ''))?.[0];
  const [first = UNKNOWN, ...rest] = path?.split(/\.|::/) ?? [];
  return [path?.includes(PATH) ? first + PATH : first, ...rest];
}

/** The chain for a value of a declared type. For Go's multiple results, the first result's. */
export function typeChain(written: string, depth = 0): Chain {
  const alternatives = splitOutside(written.replace(TYPE_MODIFIERS, ''), '|');
  const [text, other] = alternatives.filter((each) => !NULL_TYPE.test(each));
  if (text === undefined || other !== undefined || text.includes('=>') || depth > 4)
    return [UNKNOWN];
  const inner = (type = ''): Chain => typeChain(type, depth + 1);
  if (text.startsWith('(')) return inner(splitOutside(text.slice(1, -1))[0]?.replace(/^\w+ /, ''));
  const element = /^\[\](.+)|^\[([^;]+)\]$|^(.+)\[\]$/s.exec(text)?.slice(1).find(Boolean);
  if (element !== undefined) return [...inner(element), WRAP];

  const path = pathChain(text);
  const name = path.at(-1) ?? '';
  const [argument] = splitOutside(/^[^<[]*[<[](.*).$/s.exec(text)?.[1] ?? '');
  // Python's Optional is the value itself, and Java's is a box around it.
  if (argument && (TRANSPARENT_WRAPPER.test(name) || text.includes('Optional[')))
    return inner(argument);
  if (argument && (CONTAINER.test(name) || name === 'Optional')) return [...inner(argument), WRAP];
  return /^(?:any|Any|unknown|object|Object|var)$/.test(name) ? [UNKNOWN] : [...path, INSTANCE];
}
