/** An ADR's status and date, wherever its team writes them. */

import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { labelValue } from '../../markdown/labels';
import { afterMarks, LEADING_MARKS } from '../../markdown/marks';
import { blankComments } from '../../markdown/plainText';
import { subPassage, wholeOf, type Passage } from '../../markdown/prose';
import { readable } from '../../markdown/readable';
import { sectionsOf, sectionsTitled } from '../../markdown/sections';
import { cellsOf, cellUnder, tablesIn } from '../../markdown/tables';
import type { SourceFile } from '../../text/sourceFile';

/** A status or date as written, and the form that it is written in. */
export interface Fact extends Passage {
  readonly form: 'front matter' | 'label' | 'section';
}

type FactName = 'status' | 'date';

/** Pattern sources for the names of each fact, the surest first. */
const NAMES: Readonly<Record<FactName, readonly string[]>> = {
  status: ['status', '(?:adr|current|decision)[ _-]status|state'],
  date: [
    'date',
    'date[ _-][a-z ]{2,20}?|[a-z]{2,12}[ _-]date',
    '(?:created|decided|accepted|approved|proposed|published|(?:last[ _-])?(?:updated|modified))(?:[ _-]?(?:on|at))?',
  ],
};

/** A YAML comment, the next cell or label, a closing `**`, or the end of the line. */
const VALUE_END = /\s#\s|\||<br| [·•] |\*\*\s*$|\s\*\*[\w ]{1,20}(?::\*\*|\*\*:)|\n/;
const ABOUT_THE_RECORD =
  /^(?:status|date|meta(?:data)?|(?:document )?info(?:rmation)?|authors?|deciders|approvers|reviewers|(?:table of )?contents|summary|submitters?|(?:change|revision|version) ?(?:log|history)|revisions?|history)\b/i;

/** In a table of two columns, a second heading that is none of these is the first one's value. */
const COLUMN_NAME = /^(?:$|status|date|author|decider|owner|by\b|value|detail|note|reason)/i;

/** A name for a fact, as it is looked for in each place. */
interface Key {
  readonly whole: RegExp;
  readonly label: RegExp;
}

const KEYS = { status: NAMES.status.map(keyOf), date: NAMES.date.map(keyOf) };

function keyOf(name: string): Key {
  const lead = String.raw`(?:^|\||<br ?/?>| [·•] | (?=\*\*))[ \t>*_-]{0,9}${LEADING_MARKS}[*_]{0,2}`;
  // With no colon, the label must be in bold or stand before a dash or a figure.
  const colon = String.raw`(?:[ *_]{0,9}[:：|](?: *\|)?(?:[*_]{1,2}(?!\w))?|\*\* (?=\S)| [-–—] | (?=\d))`;
  return {
    whole: new RegExp(`^(?:${name})$`, 'i'),
    label: new RegExp(`${lead}(?:${name})${colon}`, 'im'),
  };
}

/** Looks in the front matter, then at labels and tables above the first section, then in sections. */
export function readFact(file: SourceFile, name: FactName): Fact | undefined {
  for (const [index, key] of KEYS[name].entries()) {
    // "Created: by hand" is no date.
    const isValue = (value: Passage | undefined): value is Passage =>
      value !== undefined && (index > 0 && name === 'date' ? /\d/ : /\S/).test(value.text);
    const found = [
      ['front matter', inFrontMatter],
      ['label', inLabels],
      ['section', inSection],
    ] as const;
    for (const [form, read] of found) {
      const value = read(file, key).find(isValue);
      if (value) return { ...value, form };
    }
  }
  return undefined;
}

function inFrontMatter(file: SourceFile, { whole }: Key): (Passage | undefined)[] {
  return [...frontMatterOf(file).fields]
    .filter(([key]) => whole.test(key))
    .map(([, { span }]) => labelValue(subPassage(wholeOf(readable(file)), span), /:/, VALUE_END));
}

function inLabels(file: SourceFile, { whole, label }: Key): (Passage | undefined)[] {
  const blocks = headerOf(file);
  // A table may have the names across its top, with the latest values in its last row.
  const across = tablesIn(blocks).filter(
    ({ columns }) => columns.length > 2 || COLUMN_NAME.test(columns[1] ?? ''),
  );
  return [
    ...blocks
      .filter((block) => !across.some(({ header }) => header === block))
      .map((block) => labelValue(block, label, VALUE_END)),
    ...across.flatMap((table) =>
      table.rows.toReversed().map((row) => cellUnder(table, row, whole)),
    ),
  ];
}

function inSection(file: SourceFile, { whole }: Key): (Passage | undefined)[] {
  const blocks = (sectionsTitled(file, whole)[0]?.blocks ?? []).map(withoutComments);
  // Where the statuses are a list of boxes, the ticked one holds.
  const first = blocks.findLast(({ checkbox }) => checkbox?.isTicked) ?? blocks.find(isProse);
  if (first) return [labelValue(afterMarks(first), /^/, VALUE_END)];
  return blocks.filter(({ kind }) => kind === 'row').flatMap((row) => cellsOf(row).at(-1));
}

/** The blocks above the first section that is about the decision rather than the record. */
export function headerOf(file: SourceFile): Block[] {
  const sections = sectionsOf(file);
  const title = sections.slice(0, 2).find(({ heading }) => heading.depth === 1) ?? sections[0];
  const body = sections.find(
    (each) =>
      each.heading.start > (title?.heading.start ?? 0) && !ABOUT_THE_RECORD.test(each.title),
  );
  const aboutRecord = sections.filter(({ title }) =>
    /^(?:status|metadata|change ?log|(?:\w+ )?history)$/i.test(title),
  );
  return blocksOf(file)
    .filter(
      (block) =>
        block.start < (body?.heading.start ?? Infinity) ||
        aboutRecord.some(({ blocks }) => blocks.includes(block)),
    )
    .filter(({ kind }) => kind !== 'code')
    .map(withoutComments);
}

function withoutComments(block: Block): Block {
  return { ...block, text: blankComments(block.text) };
}
