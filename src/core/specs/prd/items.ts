/** An item of a PRD, and how its parts are read from the text around its id. */

import { takeUntil } from '../../collections';
import { isProse, type Block } from '../../markdown/blocks';
import { withoutLeadingMarks } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { find, subPassage, trimmed, type Passage } from '../../markdown/prose';
import type { Section } from '../../markdown/sections';
import type { Span } from '../../text/position';
import { ALL_IDS } from './idPlaces';
import type { PrdId } from './ids';

/** A requirement, criterion, risk, question or scenario. `start` and `end` span only its id. */
export interface Item extends PrdId {
  readonly form: 'heading' | 'line' | 'row';
  readonly block: Block;
  /** The span of the whole item, nested items included. */
  readonly extent: Span;
  readonly title: string;
  /** The item's text. Undefined for a heading with nothing below it. */
  readonly statement: Passage | undefined;
  readonly priority: string | undefined;
  /** Set when the item only holds the place of one that is gone. A struck one is `withdrawn`. */
  readonly stub: 'deprecated' | 'removed' | 'withdrawn' | undefined;
}

const TAGS = String.raw`[([][^()[\]]{0,200}\b(?:P\d|ubiquitous|driven|feature|behaviou?r|complex)\b[^()[\]]{0,200}[)\]]`;
const TAGS_ALONE = new RegExp(TAGS);
const AFTER_ID = new RegExp(
  String.raw`^(?:[*_\`)\s]|\\?\]|(?<!\s)~)*(?:${TAGS}[*_\s]{0,20})?(?:(?<separator>[:：.—–-]+[*_]*)\s*)?`,
);
const FOLLOWS_STATEMENT = /^[*_]*(?:acceptance criteria|rationale)/i;
const STUB = /\[(deprecated|removed)\b[^[\]]*\]/i;
const LABEL_LINES =
  /^(?:[*_]*(?:id|priority|type|pattern|status|owner|source|tags?|rationale|why)\b[^:\n]{0,20}:.*(?:\n\s*|$))*(?:[*_]+(?:statement|requirement|description)[*_:]+\s*)?/i;

const GONE =
  'deferred|removed|dropped|deprecated|superseded|replaced|obsolete|cancell?ed|withdrawn|retired|descoped|moved|merged|reserved|out of scope';
const STRUCK_ID = /^[^\p{L}]{0,40}~~/u;
/** A strike that no new wording follows, only a remark such as "Deferred". */
const STRUCK_TEXT = new RegExp(String.raw`^[*_\s]{0,9}~~[^~]+~~[^\p{L}]*(?:$|${GONE})`, 'iu');
/** "(Removed)" or "Deferred to v2", but not "Removed items shall…". */
const ONLY_A_REMARK = new RegExp(
  String.raw`^[^\p{L}]{0,9}(?:${GONE})[*_]{0,2}(?:$|[.:)\]]| [(—–-]| (?:in|into|to|by) )`,
  'iu',
);
const TITLE_ALONE = /^\*\*[^*]{1,120}(?<![.。])\*\*[^*]{0,30}$/;

/** A heading and its blocks, without a closing rule. */
export function extentOf({ heading, blocks }: Pick<Section, 'heading' | 'blocks'>): Span {
  const last = blocks.findLast(({ kind }) => kind !== 'rule') ?? heading;
  return { start: heading.start, end: last.end };
}

/** The first text among the blocks under a heading, after labels such as "Priority:". */
export function statementIn(blocks: readonly Block[]): Passage | undefined {
  return proseBeforeHeadings(blocks)
    .map((block) =>
      subPassage(block, { start: find(block, LABEL_LINES)?.end ?? block.start, end: block.end }),
    )
    .find(({ text }) => text !== '');
}

export function proseBeforeHeadings(blocks: readonly Block[]): Block[] {
  return takeUntil(blocks, ({ kind }) => kind === 'heading').filter(isProse);
}

/** The words of a heading, without its tags and markers. */
export function titleIn(text: string): string {
  return plainText(
    text
      .replace(TAGS_ALONE, '')
      .replace(STUB, '')
      .replace(/(?<![*_~\s])[*_~\s]+$/, ''),
  );
}

export function longest(cells: readonly Passage[]): Passage | undefined {
  return cells.toSorted((a, b) => b.text.length - a.text.length)[0];
}

/** The end of an item, including its nested list and, for a paragraph FR, the criteria below. */
export function nestedEnd(blocks: readonly Block[], index: number): number {
  const { depth = 0, text = '' } = blocks[index] ?? {};
  // Below "**FR-01: Sign in**" comes its statement.
  const isTitle = depth === 0 && TITLE_ALONE.test(text);
  const belongs = (block: Block | undefined, position: number): boolean =>
    block !== undefined &&
    ((block.kind !== 'heading' && block.depth > depth) ||
      (depth === 0 && FOLLOWS_STATEMENT.test(block.text)) ||
      (isTitle && position === index + 1 && isProse(block) && !ALL_IDS.leading.test(block.text)));
  let last = index;
  while (belongs(blocks[last + 1], last + 1)) last++;
  return blocks[last]?.end ?? 0;
}

export function textAfter(passage: Passage, id: Span): Passage {
  const rest = subPassage(passage, { start: id.end, end: passage.end });
  return trimmed(
    subPassage(rest, { start: find(rest, AFTER_ID)?.end ?? rest.start, end: rest.end }),
  );
}

export function priorityIn(text: string): string | undefined {
  return /(?<![\w-])P\d(?![\w-])/.exec(text)?.[0];
}

/** `text` is the item's first line or row, and `wording` what follows its id. */
export function stubIn(text: string, wording: string): Item['stub'] {
  const marker = STUB.exec(text)?.[1]?.toLowerCase() as Item['stub'];
  const isWithdrawn =
    STRUCK_ID.test(withoutLeadingMarks(text)) || isStruck(wording) || ONLY_A_REMARK.test(wording);
  return marker ?? (isWithdrawn ? 'withdrawn' : undefined);
}

export function isStruck(text: string): boolean {
  return STRUCK_TEXT.test(text);
}
