/** The titles that a test may be reported under. Part of a title may be filled in only when it runs. */

import { sum } from '../../collections';
import type { TestCase } from '../../tests/model';
import type { FoundTest } from '../../tests/projectTests';
import { encloses } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import type { TestSource } from './model';

export interface Titled extends FoundTest {
  readonly source: TestSource;
  /** The group or helper directly around it. */
  readonly parent: TestCase | undefined;
  /** The known parts of its full title. Any text may stand between two of them. */
  readonly parts: readonly string[];
  /** How many characters of the title are known. */
  readonly known: number;
  /** A helper declares it, and may be called from inside any further groups or from another file. */
  readonly isInHelper: boolean;
}

/** Stands for any text. No title holds it, because XML cannot. */
const ANY = '\0';
/** `%s` and `$name` in the title of `it.each`. */
const PLACEHOLDER = /%[sdifjoOpc#$%]|\$[\w#]+(?:\.\w+)*/g;
const SUBSTITUTION = /\$\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}\}/g;
/** A string, or any other character that is no space. */
const TOKEN = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`(?:\\.|[^`\\])*`?|[^\s"'`]/gs;
const ESCAPE = /\\(u\{[\dA-Fa-f]{1,5}\}|u[\dA-Fa-f]{4}|x[\dA-Fa-f]{2}|.)/gs;

/** The tests and groups of a file, with `separator` between the titles of a group and its members. */
export function titlesIn(source: TestSource, separator: string, normalize = spaced): Titled[] {
  const { file, tests } = source;
  let around: TestCase[] = [];
  return tests.flatMap((test) => {
    if (test.kind === 'file') return [];
    around = [...around.filter((outer) => encloses(outer.span, test.span)), test];
    if (test.kind === 'helper') return [];
    const isInHelper = around.some(({ kind }) => kind === 'helper');
    const gap = isInHelper ? ANY : '';
    const titles = around
      .filter(({ kind }) => kind !== 'helper')
      .map((each) => titleOf(file, each));
    const parts = normalize(titles.map((title) => gap + title).join(separator)).split(ANY);
    return {
      source,
      file,
      test,
      parent: around.at(-2),
      parts,
      isInHelper,
      known: sum(parts.map((part) => part.replaceAll(' ', '').length)),
    };
  });
}

/** With one space for each run of white space, and at both ends. Titles are compared in this form. */
export function spaced(title: string): string {
  return ` ${title} `.replace(/\s+/g, ' ');
}

function fits({ parts }: Titled, title: string): boolean {
  const [first, last] = [parts[0] ?? '', parts.at(-1) ?? ''];
  if (parts.length === 1) return title === first;
  if (!title.endsWith(last) || !title.startsWith(first)) return false;
  // The spaces on both sides of an empty value have become one.
  const endOf = (part: string, start: number): number =>
    start + part.length - Number(part.endsWith(' '));
  let from = endOf(first, 0);
  for (const part of parts.slice(1, -1)) {
    const start = title.indexOf(part, from);
    if (start < 0) return false;
    from = endOf(part, start);
  }
  return title.length - last.length >= from;
}

/** The tests that fit a title and know the most of it. */
export function bestFits(candidates: readonly Titled[], title: string): Titled[] {
  const fitting = candidates.filter((candidate) => fits(candidate, title));
  const most = fitting.reduce((best, { known }) => Math.max(best, known), 0);
  const best = fitting.filter(({ known }) => known === most);
  const exact = best.filter(({ parts }) => parts.length === 1);
  return exact.length > 0 ? exact : best;
}

/** What stands before a test's name, such as `it.each(rows)(` or `func`. */
export function leadOf({ file, test }: FoundTest): string {
  return file.slice({ start: test.span.start, end: test.nameSpan.start }).trimEnd();
}

function titleOf(file: SourceFile, test: TestCase): string {
  const [lead, name] = [leadOf({ file, test }), file.slice(test.nameSpan)];
  // A function or a class is reported under its name.
  if (!lead.endsWith('(')) return name;
  const title = valueOf(name.includes('`') ? name.replace(SUBSTITUTION, ANY) : name);
  return /\.(?:each|for)\b/.test(lead) ? title.replace(PLACEHOLDER, ANY) : title;
}

/** The value of an expression, as far as it is a concatenation of strings. */
function valueOf(expression: string): string {
  const terms: string[][] = [[]];
  let depth = 0;
  for (const [token] of expression.matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    if (depth === 0 && '?|&'.includes(token)) return ANY;
    if (depth === 0 && token === '+') terms.push([]);
    else terms.at(-1)?.push(token);
  }
  return terms
    .map(([first = '', ...rest]) =>
      rest.length === 0 && /^['"`]./s.test(first) ? unescape(first.slice(1, -1)) : ANY,
    )
    .join('');
}

/** Runners differ in how they write a control character, such as a line break, in a title. */
function unescape(text: string): string {
  return text.replace(ESCAPE, (_, escape: string) => {
    const isCode = escape.length > 1;
    const value = isCode
      ? String.fromCodePoint(parseInt(escape.replace(/[ux{}]/g, ''), 16))
      : escape;
    return (isCode ? /\p{Cc}/u : /[0bfnrtv\n]/).test(value) ? ANY : value;
  });
}
