/** The requirements that have no id. Their headings and their wording are all there is to go by. */

import { countLeading } from '../../collections';
import { isProse, type Block } from '../../markdown/blocks';
import { afterMarks } from '../../markdown/marks';
import { plainText } from '../../markdown/plainText';
import { findAll, subPassage, trimmed, type Passage } from '../../markdown/prose';
import { cellsOf, cellUnder, tablesIn, type Table } from '../../markdown/tables';
import type { Span } from '../../text/position';
import { idsInText, isRequirement } from './ids';
import { extentOf, longest, nestedEnd, statementIn } from './items';
import { OBLIGATION } from './language';
import { ruledOutIn } from './points';
import type { Prd } from './prd';
import { regionAt, regionsOf, statesRequirements, type Region } from './regions';
import { isBackground, namesRequirements } from './subjects';

export interface Unnumbered {
  /** Its text, or the heading above its text. */
  readonly place: Passage;
  readonly extent: Span;
  readonly statement: Passage | undefined;
}

/** A list item, row or paragraph that could be one requirement. */
interface Entry extends Unnumbered {
  readonly region: Region | undefined;
  readonly isObligation: boolean;
  /** It is a list item, or a row in a table of requirements. */
  readonly isListed: boolean;
  /** It has a task box. */
  readonly isTask?: boolean;
  /** It is a row, in a table that is headed as requirements or as expected behaviour. */
  readonly isHeadedAsRequirement?: boolean;
}

type Form = Pick<Entry, 'isListed' | 'isTask' | 'isHeadedAsRequirement'>;

/** A few words that only head the list below them, such as "**Search**". */
const GROUP_LABEL = /^(?:\*\*[^*]{1,80}\*\*[^*]{0,30}|[^.。]{1,40})$/;
const FIELD =
  /^\W{0,4}(?:priority|status|owner|author|version|date|last updated|effort|estimate|phase|rationale|justification|note|why)\b[^:]{0,9}:/i;
const BLANK = /^\W*(?:tbd|todo|none|n\/a)\b|^\[[^\]]*\]$/i;
const USER_STORY = /\bas an? [^.]{1,80}?\bI (?:want|need|can)\b/i;
const REQUIREMENT_COLUMN =
  /\b(?:feature|capabilit|stor(?:y|ies)|priorit|target|criteri|acceptance)/i;
const REQUIREMENT_HEADER = /^(?:requirement|exigence|requisito|anforderung|要件|需求|요구 ?사항)$/i;
const BEHAVIOUR_HEADER = /^(?:(?:expected|required|system) )?(?:behaviou?r|handling)$/i;
const CONSTRAINTS =
  /\bconstraints$|约束|制約|제약|restricciones|restrições|contraintes|ограничения/i;
/** A table with such a column describes data or styles. */
const DATA_COLUMN =
  /^(?:fields?|columns?|(?:data )?type|param\w*|variables?|propert(?:y|ies)|attributes?|tokens?|colou?rs?|hex|terms?|version|date|字段名?|欄位|类型|型|カラム名?|필드명?|타입|campo|tipo|champ)$/i;
/** A list that does not start at 1 cannot interrupt a paragraph, so its items are lines of that. */
const RUN_ON_ITEM = /(?<=\n {0,3}\d{1,3}[.)] ).+/g;

export function unnumberedIn(prd: Prd): Unnumbered[] {
  const numbered = prd.items.filter(isRequirement);
  // FRs number a whole section. A numbering of the PRD's own may cover only one list.
  const numberedPlaces = new Set(
    numbered.map(({ kind, start }) => {
      const region = regionAt(prd.file, start);
      return kind === 'REQ' ? region?.section : region?.owner;
    }),
  );
  const isAmongIds = ({ section, owner }: Region): boolean =>
    numberedPlaces.has(section) || numberedPlaces.has(owner);

  const entries = entriesOf(prd);
  const under = (test: (region: Region) => boolean): Entry[] =>
    entries.filter(({ region, isListed, isObligation }) => {
      if (!region || !test(region)) return false;
      return isAmongIds(region) ? isListed && isObligation : isListed || isObligation;
    });

  // Features and stories only sum up the requirements, in a PRD that sets those out.
  const stated = under(({ subject }) => subject === 'requirements');
  if (prd.live('FR').length > 0 || (prd.section('requirements') && stated.length > 0))
    return [
      ...stated,
      ...entries.filter((entry) => isStrayRequirement(entry) && !stated.includes(entry)),
    ];

  const readWhere = (isRead: (region: Region) => boolean): Unnumbered[] => {
    const listed = under(isRead);
    const described = describedIn(prd, isRead, [...listed.map(({ place }) => place), ...numbered]);
    const isAllThereIs = listed.length + described.length + numbered.length === 0;
    const elsewhere = entries
      .filter(({ region }) => !region || (!isRead(region) && mayOblige(region)))
      .filter(
        ({ isTask, isObligation, isListed }) =>
          isTask === true || (isObligation && (isListed || isAllThereIs)),
      );
    return [...listed, ...described, ...elsewhere];
  };
  if (numbered.some(({ kind }) => kind === 'REQ')) return readWhere(statesRequirements);
  // A heading such as "Doors" may be a feature's. That is too weak a sign to stand alone.
  const hasAny = readWhere(saysWhatItDoes).length > 0;
  return hasAny ? readWhere((region) => saysWhatItDoes(region) || mayBeFeature(region)) : [];
}

/** Outside the sections on requirements: a constraint, an obligation of scope, or a row that its table calls one. */
function isStrayRequirement({
  region,
  isListed,
  isObligation,
  isHeadedAsRequirement,
}: Entry): boolean {
  if (!region || region.subject === 'excluded' || region.about?.topic === 'deferred') return false;
  if (isHeadedAsRequirement) return true;
  const isBinding = isObligation || CONSTRAINTS.test(region.owner.title);
  return region.subject === 'scope' && isListed && isBinding;
}

function saysWhatItDoes(region: Region): boolean {
  return statesRequirements(region) || (region.subject === 'scope' && !isOnOtherTopic(region));
}

/** The lines under the title are fields, such as the author's name. */
function mayBeFeature(region: Region): boolean {
  return !region.subject && !region.isTitle && !isOnOtherTopic(region);
}

function isOnOtherTopic({ about }: Region): boolean {
  return about !== undefined && about.topic !== 'requirements' && about.topic !== 'edge cases';
}

function mayOblige({ subject, section }: Region): boolean {
  return (!subject || subject === 'context') && !isBackground(section);
}

function entriesOf(prd: Prd): Entry[] {
  const { blocks } = prd;
  const taken = new Set(prd.items.flatMap(({ block, extent }) => [block, ...prd.blocksIn(extent)]));
  const tableByRow = new Map(
    tablesIn(blocks).flatMap((table) => table.rows.map((row) => [row, table])),
  );
  const entries: Entry[] = [];
  const add = (statement: Passage, extent: Span, form: Form): void => {
    const region = regionAt(prd.file, extent.start);
    const isObligation = obliges(statement);
    entries.push({ place: statement, extent, statement, region, isObligation, ...form });
  };

  for (const [index, block] of blocks.entries()) {
    const isNested = block.start < (entries.at(-1)?.extent.end ?? 0);
    const isHeading = regionAt(prd.file, block.start)?.section.heading.end === block.end;
    if (isNested || isHeading || taken.has(block) || refersToItem(prd, block)) continue;
    if (ruledOutIn(prd).has(block)) continue;
    const table = tableByRow.get(block);
    const runOn = block.kind === 'paragraph' ? findAll(block, RUN_ON_ITEM) : [];
    if (table) {
      const cell =
        cellUnder(table, block, /^(?:requirement|description)/i) ?? longest(cellsOf(block));
      if (cell && saysSomething(cell))
        add(cell, block, {
          isListed: listsRequirements(table),
          isHeadedAsRequirement: isTableOfRequirements(table),
        });
    } else if (runOn.length > 0) {
      for (const hit of runOn) add(trimmed(subPassage(block, hit)), hit, { isListed: true });
    } else if (
      isProse(block) &&
      saysSomething(afterMarks(block)) &&
      !leadsIn(block, blocks[index + 1])
    ) {
      const end = block.kind === 'item' ? nestedEnd(blocks, index) : block.end;
      add(
        afterMarks(block),
        { start: block.start, end },
        {
          isListed: block.kind === 'item' || isLabelled(block),
          isTask: block.checkbox?.isSymbol === false,
        },
      );
    }
  }
  return entries;
}

/** A paragraph such as "Search: finds any parcel" or "**Search.** Finds any parcel" is a list item that lacks its bullet. */
function isLabelled({ text }: Block): boolean {
  return (
    /^[^.:\n]{3,50}: \S+ \S+ \S|^[^。：\n]{2,20}：.{6}/.test(plainText(text)) ||
    /^\*\*[^*\n]{3,80}\.\*\* \S/.test(text)
  );
}

function obliges({ text }: Passage): boolean {
  return OBLIGATION.test(text) || USER_STORY.test(plainText(text));
}

/** Not a blank, and not a field such as "Priority: high". */
function saysSomething({ text }: Passage): boolean {
  const words = plainText(text);
  return /\p{L}/u.test(words) && !BLANK.test(words) && !FIELD.test(words);
}

function refersToItem(prd: Prd, { text }: Block): boolean {
  const [first] = idsInText(plainText(text.slice(0, 40)));
  return first !== undefined && first.start < 3 && prd.item(first.key) !== undefined;
}

/** Whether the block only introduces the list below it, whose items are then the requirements. */
function leadsIn(block: Block, next: Block | undefined): boolean {
  if (next?.kind !== 'item' || next.depth <= block.depth || FIELD.test(next.text)) return false;
  return block.kind === 'paragraph'
    ? /[:：]$/.test(plainText(block.text))
    : !obliges(block) && GROUP_LABEL.test(afterMarks(block).text);
}

function isTableOfRequirements({ columns }: Table): boolean {
  const [first = '', ...others] = columns;
  return REQUIREMENT_HEADER.test(first) || others.some((name) => BEHAVIOUR_HEADER.test(name));
}

function listsRequirements({ columns }: Table): boolean {
  if (columns.some((name) => REQUIREMENT_COLUMN.test(name) || namesRequirements(name))) return true;
  return !columns.some((name) => DATA_COLUMN.test(name));
}

/** The subsections that describe one feature in prose, and in which nothing else was read. */
function describedIn(
  prd: Prd,
  isRead: (region: Region) => boolean,
  found: readonly Span[],
): Unnumbered[] {
  const starts = found.map(({ start }) => start).sort((a, b) => a - b);
  const taken = new Set(prd.items.flatMap(({ extent }) => prd.blocksIn(extent)));
  return regionsOf(prd.file).flatMap((region) => {
    const { section, owner } = region;
    const isLeaf = section !== owner && section.blocks.every(({ kind }) => kind !== 'heading');
    const isUnread = !section.blocks.some((block) => taken.has(block));
    if (!isRead(region) || !isLeaf || !isUnread || section.isBold) return [];
    const extent = extentOf(section);
    const statement = statementIn(section.blocks);
    const next = starts[countLeading(starts, (start) => start < extent.start)];
    const holdsOne = next !== undefined && next <= extent.end;
    return statement && !holdsOne && saysSomething(statement)
      ? { place: section.heading, extent, statement }
      : [];
  });
}
