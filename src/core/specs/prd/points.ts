/** The list items, rows and paragraphs of a PRD, sorted by what their headings say they are about. */

import { countLeading, groupBy } from '../../collections';
import { isProse, type Block } from '../../markdown/blocks';
import { afterMarks } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import {
  CODE,
  find,
  findAll,
  proseOf,
  subPassage,
  trimmed,
  type Passage,
} from '../../markdown/prose';
import type { Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { isFootnoteBlock } from './footnotes';
import type { Prd } from './prd';
import { regionAt } from './regions';
import { rulesOut, type Topic } from './subjects';

export interface Point extends Span {
  readonly block: Block;
  readonly topic: Topic;
  /** The innermost section that gave the topic. */
  readonly section: Section | undefined;
  /** The words after any box and id, with code, quotations and struck text hidden. */
  readonly words: Passage;
  readonly hasId: boolean;
  /** The blocks that are nested under it. */
  readonly details: readonly Block[];
}

const QUOTED_OR_STRUCK =
  /"[^"\n]{0,300}"|“[^“”\n]{0,300}”|„[^„“"\n]{0,300}[“"]|(?<!\w)'[^'\n]{0,80}'(?!\w)|「[^「」\n]{0,300}」|~~[^~]+~~/g;
const LEADING_ID =
  /^[|\s]{0,20}(?:[A-Z]{1,5}(?:-[A-Z]{1,12})?-?\d[\w.-]{0,12}|\d{1,3}(?:\.\d{1,3})*[.:](?= ))[\s:：|—–-]{1,20}/;
const ENDS_IN_COLON = /[:：][*_ ]{0,3}$/;
const BEFORE_OWN_LINE = /\n(?= {0,9}(?:[*_]{0,2}[\p{Lu}\d][^\n:[]{0,40}:|\d+\.\d))/gu;

/** Prose in which quotations and struck text are hidden like code: the PRD only cites them. */
export function ownWords(passage: Passage): Passage {
  const prose = proseOf(passage);
  return {
    ...prose,
    text: prose.text.replace(QUOTED_OR_STRUCK, ({ length }) => CODE.repeat(length)),
  };
}

/** The items that a label above them, and not a heading, puts out of scope. */
export const ruledOutIn = memoize(
  ({ blocks }: Prd): ReadonlySet<Block> =>
    new Set(
      blocks.flatMap((block, index) =>
        ENDS_IN_COLON.test(block.text) && rulesOut(plainText(block.text))
          ? nestedUnder(blocks, index)
          : [],
      ),
    ),
);

/** In document order. */
export const pointsOf = memoize((prd: Prd): Point[] =>
  prd.blocks.flatMap((block, index) => {
    if ((!isProse(block) && block.kind !== 'row') || isFootnoteBlock(block)) return [];
    return linesOf(block).flatMap((line, position, lines) => {
      const region = regionAt(prd.file, line.start);
      if (region && line.end <= region.section.heading.end) return [];
      const { section, topic: headed = 'background' } = region?.about ?? {};
      const topic = ruledOutIn(prd).has(block) ? 'deferred' : headed;
      const prose = ownWords(afterMarks(line));
      const id = find(prose, LEADING_ID);
      const words = trimmed(subPassage(prose, { start: id?.end ?? prose.start, end: prose.end }));
      const details = position === lines.length - 1 ? nestedUnder(prd.blocks, index) : [];
      const { start, end } = line;
      return { start, end, block, topic, section, words, hasId: id !== undefined, details };
    });
  }),
);

/** A line that begins with an id or a label stands alone. Any other continues the one before it. */
export function linesOf(block: Block): Passage[] {
  const starts = [block.start, ...findAll(block, BEFORE_OWN_LINE).map(({ end }) => end)];
  return starts.map((start, index) =>
    subPassage(block, { start, end: starts[index + 1] ?? block.end }),
  );
}

export function pointAt(prd: Prd, span: Span): Point | undefined {
  const points = pointsOf(prd);
  const point = points[countLeading(points, ({ start }) => start <= span.start) - 1];
  return point && encloses(point, span) ? point : undefined;
}

const byTopic = memoize((prd: Prd) => groupBy(pointsOf(prd), ({ topic }) => topic));

export function pointsAbout(prd: Prd, topic: Topic): readonly Point[] {
  return byTopic(prd).get(topic) ?? [];
}

/** Whether the PRD commits to it, so that a gap there leaves a builder or a tester guessing. */
export function isCommitment({ topic }: Point): boolean {
  return topic === 'requirements' || topic === 'metrics';
}

/** A paragraph that ends in a colon owns the list after it. */
function nestedUnder(blocks: readonly Block[], index: number): Block[] {
  const owner = blocks[index];
  if (!owner || (owner.kind !== 'item' && !ENDS_IN_COLON.test(owner.text))) return [];
  const isNested = (block: Block | undefined): boolean =>
    block !== undefined &&
    block.kind !== 'heading' &&
    (block.depth > owner.depth || (block.depth === owner.depth && block.kind === 'code'));
  let end = index + 1;
  while (isNested(blocks[end])) end++;
  return blocks.slice(index + 1, end);
}
