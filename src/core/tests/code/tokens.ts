/** Code as words, literals and nested brackets. Unlike a syntax tree, this also reads inside macros. */

import type { Lexicon } from '../../languages/checks/checkSyntax';
import { memoize } from '../../memoize';
import type { Span } from '../../text/position';

export interface Token extends Span {
  readonly kind: 'word' | 'number' | 'string' | 'symbol' | 'group';
  /** A group's text is its opening bracket. */
  readonly text: string;
  /** What a group holds, or the code inside a template string. */
  readonly inner: Tokens;
}

export type Tokens = readonly Token[];

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const NONE: Tokens = [];
/** Deeper brackets are read as plain symbols, so that no walk overflows the stack. */
const DEEPEST_NESTING = 100;

const scannerFor = memoize(({ comment, string }: Lexicon) => {
  const kinds = [
    String.raw`${comment.source}|\\\n`,
    string.source,
    String.raw`[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*`,
    String.raw`\d\w*(?:\.\d\w*)?`,
    String.raw`[=!]==?|[<>:+*/%&|^-]=|[=-]>|&&|\|\||::|\.\.\.?|\S|\n`,
  ];
  return new RegExp(kinds.map((source) => `(${source})`).join('|'), 'g');
});

/** The tokens of a span of text, without its comments. Brackets that do not pair up are tolerated. */
export function tokenize(text: string, { start: base, end }: Span, lexicon: Lexicon): Tokens {
  const open: { text: string; start: number; outer: Token[] }[] = [];
  let tokens: Token[] = [];
  const closeGroup = (at: number): void => {
    const group = open.pop();
    group?.outer.push({
      kind: 'group',
      text: group.text,
      start: group.start,
      end: at,
      inner: tokens,
    });
    tokens = group?.outer ?? tokens;
  };

  for (const match of text.slice(base, end).matchAll(scannerFor(lexicon))) {
    const [found, ignored, string, word, number] = match;
    const start = base + match.index;
    const span = { start, end: start + found.length };
    if (ignored !== undefined) continue;
    if (string !== undefined) {
      tokens.push({ kind: 'string', text: found, ...span, inner: codeIn(text, span, lexicon) });
    } else if (word !== undefined || number !== undefined) {
      tokens.push({ kind: word ? 'word' : 'number', text: found, ...span, inner: NONE });
    } else if (found === '\n') {
      if (lexicon.isLineBased && open.length === 0)
        tokens.push({ kind: 'symbol', text: ';', ...span, inner: NONE });
    } else if (found in CLOSERS && open.length < DEEPEST_NESTING) {
      open.push({ text: found, start, outer: tokens });
      tokens = [];
    } else if (found === CLOSERS[open.at(-1)?.text ?? '']) {
      closeGroup(span.end);
    } else {
      tokens.push({ kind: 'symbol', text: found, ...span, inner: NONE });
    }
  }
  while (open.length > 0) closeGroup(end);
  return tokens;
}

function codeIn(text: string, { start, end }: Span, lexicon: Lexicon): Tokens {
  const literal = text.slice(start, end);
  if (!lexicon.template?.test(literal)) return NONE;
  return [...literal.matchAll(/\{[^{}\n]+\}/g)].flatMap(({ 0: field, index }) =>
    tokenize(text, { start: start + index + 1, end: start + index + field.length - 1 }, lexicon),
  );
}

/** Whether every bracket of a text has its partner. */
export function isBalanced(text: string, lexicon: Lexicon): boolean {
  const arePaired = (tokens: Tokens): boolean =>
    tokens.every(({ kind, text: symbol, end, inner }) =>
      kind === 'group'
        ? text[end - 1] === CLOSERS[symbol] && (inner.at(-1)?.end ?? 0) < end && arePaired(inner)
        : !Object.values(CLOSERS).includes(symbol),
    );
  return arePaired(tokenize(text, { start: 0, end: text.length }, lexicon));
}

/** Splits at a symbol, outside brackets. Empty pieces are left out. */
export function splitAt(tokens: Tokens, symbol: string): Tokens[] {
  const pieces: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === symbol) pieces.push([]);
    else pieces.at(-1)?.push(token);
  }
  return pieces.filter(({ length }) => length > 0);
}

/** `((a))` is `a`. */
export function unwrap(tokens: Tokens): Tokens {
  const [first] = tokens;
  return tokens.length === 1 && first?.text === '(' ? unwrap(first.inner) : tokens;
}

/** The text with a space only before a word that follows no symbol. `showString` may hide what strings hold. */
export function compact(tokens: Tokens, showString = (literal: string) => literal): string {
  return tokens
    .map(({ kind, text, inner }, index) => {
      if (kind === 'group') return text + compact(inner, showString) + (CLOSERS[text] ?? '');
      if (kind === 'string') return showString(text);
      const followsValue = index > 0 && tokens[index - 1]?.kind !== 'symbol';
      return kind !== 'symbol' && followsValue ? ` ${text}` : text;
    })
    .join('');
}

/** A string literal without its prefix and quotes, and without the escapes that they need. */
export function contentOf(literal: string): string {
  const [opening = '', quote = ''] = /^[a-z]{0,2}(#{0,3}(?:"""|'''|["'`]))/i.exec(literal) ?? [];
  return literal.slice(opening.length, literal.length - quote.length).replace(/\\(["'`])/g, '$1');
}

export function spanOf(tokens: Tokens): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
