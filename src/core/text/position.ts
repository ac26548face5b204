/** Zero-based. Characters are UTF-16 units, as editors count them. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A range in a file. The path is relative to the project root and uses `/`. */
export interface Location {
  readonly path: string;
  readonly range: Range;
}

/** Offsets into a file's text. The end is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function contains(range: Range, position: Position): boolean {
  return comparePositions(range.start, position) <= 0 && comparePositions(position, range.end) <= 0;
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The span of a match in text that begins at `base`. */
export function spanOfMatch(match: RegExpExecArray, base = 0): Span {
  return { start: base + match.index, end: base + match.index + match[0].length };
}

export function startOfFile(path: string): Location {
  const start = { line: 0, character: 0 };
  return { path, range: { start, end: start } };
}

/** The line as people count it, from 1. */
export function lineNumber({ range }: Location): number {
  return range.start.line + 1;
}

export function formatLocation(location: Location): string {
  return `${location.path}:${lineNumber(location)}`;
}
