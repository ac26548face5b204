import { isProse, type Block } from '../../../markdown/blocks';
import { sentencesOf, type Passage } from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { Item } from '../../../specs/prd/items';
import type { PrdSection } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { encloses } from '../../../text/position';

/** The unit that edits are counted in: a sentence, a heading, a table row or a block of code. */
export interface Sentence extends Passage {
  /** The text to compare, without the padding of table cells. */
  readonly content: string;
  readonly block: Block;
  readonly section: PrdSection | undefined;
  /** The innermost item that contains the sentence. */
  readonly item: Item | undefined;
  /** From 1, within the item or else the section. 0 for a heading. */
  readonly paragraph: number;
  /** From 1, within the paragraph. */
  readonly index: number;
  /** From 1, within the item or else the section. */
  readonly runningIndex: number;
  readonly isOnlySentence: boolean;
}

export const sentencesIn = memoize((prd: Prd): readonly Sentence[] => {
  const counts = new Map<
    Item | PrdSection | undefined,
    { paragraphs: number; sentences: number }
  >();
  return prd.blocks
    .filter(({ kind }) => kind !== 'rule')
    .flatMap((block) => {
      const section = prd.sectionAt(block);
      const item = prd.items.findLast(
        ({ extent, block: own }) => own === block || encloses(extent, block),
      );
      const passages = isProse(block)
        ? sentencesOf(block)
        : [{ ...block, text: readable(prd.file).slice(block) }];

      const before = counts.get(item ?? section) ?? { paragraphs: 0, sentences: 0 };
      const isCounted = block.kind !== 'heading' && block.kind !== 'header';
      if (isCounted)
        counts.set(item ?? section, {
          paragraphs: before.paragraphs + 1,
          sentences: before.sentences + passages.length,
        });
      return passages.map(({ start, end, text }, index) => ({
        start,
        end,
        text,
        content:
          block.kind === 'row' || block.kind === 'header'
            ? cellsOf(block)
                .map((cell) => cell.text)
                .join(' | ')
            : text,
        block,
        section,
        item,
        paragraph: isCounted ? before.paragraphs + 1 : 0,
        index: index + 1,
        runningIndex: before.sentences + index + 1,
        isOnlySentence: passages.length === 1,
      }));
    });
});
