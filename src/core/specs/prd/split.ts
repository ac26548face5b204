/** A PRD that is split into a folder of files with an index, read as one document. */

import { countLeading } from '../../collections';
import { blocksOf } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { lazy } from '../../memoize';
import type { TextEdit } from '../../text/edit';
import type { Location, Position, Range, Span } from '../../text/position';
import { SourceFile } from '../../text/sourceFile';

interface Part {
  readonly file: SourceFile;
  /** The index of its first line in the whole. */
  readonly firstLine: number;
  readonly lines: readonly string[];
}

/**
 * The index followed by its parts. It has the path of the index, and its ranges are those of the
 * joined text. `locate` and `editsIn` lead back to the files.
 */
export class SplitPrd extends SourceFile {
  readonly #parts: () => readonly Part[];

  constructor(
    readonly index: SourceFile,
    readonly parts: readonly SourceFile[],
  ) {
    const joined = lazy(() => join(index, parts));
    super(index.path, () =>
      joined()
        .flatMap(({ lines }) => lines)
        .join('\n'),
    );
    this.#parts = joined;
  }

  override locate(span: Span): Location {
    return this.#toPart(this.rangeOf(span));
  }

  /** The edits as they apply to one file. Undefined if any of them reaches beyond it. */
  editsIn(path: string, edits: readonly TextEdit[]): TextEdit[] | undefined {
    const isWithin = edits.every(
      ({ range: { start, end }, newText }) =>
        [start, end].every(({ line }) => this.#partAt(line).file.path === path) &&
        // A new heading would have its level in the whole, not in the part.
        !/^#/m.test(newText),
    );
    if (!isWithin) return undefined;
    const { lineEnding } = this.#partAt(edits[0]?.range.start.line ?? 0).file;
    return edits.map(({ range, newText }) => ({
      range: this.#toPart(range).range,
      newText: newText.replace(/\r?\n/g, lineEnding),
    }));
  }

  #partAt(line: number): Part {
    const parts = this.#parts();
    return parts[countLeading(parts, ({ firstLine }) => firstLine <= line) - 1] as Part;
  }

  /** A range that runs on into the next part is cut at the end of its own. */
  #toPart({ start, end }: Range): Location {
    const { file, firstLine, lines } = this.#partAt(start.line);
    const inPart = ({ line, character }: Position): Position => {
      const index = line - firstLine;
      if (index >= file.lines().length) return file.positionAt(file.text.length);
      const added = Math.max(0, (lines[index]?.length ?? 0) - file.line(index).text.length);
      return { line: index, character: Math.max(0, character - added) };
    };
    return { path: file.path, range: { start: inPart(start), end: inPart(end) } };
  }
}

/** The files that a PRD is saved in. */
export function filesOf(prd: SourceFile): readonly SourceFile[] {
  return prd instanceof SplitPrd ? [prd.index, ...prd.parts] : [prd];
}

function join(index: SourceFile, parts: readonly SourceFile[]): Part[] {
  let next = 0;
  return [index, ...parts].map((file) => {
    const lines = [...(file === index ? file.text.split('\n') : linesAsSection(file)), ''];
    const part = { file, firstLine: next, lines };
    next += lines.length;
    return part;
  });
}

/** The lines of a part without its front matter, and one level down if it has a title of its own. */
function linesAsSection(file: SourceFile): string[] {
  const { end } = frontMatterOf(file);
  const headings = blocksOf(file).filter(({ kind }) => kind === 'heading');
  const toLower = new Set(
    headings[0]?.depth === 1 ? headings.map(({ start }) => file.lineAt(start).index) : [],
  );
  return file.lines().map(({ index, start, text }) => {
    if (start < end) return '';
    if (toLower.has(index)) return text.replace(/^ {0,3}#{1,5}(?!#)/, '$&#');
    return toLower.has(index - 1) && /^=+ *$/.test(text) ? text.replaceAll('=', '-') : text;
  });
}
