import { unique } from '../collections';
import { memoize } from '../memoize';
import type { SourceFile } from '../text/sourceFile';
import { blocksOf, type Block } from './blocks';
import { headingText, LEADING_MARKS, topicOf } from './marks';
import { findAll, subPassage, trimmed } from './prose';

export interface Section {
  /** For a bold line, a heading that stands in for it. `blocksOf` has that line as a paragraph. */
  readonly heading: Block;
  /** The heading text, without markup, emoji, an anchor, a leading number or a trailing colon. */
  readonly title: string;
  /** The title without a note or subtitle after it. */
  readonly topic: string;
  /** The heading is only a line in bold. */
  readonly isBold: boolean;
  /** Everything up to the next heading of the same or a higher level. */
  readonly blocks: readonly Block[];
}

/** A line that is all bold. A sentence or a `**Key: value**` field is no heading. */
export const BOLD_LINE = new RegExp(
  String.raw`^${LEADING_MARKS}(\*\*|__)(?![^\n]{0,80}: +[^\s*_])[^*_\n]{1,80}(?<![.!;,。])\1:? *$`,
  'gm',
);

const headedSectionsOf = memoize((file: SourceFile) => sectionsIn(blocksOf(file)));

/** The sections under headings. In a document with no heading below its title, bold lines serve. */
export function sectionsOf(file: SourceFile): readonly Section[] {
  const sections = headedSectionsOf(file);
  const hasOutline = sections.length > 1 || sections.some(({ heading }) => heading.depth > 1);
  return hasOutline ? sections : allSectionsOf(file);
}

/** The sections under headings and under bold lines, in document order. */
export const allSectionsOf = memoize((file: SourceFile): readonly Section[] => {
  const real = new Set(blocksOf(file));
  const bold = sectionsIn(withBoldHeadings(blocksOf(file)))
    .filter(({ heading }) => !real.has(heading))
    .map((section) => ({ ...section, isBold: true }));
  return [...headedSectionsOf(file), ...bold].sort((a, b) => a.heading.start - b.heading.start);
});

export function titleOf(file: SourceFile): string {
  return headedSectionsOf(file).find(({ heading }) => heading.depth === 1)?.title ?? '';
}

/**
 * The sections below the document's title whose title or topic matches. Bold lines count only when
 * no heading matches, because they are more often labels within a section.
 */
export function sectionsTitled(file: SourceFile, pattern: RegExp): Section[] {
  const first = headedSectionsOf(file)[0]?.heading;
  const matches = ({ heading, title, topic }: Section): boolean =>
    (heading.depth > 1 || heading !== first) && (pattern.test(title) || pattern.test(topic));
  const headed = headedSectionsOf(file).filter(matches);
  return headed.length > 0 ? headed : allSectionsOf(file).filter(matches);
}

/** The blocks of the sections whose title matches, without duplicates from nested sections. */
export function blocksUnder(file: SourceFile, pattern: RegExp): Block[] {
  return unique(sectionsTitled(file, pattern).flatMap(({ blocks }) => blocks));
}

function sectionsIn(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  let open: { heading: Block; blocks: Block[] }[] = [];
  for (const block of blocks) {
    if (block.kind === 'heading') open = open.filter(({ heading }) => heading.depth < block.depth);
    for (const section of open) section.blocks.push(block);
    if (block.kind !== 'heading') continue;

    const title = headingText(block.text);
    const section = { heading: block, title, topic: topicOf(title), isBold: false, blocks: [] };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** A bold line is one level below the heading before it, or above a heading that follows at once. */
function withBoldHeadings(blocks: readonly Block[]): Block[] {
  let level = 1;
  return blocks.flatMap((block, index) => {
    if (block.kind === 'heading') level = block.depth;
    if (block.kind !== 'paragraph' || block.depth > 0) return [block];
    const next = blocks[index + 1];
    const isAboveHeading = next?.kind === 'heading' && next.depth > 2 && !block.text.includes('\n');
    return splitAtBoldLines(block, isAboveHeading ? next.depth - 1 : level + 1);
  });
}

function splitAtBoldLines(paragraph: Block, depth: number): Block[] {
  const lines = findAll(paragraph, BOLD_LINE);
  if (lines.length === 0) return [paragraph];
  const part = (start: number, end: number): Block => ({
    ...paragraph,
    ...trimmed(subPassage(paragraph, { start, end })),
  });
  return [
    part(paragraph.start, lines[0]?.start ?? paragraph.end),
    ...lines.flatMap(({ start, end }, index): Block[] => [
      { ...part(start, end), kind: 'heading', depth },
      part(end, lines[index + 1]?.start ?? paragraph.end),
    ]),
  ].filter(({ text }) => text !== '');
}
