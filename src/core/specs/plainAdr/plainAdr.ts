import { blocksOf, isProse, type Block } from '../../markdown/blocks';
import { frontMatterOf } from '../../markdown/frontMatter';
import { labelValue } from '../../markdown/labels';
import { blankComments, plainText } from '../../markdown/plainText';
import type { Passage } from '../../markdown/prose';
import { sectionsOf, type Section } from '../../markdown/sections';
import { memoize, remember } from '../../memoize';
import { baseName, stemOf } from '../../text/paths';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';

/** log4brains has MADR's layout, but names files by date and requires no section. */
export type AdrFormat = 'nygard' | 'madr' | 'log4brains';

export interface PlainAdr {
  readonly file: SourceFile;
  readonly format: AdrFormat;
  /** `ADR-0007`, or the whole stem of a file that is named by date. */
  readonly id: string;
  readonly number: number | undefined;
  readonly heading: Block | undefined;
  /** The title without its leading number. */
  readonly title: string;
  readonly status: Fact | undefined;
  readonly date: Fact | undefined;
}

/** A status or date as written, and the form that it is written in. */
export interface Fact extends Passage {
  readonly form: 'front matter' | 'label' | 'section';
}

export const NUMBERED = /^(?:adr[-_ ]?)?(\d{1,8})[-_ ]/i;
export const DECISION = /^decisions?\b(?! drivers)|\b(?:outcome|decisions?)$/i;
const DATED_NAME = /^(?:19|20)\d\d-?(?:0\d|1[0-2])-?[0-3]\d[-_ ]/;
export const TITLE_NUMBER = /^(?:ADR[-\s#]*(\d+)\b[\s.:—–-]*|(\d+)(?:[.:]\s+|\s+[—–-]\s+))/i;

/** The ADR format that the file's headings indicate, or undefined. */
export const formatOf = memoize((file: SourceFile): AdrFormat | undefined => {
  if (!/decision/i.test(file.text)) return undefined;
  const has = (pattern: RegExp): boolean =>
    sectionsOf(file).some(({ title }) => pattern.test(title));
  const isMadr = has(/^(?:context and problem statement|decision outcome)$/i);
  const isNygard =
    has(/^decision$/i) &&
    has(/^context$/i) &&
    (has(/^consequences$/i) || readFact(file, 'status') !== undefined);
  if (!isMadr && !isNygard) return undefined;
  return DATED_NAME.test(baseName(file.path)) ? 'log4brains' : isNygard ? 'nygard' : 'madr';
});

export const readPlainAdr = memoize((file: SourceFile) => {
  const byFormat = new Map<AdrFormat, PlainAdr>();
  return (format: AdrFormat): PlainAdr =>
    remember(byFormat, format, () => {
      const digits = DATED_NAME.test(baseName(file.path))
        ? undefined
        : NUMBERED.exec(baseName(file.path))?.[1];
      // Front matter that lacks its opening `---` parses as a heading above the title.
      const heading = sectionsOf(file)
        .slice(0, 2)
        .find((section) => section.heading.depth === 1)?.heading;
      const declared = frontMatterOf(file).fields.get('title')?.values[0];
      return {
        file,
        format: digits === undefined ? 'log4brains' : format,
        id: digits === undefined ? stemOf(file.path) : `ADR-${digits}`,
        number: digits === undefined ? undefined : Number(digits),
        heading,
        title: plainText(heading?.text ?? declared ?? '').replace(TITLE_NUMBER, ''),
        status: readFact(file, 'status'),
        date: readFact(file, 'date'),
      };
    });
});

/** A YAML comment, the next table cell, a closing `**`, or the end of the line. */
const VALUE_END = /\s#\s|\||\*\*\s*$|\n/;

/** Looks in the front matter, then labels and table rows above the first section, then sections. */
function readFact(file: SourceFile, name: 'status' | 'date'): Fact | undefined {
  const key = frontMatterOf(file).fields.get(name)?.span;
  const inFrontMatter = key && labelValue({ ...key, text: file.slice(key) }, /:/, VALUE_END);
  if (inFrontMatter?.text) return { ...inFrontMatter, form: 'front matter' };

  const blocks = blocksOf(file).map((block) => ({ ...block, text: blankComments(block.text) }));
  const firstSection = sectionsOf(file).find(
    ({ heading, title }) => heading.depth > 1 && !/^(?:status|date|metadata)\b/i.test(title),
  );
  const label = new RegExp(String.raw`(?:^|\|)[ \t*_]*${name}[ *_]*[:|][*_]*`, 'im');
  const labelled = blocks
    .filter(
      ({ kind, start }) =>
        kind !== 'code' && kind !== 'header' && start < (firstSection?.heading.start ?? Infinity),
    )
    .map((block) => labelValue(block, label, VALUE_END))
    .find((value) => value?.text);
  if (labelled) return { ...labelled, form: 'label' };

  const first = sectionNamed(file, new RegExp(`^${name}$`, 'i'))?.blocks.find(isProse);
  const inSection = first && labelValue(first, /^/, VALUE_END);
  return inSection && { ...inSection, form: 'section' };
}

export function sectionNamed(file: SourceFile, pattern: RegExp): Section | undefined {
  return sectionsOf(file).find(
    ({ heading, title }, index) => (index > 0 || heading.depth > 1) && pattern.test(title),
  );
}

/** The status as plain text: "Superseded by 9. Title". */
export function statusText({ status }: PlainAdr): string | undefined {
  return status && plainText(status.text).replace(/^["'{]|["'}]$/g, '');
}

/** The span for findings about the whole record. */
export function titleSpan({ file, heading }: PlainAdr): Span {
  return heading ?? blocksOf(file)[0] ?? file.line(0);
}
