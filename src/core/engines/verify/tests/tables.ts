/** The rows of the tables of cases that a test is run with, or loops over. */

import { uniqueBy } from '../../../collections';
import { codeOf, lexiconOf } from '../../../evidence/named/sourceCode';
import { memoize } from '../../../memoize';
import { spanOf, splitAt, tokenize, type Token, type Tokens } from '../../../tests/code/tokens';
import { encloses, type Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { escapeRegExp } from '../../../text/wording';

/** It ends where the thing that is looped over begins. */
const LOOP = /\bfor\b[^\n]{1,200}?\b(?:of|in|range) &?|(?<![\w$.])(?=[\w$]{1,100}\.forEach\()/g;
const OPENS_LIST = /^(?:\[|vec!|map\[)/;

/** The items of the last list in an annotation's arguments. Any list before it names the columns. */
export function rowsInAnnotation(annotation: Tokens): Span[] {
  const inside = annotation.find(({ text }) => text === '(')?.inner ?? [];
  return rowsOf(splitAt(inside, ',').map(listInArgument).findLast(Boolean));
}

/** Java writes a list in braces, and may name it: `ints = {1, 2}`. */
function listInArgument([first, sign, value]: Tokens): Token | undefined {
  if (first?.text === '[' || first?.text === '{') return first;
  return sign?.text === '=' && value?.text === '{' ? value : undefined;
}

/** The rows of the lists that are looped over to make these checks. The loop may hold a whole test. */
export function rowsInLoops(file: SourceFile, checks: readonly Span[]): Span[] {
  return tablesLoopedOver(file, checks).flatMap(rowsOf);
}

/** A table counts even if it has no rows. */
export function tablesLoopedOver(file: SourceFile, checks: readonly Span[]): Token[] {
  const tables = tableLoopsIn(file)
    .filter(({ block }) => checks.some((check) => encloses(block, check)))
    .map(({ table }) => table);
  return uniqueBy(tables, ({ start }) => start);
}

/** The loops over a list that is written out in the same file. */
const tableLoopsIn = memoize((file: SourceFile): { block: Span; table: Token }[] => {
  const code = codeOf(file);
  const listAt = (start: number): Token | undefined =>
    OPENS_LIST.test(code.slice(start, start + 5))
      ? listAtStartOf(tokensFrom(file, start))
      : undefined;
  return [...code.matchAll(LOOP)].flatMap(({ 0: opening, index }) => {
    const start = index + opening.length;
    const inPlace = listAt(start);
    const name = /^[\w$]+/.exec(code.slice(start, start + 100))?.[0];
    const value = inPlace || !name ? undefined : valueOffset(name, code.slice(0, index));
    const table = value === undefined ? inPlace : listAt(value);
    return table ? { block: blockFrom(file, inPlace?.end ?? index), table } : [];
  });
});

function rowsOf(list: Token | undefined): Span[] {
  return splitAt(list?.inner ?? [], ',').map(spanOf);
}

/** Where the last value that the code gives to a variable begins. */
function valueOffset(name: string, code: string): number | undefined {
  const assignment = new RegExp(
    String.raw`(?<![\w$.])${escapeRegExp(name)}(?:: [^=\n]{1,200})? :?= `,
    'g',
  );
  const last = [...code.matchAll(assignment)].at(-1);
  return last && last.index + last[0].length;
}

/** `[…]`, Rust's `vec![…]`, or Go's `[]struct{…}{…}` and `map[K]V{…}`. */
function listAtStartOf(tokens: Tokens): Token | undefined {
  const [first, second, third] = tokens;
  if (first?.text === 'vec') return third;
  const isGoSlice =
    first?.inner.length === 0 && second?.start === first.end && /^[\w*[]/.test(second.text);
  if (first?.text === '[' && !isGoSlice) return first;
  return tokens.find(({ text }, index) => text === '{' && tokens[index - 1]?.text !== 'struct');
}

/** The rest of a line, and what it opens: a pair of braces, or else the lines that are indented further. */
function blockFrom(file: SourceFile, start: number): Span {
  const indentOf = ({ text }: { text: string }): number => text.search(/\S/);
  const first = file.lineAt(start);
  const rest = codeOf(file).slice(start, first.end).trimEnd();
  if (rest.endsWith('{'))
    return { start, end: tokensFrom(file, start + rest.length - 1)[0]?.end ?? start };
  const next = file
    .lines()
    .slice(first.index + 1)
    .find((line) => indentOf(line) >= 0 && indentOf(line) <= indentOf(first));
  return { start, end: next?.start ?? file.text.length };
}

function tokensFrom({ path, text }: SourceFile, start: number): Tokens {
  return tokenize(text, { start, end: text.length }, lexiconOf(path));
}
