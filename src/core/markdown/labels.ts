/**
 * Reads "key: value" lines, in two ways. `labelsIn` and `parseLabel` list whatever labels are
 * there, without markup. `labelValue` and `labelValues` search for a known key, and keep the
 * value's markup and position.
 */

import type { Span } from '../text/position';
import { isProse, type Block } from './blocks';
import { withoutEmoji, withoutLeadingMarks } from './marks';
import { plainText } from './plainText';
import { find, findAll, subPassage, trimmed, type Passage } from './prose';
import { cellsOf } from './tables';

export interface Label {
  /** The text before the first colon. */
  readonly key: string;
  readonly value: string;
  /** The whole line, without markup or leading marks. */
  readonly text: string;
}

export interface LabelOptions {
  /** Only a line that begins in bold is a label. */
  readonly boldOnly?: boolean;
  /** A colon further into the line belongs to a sentence. Default: no limit. */
  readonly maxKeyLength?: number;
  /** The markup to remove. Default: all. */
  readonly strip?: 'all' | 'asterisks';
  /** Also reads a table row as a label, with its first cell as the key. */
  readonly tableRows?: boolean;
}

const COLON = /[:：]/;

/** The labels in running text, in document order. Each has the span of its line. */
export function labelsIn(blocks: readonly Block[], options: LabelOptions = {}): (Label & Span)[] {
  return blocks
    .flatMap((block) => linesOf(block, options))
    .flatMap(({ start, end, text }) => {
      const label = parseLabel(text, options);
      return label ? { ...label, start, end } : [];
    });
}

export function parseLabel(
  line: string,
  { boldOnly = false, maxKeyLength = Infinity, strip = 'all' }: LabelOptions = {},
): Label | undefined {
  const words = withoutLeadingMarks(line.trimStart());
  if (boldOnly && !/^(?:\*\*|__)/.test(words)) return undefined;
  const bare = strip === 'all' ? plainText(words) : words.replaceAll('*', '').trim();
  const text = withoutLeadingMarks(bare);
  const colon = text.search(COLON);
  if (colon < 1 || colon > maxKeyLength) return undefined;
  const value = text.slice(colon + 1).trim();
  return {
    key: withoutEmoji(text.slice(0, colon)),
    value: withoutLeadingMarks(value) || value,
    text,
  };
}

/** The value after the first match of `key`, which includes its colon. `until` ends the value. */
export function labelValue(passage: Passage, key: RegExp, until?: RegExp): Passage | undefined {
  const match = find(passage, key);
  return match && valueFrom(passage, match.end, until);
}

/** The rest of the line after each match of `key`, which is global and includes its colon. */
export function labelValues(lines: readonly Passage[], key: RegExp): Passage[] {
  return lines.flatMap((line) => findAll(line, key).map(({ end }) => valueFrom(line, end)));
}

function valueFrom(passage: Passage, start: number, until?: RegExp): Passage {
  const rest = subPassage(passage, { start, end: passage.end });
  const end = (until && find(rest, until)?.start) ?? rest.end;
  return trimmed(subPassage(rest, { start, end }));
}

function linesOf(block: Block, { tableRows = false }: LabelOptions): Passage[] {
  if (block.kind === 'row' && tableRows) {
    const cells = cellsOf(block).map(({ text }) => text);
    return [{ start: block.start, end: block.end, text: cells.join(': ') }];
  }
  if (!isProse(block) || !COLON.test(block.text)) return [];
  return findAll(block, /.+/g).map((line) => subPassage(block, line));
}
