/** The headings, lines and rows that could define an item. */

import { groupBy, takeUntil } from '../../collections';
import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { afterMarks } from '../../markdown/marks';
import { find, findAll, subPassage, trimmed, wholeOf, type Passage } from '../../markdown/prose';
import { readable } from '../../markdown/readable';
import { sectionsOf, type Section } from '../../markdown/sections';
import { cellsOf, cellUnder, tablesIn, type Table } from '../../markdown/tables';
import type { SourceFile } from '../../text/sourceFile';
import { ALL_IDS, idAt, idOfMatch, KNOWN_IDS, type IdPatterns } from './idPlaces';
import { parseId, type PrdId } from './ids';
import {
  extentOf,
  longest,
  nestedEnd,
  priorityIn,
  proseBeforeHeadings,
  statementIn,
  stubIn,
  textAfter,
  titleIn,
  type Item,
} from './items';
import { OBLIGATION } from './language';
import { regionAt, statesRequirements } from './regions';
import { isStoryHeading, type Template } from './templates';

/** An item at a place that could define it. `definitions.ts` decides which ones do. */
export interface Candidate {
  readonly item: Item;
  /** The id is not at the start, or has no mark after it, so it may well be a reference. */
  readonly isWeak: boolean;
}

const INLINE_REQUIREMENT = /^\*\*FR-?\d/;
const STATEMENT_COLUMN =
  /^(?:requirement(?! (?:id|no|#))|statement|description|given|criteri|risk|question|scenario)/i;

/** Every place that could define an item, in document order. */
export function findCandidates(file: SourceFile, template: Template): Candidate[] {
  const blocks = blocksOf(file);
  const patternsAt = ({ start, text }: Passage): IdPatterns | undefined => {
    if (!/[A-Z][-_. ]?\d|[RC]-[A-Z]/.test(text)) return undefined;
    return statesRequirements(regionAt(file, start)) ? ALL_IDS : KNOWN_IDS;
  };
  const candidates = [
    ...sectionsOf(file).flatMap(
      (section) => headingItem(section, template, patternsAt(section.heading)) ?? [],
    ),
    ...blocks.flatMap((block, index) => {
      const patterns = patternsAt(block);
      if (block.kind === 'code') return patterns === ALL_IDS ? codeItems(file, block) : [];
      return patterns && isProse(block) ? lineItems(block, blocks, index, patterns) : [];
    }),
    ...tablesIn(blocks).flatMap((table) =>
      table.rows.flatMap((row) => {
        const patterns = patternsAt(row);
        return (patterns && rowItem(table, row, patterns)) ?? [];
      }),
    ),
  ];
  const isElsewhere = (block: Block): boolean =>
    patternsAt(block) === KNOWN_IDS && regionAt(file, block.start)?.subject !== 'excluded';
  const elsewhere = [
    // OpenSpec applies a requirement only under its own kind of heading.
    ...(template.namedRequirements ? [] : sectionsOf(file)).flatMap((section) =>
      isElsewhere(section.heading) ? (headingItem(section, template, ALL_IDS) ?? []) : [],
    ),
    ...blocks.flatMap((block, index) =>
      isProse(block) && isElsewhere(block) ? lineItems(block, blocks, index, ALL_IDS) : [],
    ),
  ];
  return [...candidates, ...ownRequirementsAmong(file, elsewhere, candidates)].sort(
    (a, b) => a.item.start - b.item.start,
  );
}

/**
 * Under a heading such as "Dark mode", a line or heading that begins with `UI-07` is a requirement
 * when that numbering is used among the requirements too, or when several of its members bind.
 */
function ownRequirementsAmong(
  file: SourceFile,
  places: readonly Candidate[],
  known: readonly Candidate[],
): Candidate[] {
  const keys = new Set(known.map(({ item }) => item.key));
  const unknown = places.filter(
    ({ item, isWeak }) => item.kind === 'REQ' && !isWeak && !keys.has(item.key),
  );
  return [...groupBy(unknown, ({ item }) => item.series)].flatMap(([series, members]) => {
    const binding = members.filter(({ item }) => isBinding(file, item));
    const isUsed = known.some(({ item }) => item.series === series);
    return isUsed || binding.length > 1 ? members : [];
  });
}

/** An obligation, or a heading among use cases, screens and the like. */
function isBinding(file: SourceFile, { form, start, statement }: Item): boolean {
  const isInScope = form === 'heading' && regionAt(file, start)?.subject === 'scope';
  return isInScope || OBLIGATION.test(statement?.text ?? '');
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
    title: titleIn(
      rest === '' && !leading ? heading.text.slice(0, id.start - heading.start - 1) : rest,
    ),
    statement: statementIn(blocks),
    priority: priorityIn([heading.text, ...labels].join(' ')),
    stub: stubIn(heading.text, rest),
  });
  return { item, isWeak: !leading };
}

function lineItems(
  block: Block,
  blocks: readonly Block[],
  index: number,
  patterns: IdPatterns,
): Candidate[] {
  const hits = findAll(block, patterns.lineLeading);
  if (hits.length === 0) {
    const id = patterns === ALL_IDS && idAt(block, patterns.bracketed);
    return id
      ? [lineItem(id, block, { ...block, end: nestedEnd(blocks, index) }, block, true)]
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
    return lineItem(id, block, { ...line, end }, statement, !isMarked);
  });
}

/** Some authors fence their list of requirements. Such a block begins with an id. */
function codeItems(file: SourceFile, block: Block): Candidate[] {
  if (!ALL_IDS.leading.test(block.text.replace(/^\s*(?:[-*] )?/, ''))) return [];
  const source = subPassage(wholeOf(readable(file)), block);
  const hits = findAll(source, ALL_IDS.inCode);
  const lastEnd = find(source, /\n {0,9}(?:```|~~~)[`~ ]*$/)?.start ?? source.end;
  return hits.map(({ start, match }, position) => {
    const line = trimmed(subPassage(source, { start, end: hits[position + 1]?.start ?? lastEnd }));
    const id = idOfMatch(match, source);
    return lineItem(id, block, line, textAfter(line, id), true);
  });
}

/** `line` has the text of the item's own line, and the span of the whole item. */
function lineItem(
  id: PrdId,
  block: Block,
  { start, end, text }: Passage,
  statement: Passage,
  isWeak: boolean,
): Candidate {
  const item = createItem(id, {
    form: 'line',
    block,
    extent: { start, end },
    title: '',
    statement,
    priority: priorityIn(text),
    stub: stubIn(text, statement.text),
  });
  return { item, isWeak };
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

/** Several times faster than a spread, which matters in a PRD of hundreds of items. */
function createItem(id: PrdId, rest: Omit<Item, keyof PrdId>): Item {
  return Object.assign(id, rest);
}

function storyId(heading: Block): PrdId | undefined {
  const hit = find(afterMarks(heading), /\p{L}[^\d０-９]{0,80}[\d０-９]+(?:\.\d+)*[a-z]?/u);
  return hit && parseId(hit.match[0], hit, 'FR');
}
