import { countLeading, takeUntil } from '../collections';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { blocksOf } from './blocks';
import { plainText } from './plainText';

/** The plain text of the block quotes that follow a passage. Empty if there are none. */
export function quotationUnder(file: SourceFile, { start, end }: Span): string {
  const ownDepth = quoteDepth(file, start);
  const blocks = blocksOf(file);
  const following = blocks.slice(countLeading(blocks, (block) => block.start < end));
  const quoted = takeUntil(following, (block) => quoteDepth(file, block.start) <= ownDepth);
  return plainText(quoted.map(({ text }) => text.replace(/^[ >]+/gm, '')).join(' '));
}

function quoteDepth(file: SourceFile, offset: number): number {
  return (/^[\s>]*/.exec(file.lineAt(offset).text)?.[0] ?? '').split('>').length - 1;
}
