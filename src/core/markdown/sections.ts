import { unique } from '../collections';
import { memoize } from '../memoize';
import type { SourceFile } from '../text/sourceFile';
import { blocksOf, type Block } from './blocks';
import { plainText } from './plainText';

export interface Section {
  readonly heading: Block;
  /** The heading text, without markup, a leading number or a trailing colon. */
  readonly title: string;
  /** Everything up to the next heading of the same or a higher level. */
  readonly blocks: readonly Block[];
}

export const sectionsOf = memoize((file: SourceFile): readonly Section[] => {
  const sections: Section[] = [];
  let open: { heading: Block; blocks: Block[] }[] = [];
  for (const block of blocksOf(file)) {
    if (block.kind === 'heading') open = open.filter(({ heading }) => heading.depth < block.depth);
    for (const section of open) section.blocks.push(block);
    if (block.kind !== 'heading') continue;

    const section = { heading: block, title: headingText(block), blocks: [] };
    sections.push(section);
    open.push(section);
  }
  return sections;
});

export function titleOf(file: SourceFile): string {
  return sectionsOf(file).find(({ heading }) => heading.depth === 1)?.title ?? '';
}

/** The sections below the document's title whose own title matches. */
export function sectionsTitled(file: SourceFile, pattern: RegExp): Section[] {
  return sectionsOf(file).filter(({ heading, title }) => heading.depth > 1 && pattern.test(title));
}

/** The blocks of the sections whose title matches, without duplicates from nested sections. */
export function blocksUnder(file: SourceFile, pattern: RegExp): Block[] {
  return unique(sectionsTitled(file, pattern).flatMap(({ blocks }) => blocks));
}

function headingText(heading: Block): string {
  return plainText(heading.text)
    .replace(/^\d+(?:\.\d+)*[.)]? /, '')
    .replace(/ ?:$/, '');
}
