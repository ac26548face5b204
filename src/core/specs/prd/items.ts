import { groupBy, takeUntil } from '../../collections';
import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { LEADING_MARKS } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { find, findAll, subPassage, trimmed, type Passage } from '../../markdown/prose';
import { sectionsOf, type Section } from '../../markdown/sections';
import { cellsOf, cellUnder, tablesIn } from '../../markdown/tables';
import { encloses, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { MAY_HOLD_ID, parseId, PRD_ID, type ItemKind, type PrdId } from './ids';
import type { PrdSection } from './outline';
import { matchesGlob } from './patterns';
import type { Role, Template } from './templates';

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
  /** Set when the item is only a placeholder for a deprecated or removed one. */
  readonly stub: 'deprecated' | 'removed' | undefined;
}

const LEADING_ID = new RegExp(String.raw`^${LEADING_MARKS}([*_\`]*)(${PRD_ID})`, 'd');
/** On a later line of a paragraph an id may just have wrapped there, so it needs a colon or bold. */
const LINE_LEADING_ID = new RegExp(
  String.raw`(?:^|(?<=\n)(?= *(?:\*\*${PRD_ID}|${PRD_ID}:))) *${LEADING_MARKS}([*_\`]*)(${PRD_ID})`,
  'dg',
);
const TAGS = String.raw`[([][^()[\]]{0,200}\b(?:P\d|ubiquitous|driven|feature|behaviou?r|complex)\b[^()[\]]{0,200}[)\]]`;
const TAGS_ALONE = new RegExp(TAGS);
const AFTER_ID = new RegExp(
  String.raw`^[*_\`\s]*(?:${TAGS}[*_\s]{0,20})?(?:(?<separator>[:.—–-]+[*_]*)\s*)?`,
);
const FOLLOWS_STATEMENT = /^[*_]*(?:acceptance criteria|rationale)/i;
const INLINE_REQUIREMENT = /^\*\*FR-?\d/;
const STUB = /\[(deprecated|removed)\b[^[\]]*\]/i;
const LABEL_LINES =
  /^(?:[*_]*(?:id|priority|type|pattern|status|owner|source|tags?|rationale|why)\b[^:\n]{0,20}:.*(?:\n\s*|$))*(?:[*_]+(?:statement|requirement|description)[*_:]+\s*)?/i;

const ROLE_BY_KIND: Readonly<Record<ItemKind, Role | undefined>> = {
  FR: 'requirements',
  NFR: 'qualities',
  R: 'risks',
  OQ: 'questions',
  TS: 'scenarios',
  AC: undefined,
};

/** Every definition, in document order. An id is a definition only at the start of a heading, line or row. */
export function readItems(
  file: SourceFile,
  template: Template,
  sections: readonly PrdSection[],
): Item[] {
  const blocks = blocksOf(file);
  const candidates = [
    ...sectionsOf(file).flatMap((section) => headingItem(section, template) ?? []),
    ...blocks.flatMap((block, index) => lineItems(block, blocks, index)),
    ...tablesIn(blocks).flatMap((table) =>
      table.rows
        .filter(({ text }) => MAY_HOLD_ID.test(text))
        .flatMap(
          (row) =>
            rowItem(
              row,
              cellUnder(
                table,
                row,
                /^(?:requirement|statement|description|given|criteri|risk|question|scenario)/i,
              ),
            ) ?? [],
        ),
    ),
  ].sort((a, b) => a.start - b.start);

  const sectionOf = (item: Item): PrdSection | undefined =>
    sections.find((section) => encloses(section, item));
  const inOwnSection = candidates.filter((item) => {
    const ownSection = sections.find(
      ({ entry }) => entry?.role !== undefined && entry.role === ROLE_BY_KIND[item.kind],
    );
    return item.form === 'heading' || !ownSection || encloses(ownSection, item);
  });
  // A summary or traceability table repeats ids. Only a repeat in the same place and form is a duplicate.
  const repeats = groupBy(inOwnSection, ({ key }) => key);
  return inOwnSection.filter((item) => {
    const group = repeats.get(item.key) ?? [];
    if (group.length === 1) return true;
    const original = group.find(({ form }) => form === 'heading') ?? group[0] ?? item;
    return item.form === original.form && sectionOf(item) === sectionOf(original);
  });
}

function headingItem(
  { heading, title, blocks: below }: Section,
  { stories }: Template,
): Item | undefined {
  const isStory = stories?.areRequirements === true && matchesGlob(stories.heading, title);
  const id = isStory ? storyId(heading) : leadingId(heading);
  if (!id) return undefined;

  // An FR that is written as a paragraph ends the one before it, as a heading would.
  const blocks = takeUntil(
    below,
    ({ kind, text }, index) => index > 0 && kind === 'paragraph' && INLINE_REQUIREMENT.test(text),
  );
  const own = takeUntil(blocks, ({ kind }) => kind === 'heading').filter(isProse);
  const paragraphs = own.map((block) =>
    subPassage(block, { start: find(block, LABEL_LINES)?.end ?? block.start, end: block.end }),
  );
  const labels = own.map(({ text }) => /priority\W{0,6}P\d/i.exec(text)?.[0] ?? '');
  const rest = textAfter(heading, id).text;
  return createItem(id, {
    form: 'heading',
    block: heading,
    extent: {
      start: heading.start,
      end: (blocks.findLast(({ kind }) => kind !== 'rule') ?? heading).end,
    },
    title: plainText(
      rest
        .replace(TAGS_ALONE, '')
        .replace(STUB, '')
        .replace(/(?<![*_~\s])[*_~\s]+$/, ''),
    ),
    statement: paragraphs.find(({ text }) => text !== ''),
    priority: priorityIn([heading.text, ...labels].join(' ')),
    stub: stubIn(heading.text),
  });
}

function lineItems(block: Block, blocks: readonly Block[], index: number): Item[] {
  if ((block.kind !== 'item' && block.kind !== 'paragraph') || !MAY_HOLD_ID.test(block.text))
    return [];
  const hits = findAll(block, LINE_LEADING_ID);
  return hits.flatMap(({ start, match }, position) => {
    const id = idOfMatch(match, block);
    const next = hits[position + 1];
    const line = subPassage(block, { start, end: next?.start ?? block.end });
    const statement = textAfter(line, id);
    const separator = block.text.slice(id.end - block.start, statement.start - block.start);
    // "FR-01 depends on…" is a sentence about an item, not its definition.
    if (!match[1]?.includes('**') && !/[:—–([-]/.test(separator)) return [];
    const end = next ? line.end : nestedEnd(blocks, index);
    return createItem(id, {
      form: 'line',
      block,
      extent: { start, end },
      title: '',
      statement,
      priority: priorityIn(line.text),
      stub: stubIn(line.text),
    });
  });
}

function rowItem(row: Block, statement: Passage | undefined): Item | undefined {
  const [first, second] = cellsOf(row);
  const id = first && leadingId(first);
  if (!first || !id || /^\s*(?:[,/&]|\.\.|and\b)/.test(first.text.slice(id.end - first.start)))
    return undefined;
  const own = textAfter(first, id);
  return createItem(id, {
    form: 'row',
    block: row,
    extent: { start: row.start, end: row.end },
    title: '',
    statement: statement && statement !== first ? statement : own.text === '' ? second : own,
    priority: priorityIn(row.text),
    stub: stubIn(row.text),
  });
}

/** The end of an item, including its nested list and, for a paragraph FR, the criteria below. */
function nestedEnd(blocks: readonly Block[], index: number): number {
  const depth = blocks[index]?.depth ?? 0;
  const belongs = (block: Block | undefined): boolean =>
    block !== undefined &&
    ((block.kind !== 'heading' && block.depth > depth) ||
      (depth === 0 && FOLLOWS_STATEMENT.test(block.text)));
  let last = index;
  while (belongs(blocks[last + 1])) last++;
  return blocks[last]?.end ?? 0;
}

/** Several times faster than a spread, which matters in a PRD of hundreds of items. */
function createItem(id: PrdId, rest: Omit<Item, keyof PrdId>): Item {
  return Object.assign(id, rest);
}

function leadingId(passage: Passage): PrdId | undefined {
  const match = LEADING_ID.exec(passage.text);
  return match ? idOfMatch(match, passage) : undefined;
}

function idOfMatch(match: RegExpExecArray, { start }: Span): PrdId {
  const [from, to] = match.indices?.[2] ?? [0, 0];
  return parseId(match[2] ?? '', { start: start + from, end: start + to });
}

function storyId(heading: Block): PrdId | undefined {
  const hit = find(heading, /\p{L}[^\d]{0,80}\d+(?:\.\d+)*[a-z]?/u);
  return hit && parseId(hit.match[0], hit);
}

function textAfter(passage: Passage, id: Span): Passage {
  const rest = subPassage(passage, { start: id.end, end: passage.end });
  return trimmed(
    subPassage(rest, { start: find(rest, AFTER_ID)?.end ?? rest.start, end: rest.end }),
  );
}

export function priorityIn(text: string): string | undefined {
  return /(?<![\w-])P\d(?![\w-])/.exec(text)?.[0];
}

function stubIn(text: string): Item['stub'] {
  return STUB.exec(text)?.[1]?.toLowerCase() as Item['stub'];
}
