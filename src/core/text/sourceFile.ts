import { countLeading } from '../collections';
import { lazy, remember } from '../memoize';
import type { Location, Position, Range, Span } from './position';

export interface Line extends Span {
  /** Zero-based. */
  readonly index: number;
  readonly text: string;
}

interface Content {
  readonly text: string;
  readonly lineEnding: '\n' | '\r\n';
}

/** In characters. Words further away than this say nothing about a place. */
export const NEAR = 600;

/**
 * One version of a file. Its text has no byte order mark and its lines end in `\n`, so no reader
 * has to think about how it was saved. Neither change moves a line or a column.
 */
export class SourceFile {
  #content: Content | (() => string);

  /** Given a function, it reads its text on first use. Cached facts about it need no text. */
  constructor(
    readonly path: string,
    savedText: string | (() => string),
  ) {
    this.#content = typeof savedText === 'string' ? normalize(savedText) : savedText;
  }

  get text(): string {
    return this.#load().text;
  }

  /** As it was saved. */
  get lineEnding(): Content['lineEnding'] {
    return this.#load().lineEnding;
  }

  /** The same text with nothing memoized on it, for a parse that should not stay in memory. */
  copy(): SourceFile {
    return new SourceFile(this.path, this.text);
  }

  readonly lines = lazy((): readonly Line[] =>
    this.#lineStarts().map((_, index) => this.line(index)),
  );

  /** Lines past the end are empty. */
  line(index: number): Line {
    const starts = this.#lineStarts();
    const start = starts[index] ?? this.text.length;
    const end = Math.max(start, (starts[index + 1] ?? this.text.length + 1) - 1);
    return { index, text: this.text.slice(start, end), start, end };
  }

  lineAt(offset: number): Line {
    return this.line(Math.max(0, countLeading(this.#lineStarts(), (start) => start <= offset) - 1));
  }

  /** The line at an offset, cut to what is near, so that asking at each of many hits stays linear. */
  lineNear(offset: number): Line {
    const line = this.lineAt(offset);
    const [start, end] = [Math.max(line.start, offset - NEAR), Math.min(line.end, offset + NEAR)];
    return { index: line.index, start, end, text: this.text.slice(start, end) };
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line: line.index, character: Math.min(offset, line.end) - line.start };
  }

  offsetAt({ line, character }: Position): number {
    const { start, end } = this.line(line);
    return Math.min(start + character, end);
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  locate(span: Span): Location {
    return { path: this.path, range: this.rangeOf(span) };
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  /** A tenth of the memory of `lines`, which few files need. */
  readonly #lineStarts = lazy((): readonly number[] => {
    const starts = [0];
    for (let end = 0; (end = this.text.indexOf('\n', end) + 1) > 0;) starts.push(end);
    return starts;
  });

  #load(): Content {
    if (typeof this.#content === 'function') this.#content = normalize(this.#content());
    return this.#content;
  }
}

function normalize(savedText: string): Content {
  const text = savedText.startsWith('\uFEFF') ? savedText.slice(1) : savedText;
  return {
    text: text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text,
    lineEnding: text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n',
  };
}

const emptyFiles = new Map<string, SourceFile>();

/** An empty stand-in for a missing file. It is one object for each path, so results memoize on it. */
export function emptyFile(path: string): SourceFile {
  return remember(emptyFiles, path, () => new SourceFile(path, ''));
}
