/** What a PRD asks for, whether it gives its requirements ids, names or neither. */

import { takeUntil } from '../../collections';
import { isProse, type Block } from '../../markdown/blocks';
import { afterMarks } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { subPassage, wholeOf, type Passage } from '../../markdown/prose';
import { readable } from '../../markdown/readable';
import { sectionsOf, type Section } from '../../markdown/sections';
import { cellsOf, cellUnder, tablesIn } from '../../markdown/tables';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { idsInText } from './ids';
import { extentOf, isStruck, longest, nestedEnd, statementIn, type Item } from './items';
import { OBLIGATION } from './language';
import { matchesGlob } from './patterns';
import type { Prd } from './prd';
import { regionAt, regionsOf, type Region, type Subject } from './regions';

/** `start` and `end` span its id, or else its heading or its text. */
export interface PrdRequirement extends Span {
  /** Its id or its name. Undefined when it has neither. */
  readonly name: string | undefined;
  /** Set when it has an id. */
  readonly item: Item | undefined;
  /** The whole requirement, with its details and criteria. */
  readonly extent: Span;
  readonly statement: Passage | undefined;
  /** Struck through, left as a stub, or named by a change that removes it. */
  readonly isWithdrawn: boolean;
}

const RENAMED_TO = /^\W{0,9}TO\W{0,3}:/;
/** A few words that only head the list below them, such as "**Search**". */
const GROUP_LABEL = /^(?:\*\*[^*]{1,80}\*\*[^*]{0,30}|[^.。]{1,40})$/;
const FIELD = /^(?:priority|status|owner|effort|estimate|phase|rationale|note|why)\b[^:]{0,9}:/i;
const USER_STORY = /\bas an? [^.]{1,80}?\bI (?:want|need|can)\b/i;

/** Every requirement, in document order. */
export const requirementsOf = memoize((prd: Prd): readonly PrdRequirement[] => {
  const identified = [...numberedIn(prd), ...namedIn(prd)];
  // A template that names its requirements gives no meaning to other text.
  const others = prd.template.namedRequirements ? [] : unnumberedIn(prd, identified);
  return [...identified, ...others].sort((a, b) => a.start - b.start);
});

function numberedIn(prd: Prd): PrdRequirement[] {
  return prd.items
    .filter(({ kind }) => kind === 'FR' || kind === 'NFR' || kind === 'REQ')
    .map((item) => ({
      start: item.start,
      end: item.end,
      name: item.id,
      item,
      extent: item.extent,
      statement: item.statement,
      isWithdrawn: item.stub !== undefined,
    }));
}

function namedIn(prd: Prd): PrdRequirement[] {
  const { namedRequirements: named } = prd.template;
  if (!named) return [];
  const sections = sectionsOf(prd.file);
  const withdrawals = sections.filter(({ title }) =>
    named.withdrawnUnder.some((glob) => matchesGlob(glob, title)),
  );
  const withdrawn = new Set(withdrawals.flatMap(({ blocks }) => blocks));
  const nameIn = (text: string): string =>
    text.replace(/^.*?Requirement ?[:：] ?|^[^:：]*[:：] ?/i, '');

  const headed = sections
    .filter(({ title }) => matchesGlob(named.heading, title.replaceAll('~~', '')))
    .map((section) => ({
      ...requirementAt(section.heading, extentOf(section), bodyOf(prd, section)),
      name: nameIn(section.title),
      isWithdrawn: withdrawn.has(section.heading) || isStruck(section.title),
    }));
  // A removal may list names, and a renaming lists each old name with its new one.
  const listed = [...withdrawn]
    .filter(({ kind, text }) => kind === 'item' && !RENAMED_TO.test(text))
    .filter((block) => !headed.some(({ extent }) => encloses(extent, block)))
    .map((block) => ({
      ...requirementAt(block, block, undefined),
      name: nameIn(plainText(block.text)),
      isWithdrawn: true,
    }));
  return [...headed, ...listed];
}

/** All that a named requirement says before its first scenario. */
function bodyOf({ file }: Prd, { blocks }: Section): Passage | undefined {
  const start = statementIn(blocks)?.start;
  const end = takeUntil(blocks, ({ kind }) => kind === 'heading').findLast(isProse)?.end;
  return start === undefined || end === undefined
    ? undefined
    : subPassage(wholeOf(readable(file)), { start, end });
}

/**
 * Reads the sections on requirements. A list of features only sums up numbered FRs, so it counts
 * when there are none. Scope, and then any obligation, are the last places to look.
 */
function unnumberedIn(prd: Prd, identified: readonly PrdRequirement[]): PrdRequirement[] {
  const taken = new Set(
    [...identified, ...prd.items].flatMap(({ extent }) => prd.blocksIn(extent)),
  );
  for (const { block } of prd.items) taken.add(block);
  const numberedOwners = new Set(identified.map(({ start }) => regionAt(prd.file, start)?.owner));
  const entries = entriesOf(prd, taken);

  const under = (...subjects: Subject[]): PrdRequirement[] =>
    entries
      .filter(({ region }) => region?.subject && subjects.includes(region.subject))
      .filter(({ block, region, isObligation }) =>
        // Among ids, other text is commentary unless it is an obligation too.
        numberedOwners.has(region?.owner)
          ? isObligation && block.kind !== 'paragraph'
          : isObligation || block.kind !== 'paragraph',
      )
      .map(({ requirement }) => requirement);

  const stated = under('requirements');
  if (prd.live('FR').length > 0 || (prd.section('requirements') && stated.length > 0))
    return stated;
  const listed = under('requirements', 'features');
  const found = [...listed, ...describedIn(prd, [...identified, ...listed])];
  if (identified.length + found.length > 0) return found;
  const inScope = under('scope');
  return inScope.length > 0
    ? inScope
    : entries
        .filter(({ region, isObligation }) => isObligation && region?.subject !== 'excluded')
        .map(({ requirement }) => requirement);
}

interface Entry {
  readonly block: Block;
  readonly region: Region | undefined;
  readonly isObligation: boolean;
  readonly requirement: PrdRequirement;
}

/** The list items, rows and paragraphs that could each be one requirement. */
function entriesOf(prd: Prd, taken: ReadonlySet<Block>): Entry[] {
  const { blocks } = prd;
  const statementByRow = new Map(
    tablesIn(blocks).flatMap((table) =>
      table.rows.map((row) => [
        row,
        cellUnder(table, row, /^(?:requirement|description)/i) ?? longest(cellsOf(row)),
      ]),
    ),
  );
  const entries: Entry[] = [];
  let readUpTo = 0;
  for (const [index, block] of blocks.entries()) {
    if (block.start < readUpTo || taken.has(block)) continue;
    const statement = isProse(block) ? afterMarks(block) : statementByRow.get(block);
    const text = plainText(statement?.text ?? '');
    const hasList =
      block.kind !== 'row' &&
      (blocks[index + 1]?.depth ?? 0) > block.depth &&
      blocks[index + 1]?.kind === 'item';
    const isObligation = OBLIGATION.test(text) || USER_STORY.test(text);
    const onlyLeadsIn =
      hasList &&
      (block.kind === 'paragraph'
        ? /[:：]$/.test(text)
        : !isObligation && GROUP_LABEL.test(statement?.text ?? ''));
    if (!statement || onlyLeadsIn || !isStatement(prd, block, text)) continue;

    const end = block.kind === 'item' ? nestedEnd(blocks, index) : block.end;
    const requirement = requirementAt(statement, { start: block.start, end }, statement);
    entries.push({ block, region: regionAt(prd.file, block.start), isObligation, requirement });
    readUpTo = end;
  }
  return entries;
}

/** Not a blank, a field such as "Priority: high", or a line about items that are defined elsewhere. */
function isStatement(prd: Prd, block: Block, text: string): boolean {
  const [first] = idsInText(plainText(block.text).slice(0, 24));
  return (
    /\p{L}/u.test(text) &&
    !/^\W*(?:tbd|todo|none|n\/a)\b/i.test(text) &&
    !/^\[[^\]]*\]$/.test(text) &&
    !FIELD.test(text) &&
    !(first && first.start < 3 && prd.item(first.key))
  );
}

/** A subsection that describes one feature in prose, with no list to read. */
function describedIn(prd: Prd, found: readonly PrdRequirement[]): PrdRequirement[] {
  return regionsOf(prd.file).flatMap(({ section, subject, owner }) => {
    const isListed = subject === 'requirements' || subject === 'features';
    const own = takeUntil(section.blocks, ({ kind }) => kind === 'heading');
    if (!isListed || section === owner || own.length < section.blocks.length) return [];
    const [extent, statement] = [extentOf(section), statementIn(own)];
    const isRead = found.some((each) => encloses(extent, each) || encloses(each.extent, extent));
    return statement && !isRead && isStatement(prd, section.heading, plainText(statement.text))
      ? requirementAt(section.heading, extent, statement)
      : [];
  });
}

function requirementAt(
  place: Passage,
  extent: Span,
  statement: Passage | undefined,
): PrdRequirement {
  const { start, end, text } = place;
  return {
    start,
    end,
    name: undefined,
    item: undefined,
    extent,
    statement,
    isWithdrawn: isStruck(text),
  };
}
