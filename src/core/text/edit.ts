import { comparePositions, spanOfMatch, type Position, type Range, type Span } from './position';
import type { SourceFile } from './sourceFile';

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

/** Write new text with `\n`. The edit takes the line endings that the file was saved with. */
export function replace(file: SourceFile, span: Span, text: string): TextEdit {
  return { range: file.rangeOf(span), newText: text.replaceAll('\n', file.lineEnding) };
}

export function insert(file: SourceFile, offset: number, text: string): TextEdit {
  return replace(file, { start: offset, end: offset }, text);
}

/** Inserts paragraphs before the line at an offset, or at the end, with blank lines around them. */
export function insertParagraphs(
  file: SourceFile,
  before: number | undefined,
  text: string,
): TextEdit {
  const offset = before === undefined ? file.text.length : file.lineAt(before).start;
  const breaks =
    offset === 0
      ? 2
      : (/\n{0,2}$/.exec(file.text.slice(Math.max(0, offset - 2), offset))?.[0].length ?? 0);
  return insert(
    file,
    offset,
    `${'\n'.repeat(2 - breaks)}${text}\n${before === undefined ? '' : '\n'}`,
  );
}

/** Deletes whole lines, with the blank ones after them if a blank one comes before. */
export function deleteLines(file: SourceFile, span: Span): TextEdit {
  const first = file.lineAt(span.start);
  const followsBlank = file.line(first.index - 1).text.trim() === '';
  let next = file.lineAt(span.end).index + 1;
  while (followsBlank && next < file.lines().length && file.line(next).text.trim() === '') next++;
  return replace(file, { start: first.start, end: file.line(next).start }, '');
}

/** The text after edits that do not overlap, with the line endings that the file was saved with. */
export function applyEdits(file: SourceFile, edits: readonly TextEdit[]): string {
  return applyToSaved(file.text, edits).replace(/\r?\n/g, file.lineEnding);
}

/** Applies edits to the text as it is on disk, keeping its byte order mark and mixed line endings. */
export function applyToSaved(saved: string, edits: readonly TextEdit[]): string {
  const starts = [
    Number(saved.startsWith('\uFEFF')),
    ...[...saved.matchAll(/\r\n?|\n/g)].map((match) => spanOfMatch(match).end),
  ];
  const offsetOf = ({ line, character }: Position): number =>
    (starts[line] ?? saved.length) + character;
  const ordered = edits.toSorted((a, b) => comparePositions(a.range.start, b.range.start));
  let [text, done] = ['', 0];
  for (const { range, newText } of ordered) {
    text += saved.slice(done, offsetOf(range.start)) + newText;
    done = offsetOf(range.end);
  }
  return text + saved.slice(done);
}
