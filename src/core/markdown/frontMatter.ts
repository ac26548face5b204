import { isMap, isScalar, isSeq, parseDocument, stringify } from 'yaml';
import { memoize } from '../memoize';
import { insert, replace, type TextEdit } from '../text/edit';
import type { Span } from '../text/position';
import type { Problem } from '../text/problem';
import type { Line, SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';

export interface FrontMatterField {
  /** One value for a scalar, one for each item of a list, and none for null or a map. */
  readonly values: readonly string[];
  /** The line that holds the key. */
  readonly span: Span;
}

export interface FrontMatter {
  /** By lower-case key. */
  readonly fields: ReadonlyMap<string, FrontMatterField>;
  /** The offset at which the markdown begins. */
  readonly end: number;
  readonly problem?: Problem;
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const FIELD = /^["']?([A-Za-z_][\w-]*)["']?[ \t]*:(.*)$/;
const LIST_ITEM = /^\s*-\s(.*)$/;
const PLAIN = String.raw`\w(?:[\w ./,()-]|:(?=\S))*\n`;
/** A key with a plain value or list. Most front matter is only these, and YAML parsing is 10x slower. */
const PLAIN_FIELD = new RegExp(
  String.raw`^[A-Za-z_][\w-]*:(?: +${PLAIN}|\n(?:( *)- ${PLAIN}(?:\1- ${PLAIN})*)?)`,
  'gm',
);

/** Reads the front matter. Invalid YAML gives a problem, and the fields that are still readable. */
export const frontMatterOf = memoize((file: SourceFile): FrontMatter => {
  const start = OPENING.exec(file.text)?.[0].length;
  if (start === undefined) return { fields: new Map(), end: 0 };

  const closing = CLOSING.exec(file.text.slice(start));
  if (!closing) return readUnclosed(file, start);

  const span = { start, end: start + closing.index };
  const fields = readLines(linesOf(file, span));
  const end = span.end + closing[0].length;
  const plain = file.slice(span).match(PLAIN_FIELD) ?? [];
  const isPlain = plain.length === fields.size && plain.join('') === file.slice(span);
  return isPlain ? { fields, end } : { ...readYaml(file, span, fields), end };
});

export function fieldValue(frontMatter: FrontMatter, key: string): string | undefined {
  return frontMatter.fields.get(key)?.values[0];
}

function readUnclosed(file: SourceFile, start: number): FrontMatter {
  const blankLine = file.text.indexOf('\n\n', start);
  const end = blankLine === -1 ? file.text.length : blankLine;
  const fields = readLines(linesOf(file, { start, end }));
  // With no fields below it, the opening line is only a horizontal rule.
  if (fields.size === 0) return { fields, end: 0 };
  const location = file.locate(file.lineAt(start - 1));
  const message = 'The front matter is never closed. End it with a "---" line.';
  return { fields, end, problem: { location, message } };
}

/** Splits only the span into lines, because most files are opened only for their front matter. */
function linesOf(file: SourceFile, span: Span): Omit<Line, 'index'>[] {
  return [...file.slice(span).matchAll(/^.*$/gm)].map(({ 0: text, index }) => ({
    text,
    start: span.start + index,
    end: span.start + index + text.length,
  }));
}

/** Reads `key: value` lines and their list items, even in invalid YAML. */
function readLines(lines: readonly Omit<Line, 'index'>[]): Map<string, FrontMatterField> {
  const fields = new Map<string, FrontMatterField>();
  let values: string[] = [];
  for (const { text, start, end } of lines) {
    const [, key, value = LIST_ITEM.exec(text)?.[1] ?? ''] = FIELD.exec(text) ?? [];
    if (key !== undefined) {
      values = [];
      fields.set(key.toLowerCase(), { values, span: { start, end } });
    }
    values.push(...scalarsOf(value.trim().replace(/^(["'])(.*)\1$/, '$2')));
  }
  return fields;
}

function readYaml(
  file: SourceFile,
  span: Span,
  byLine: ReadonlyMap<string, FrontMatterField>,
): Omit<FrontMatter, 'end'> {
  // The failsafe schema keeps every scalar a string: version 1.10 must not become 1.1.
  const yaml = parseDocument(file.slice(span), { schema: 'failsafe', prettyErrors: false });
  const [error] = yaml.errors;
  if (error) {
    const location = file.locate(file.lineAt(Math.min(span.start + error.pos[0], span.end - 1)));
    const message = `The front matter is not valid YAML: ${error.message}.`;
    return { fields: byLine, problem: { location, message } };
  }

  const fields = new Map(byLine);
  for (const { key, value } of isMap(yaml.contents) ? yaml.contents.items : []) {
    const name = String(key).toLowerCase();
    const nodes: unknown[] = isSeq(value) ? value.items : [value];
    const values = nodes.filter(isScalar).flatMap((node) => scalarsOf(String(node.value).trim()));
    fields.set(name, { values, span: byLine.get(name)?.span ?? span });
  }
  return { fields };
}

function scalarsOf(text: string): string[] {
  return /^(?:|~|null)$/i.test(text) ? [] : [text];
}

/** Edits that set the keys, in place if they exist. Creates the front matter if there is none. */
export function setFields(file: SourceFile, values: Readonly<Record<string, string>>): TextEdit[] {
  const { fields, end } = frontMatterOf(file);
  const entries = Object.entries(values);
  const added = entries
    .filter(([key]) => !fields.has(key))
    .map(([key, value]) => `${fieldLine(key, value)}\n`)
    .join('');
  const replaced = entries.flatMap(([key, value]) => {
    const span = fieldSpan(file, key);
    if (!span) return [];
    const written = file.slice(span);
    const line = fieldLine(FIELD.exec(written.split('\n', 1).join(''))?.[1] ?? key, value);
    return replace(file, span, line + commentAfter(written));
  });
  if (added === '') return replaced;
  return [
    ...replaced,
    end === 0
      ? insert(file, 0, `---\n${added}---\n\n`)
      : insert(file, file.lineAt(end).start, added),
  ];
}

/** A key and all of its value, which may go on in a list or in indented lines. */
export function fieldSpan(file: SourceFile, key: string): Span | undefined {
  const { fields, end } = frontMatterOf(file);
  const span = fields.get(key)?.span;
  const below = span && /^(?:\n+(?:- |[ \t]+\S).*)*/.exec(file.text.slice(span.end, end))?.[0];
  return span && { start: span.start, end: span.end + (below?.length ?? 0) };
}

function fieldLine(key: string, value: string): string {
  return stringify({ [key]: value }, { lineWidth: 0 }).trimEnd();
}

function commentAfter(field: string): string {
  const { contents } = parseDocument(field, { schema: 'failsafe' });
  const value = isMap(contents) ? contents.items[0]?.value : undefined;
  return isScalar(value) && value.comment ? ` # ${oneLine(value.comment)}` : '';
}
