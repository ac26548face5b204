import { takeUntil } from '../../collections';
import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { afterMarks, LEADING_MARKS } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { find, findAll, subPassage, trimmed, type Passage } from '../../markdown/prose';
import { sectionsOf, type Section } from '../../markdown/sections';
import { cellsOf, cellUnder, tablesIn, type Table } from '../../markdown/tables';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { OWN_ID, parseId, PRD_ID, type PrdId } from './ids';
import { regionAt, statesRequirements } from './regions';
import { isStoryHeading, type Template } from './templates';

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
  /** Set when the item is only a placeholder for a deprecated or removed one, or is struck through. */
  readonly stub: 'deprecated' | 'removed' | 'struck' | undefined;
}

/** An item at a place that could define it. `definitions.ts` decides which ones do. */
export interface Candidate {
  readonly item: Item;
  /** The id is not at the start, or has no mark after it, so it may well be a reference. */
  readonly isWeak: boolean;
}

/** Emphasis, a strike or a bracket, but not the bracket of a link. */
const OPENING = String.raw`(?:[*_\`~(]|\\?\[(?![^\]]{0,200}\]\())*`;

function patternsFor(id: string): Record<'leading' | 'lineLeading' | 'bracketed', RegExp> {
  return {
    leading: new RegExp(
      String.raw`^${LEADING_MARKS}(${OPENING})(?:\d{1,3}(?:\.\d{1,3}){0,4}[.)]? [*_]{0,2})?(${id})`,
      'd',
    ),
    // On a later line of a paragraph an id may just have wrapped there, so it needs a colon or bold.
    lineLeading: new RegExp(
      String.raw`(?:^|(?<=\n)(?=[ >]*${LEADING_MARKS}~{0,2}(?:\*\*(?:${id})|(?:${id})[:：])))[ >]*${LEADING_MARKS}(${OPENING})(${id})`,
      'dg',
    ),
    bracketed: new RegExp(
      String.raw`([([（]|^(?:Requirement|Feature|Story|ID:) )(${id})(?=[)）:：]|\](?!\()|$| [—–-] )`,
      'd',
    ),
  };
}
type IdPatterns = ReturnType<typeof patternsFor>;

const KNOWN_IDS = patternsFor(PRD_ID);
const ALL_IDS = patternsFor(`${PRD_ID}|${OWN_ID}`);
const TAGS = String.raw`[([][^()[\]]{0,200}\b(?:P\d|ubiquitous|driven|feature|behaviou?r|complex)\b[^()[\]]{0,200}[)\]]`;
const TAGS_ALONE = new RegExp(TAGS);
const AFTER_ID = new RegExp(
  String.raw`^(?:[*_\`)\s]|\\?\]|(?<!\s)~)*(?:${TAGS}[*_\s]{0,20})?(?:(?<separator>[:：.—–-]+[*_]*)\s*)?`,
);
const FOLLOWS_STATEMENT = /^[*_]*(?:acceptance criteria|rationale)/i;
const INLINE_REQUIREMENT = /^\*\*FR-?\d/;
const STUB = /\[(deprecated|removed)\b[^[\]]*\]/i;
const LABEL_LINES =
  /^(?:[*_]*(?:id|priority|type|pattern|status|owner|source|tags?|rationale|why)\b[^:\n]{0,20}:.*(?:\n\s*|$))*(?:[*_]+(?:statement|requirement|description)[*_:]+\s*)?/i;

const STRUCK_ID = /^[^\p{L}]{0,40}~~/u;
/** A strike that no new wording follows, only a remark such as "Deferred". */
const STRUCK_TEXT =
  /^[*_\s]{0,9}~~[^~]+~~[^\p{L}]*(?:$|(?:defer|remov|drop|deprecat|supersed|replac|obsolete|cancel|withdrawn|descoped|moved|merged|out of scope)\p{L}*)/iu;
const TITLE_ALONE = /^\*\*[^*]{1,120}(?<![.。])\*\*[^*]{0,30}$/;
const STATEMENT_COLUMN =
  /^(?:requirement(?! (?:id|no|#))|statement|description|given|criteri|risk|question|scenario)/i;

/** Every place that could define an item, in document order. */
export function findCandidates(file: SourceFile, template: Template): Candidate[] {
  const blocks = blocksOf(file);
  const patternsAt = ({ start, text }: Passage): IdPatterns | undefined => {
    if (!/[A-Z][-_. ]?\d|[RC]-[A-Z]/.test(text)) return undefined;
    return statesRequirements(regionAt(file, start)) ? ALL_IDS : KNOWN_IDS;
  };
  return [
    ...sectionsOf(file).flatMap(
      (section) => headingItem(section, template, patternsAt(section.heading)) ?? [],
    ),
    ...blocks.flatMap((block, index) => {
      const patterns = isProse(block) && patternsAt(block);
      return patterns ? lineItems(block, blocks, index, patterns) : [];
    }),
    ...tablesIn(blocks).flatMap((table) =>
      table.rows.flatMap((row) => {
        const patterns = patternsAt(row);
        return (patterns && rowItem(table, row, patterns)) ?? [];
      }),
    ),
  ].sort((a, b) => a.item.start - b.item.start);
}

function headingItem(
  section: Section,
  template: Template,
  patterns: IdPatterns | undefined,
): Candidate | undefined {
  const { heading, title, blocks: below } = section;
  const isStory =
    template.stories?.areRequirements === true &&
    isStoryHeading(template, title.replaceAll('~~', ''));
  const leading = isStory ? storyId(heading) : patterns && idAt(heading, patterns.leading);
  const id = leading ?? (patterns === ALL_IDS ? idAt(heading, patterns.bracketed) : undefined);
  if (!id) return undefined;

  // An FR that is written as a paragraph ends the one before it, as a heading would.
  const blocks = takeUntil(
    below,
    ({ kind, text }, index) => index > 0 && kind === 'paragraph' && INLINE_REQUIREMENT.test(text),
  );
  const labels = proseBeforeHeadings(blocks).map(
    ({ text }) => /priority\W{0,6}P\d/i.exec(text)?.[0] ?? '',
  );
  const rest = textAfter(heading, id).text;
  const item = createItem(id, {
    form: 'heading',
    block: heading,
    extent: extentOf({ heading, blocks }),
    title: plainText(
      (rest === '' && !leading ? heading.text.slice(0, id.start - heading.start - 1) : rest)
        .replace(TAGS_ALONE, '')
        .replace(STUB, '')
        .replace(/(?<![*_~\s])[*_~\s]+$/, ''),
    ),
    statement: statementIn(blocks),
    priority: priorityIn([heading.text, ...labels].join(' ')),
    stub: stubIn(heading.text, rest),
  });
  return { item, isWeak: !leading };
}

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

function proseBeforeHeadings(blocks: readonly Block[]): Block[] {
  return takeUntil(blocks, ({ kind }) => kind === 'heading').filter(isProse);
}

function lineItems(
  block: Block,
  blocks: readonly Block[],
  index: number,
  patterns: IdPatterns,
): Candidate[] {
  const candidate = (id: PrdId, extent: Span, statement: Passage, isWeak: boolean): Candidate => {
    const { text } = subPassage(block, extent);
    const [priority, stub] = [priorityIn(text), stubIn(text, statement.text)];
    const item = createItem(id, {
      form: 'line',
      block,
      extent,
      title: '',
      statement,
      priority,
      stub,
    });
    return { item, isWeak };
  };
  const hits = findAll(block, patterns.lineLeading);
  if (hits.length === 0) {
    const id = patterns === ALL_IDS && idAt(block, patterns.bracketed);
    return id
      ? [candidate(id, { start: block.start, end: nestedEnd(blocks, index) }, block, true)]
      : [];
  }
  return hits.flatMap(({ start, match }, position) => {
    const id = idOfMatch(match, block);
    const next = hits[position + 1];
    const line = subPassage(block, { start, end: next?.start ?? block.end });
    const statement = textAfter(line, id);
    const separator = block.text.slice(id.end - block.start, statement.start - block.start);
    const isMarked = match[1]?.includes('**') === true || /[:：—–([\]-]/.test(separator);
    // "FR-01 depends on…" is a sentence about an item, not its definition.
    if (!isMarked && (patterns !== ALL_IDS || /^[a-z,/&'’]/.test(statement.text))) return [];
    const end = next ? line.end : nestedEnd(blocks, index);
    return candidate(id, { start, end }, statement, !isMarked);
  });
}

/** The id is in the first cell, or else in a column that is named for ids. */
function rowItem(table: Table, row: Block, patterns: IdPatterns): Candidate | undefined {
  const cells = cellsOf(row);
  const cell = [cells[0], cellUnder(table, row, /^(?:req\w*\.? )?id$/i)].find(
    (each) => each && patterns.leading.test(each.text),
  );
  const id = cell && idAt(cell, patterns.leading);
  if (!cell || !id || /^\s*(?:[,/&]|\.\.|and\b)/.test(cell.text.slice(id.end - cell.start)))
    return undefined;
  const own = textAfter(cell, id);
  const named = cellUnder(table, row, STATEMENT_COLUMN);
  const statement =
    named && named !== cell
      ? named
      : own.text === ''
        ? longest(cells.filter((each) => each !== cell))
        : own;
  const item = createItem(id, {
    form: 'row',
    block: row,
    extent: { start: row.start, end: row.end },
    title: '',
    statement,
    priority: priorityIn(row.text),
    stub: stubIn(row.text, statement?.text ?? ''),
  });
  return { item, isWeak: false };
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

/** Several times faster than a spread, which matters in a PRD of hundreds of items. */
function createItem(id: PrdId, rest: Omit<Item, keyof PrdId>): Item {
  return Object.assign(id, rest);
}

function idAt(passage: Passage, pattern: RegExp): PrdId | undefined {
  const match = pattern.exec(passage.text);
  return match ? idOfMatch(match, passage) : undefined;
}

function idOfMatch(match: RegExpExecArray, { start }: Span): PrdId {
  const [from, to] = match.indices?.[2] ?? [0, 0];
  return parseId(match[2] ?? '', { start: start + from, end: start + to });
}

function storyId(heading: Block): PrdId | undefined {
  const hit = find(afterMarks(heading), /\p{L}[^\d０-９]{0,80}[\d０-９]+(?:\.\d+)*[a-z]?/u);
  return hit && parseId(hit.match[0], hit, 'FR');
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

function stubIn(text: string, statement: string): Item['stub'] {
  const marker = STUB.exec(text)?.[1]?.toLowerCase() as Item['stub'];
  return marker ?? (STRUCK_ID.test(text) || isStruck(statement) ? 'struck' : undefined);
}

export function isStruck(text: string): boolean {
  return STRUCK_TEXT.test(text);
}
