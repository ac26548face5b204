/** Which parts of a PRD state requirements, going by their headings. */

import headings from '../../../../data/prd/headings.json';
import { countLeading, unique } from '../../collections';
import { blocksOf, type Block } from '../../markdown/blocks';
import { headingText, topicOf } from '../../markdown/marks';
import { allSectionsOf, type Section } from '../../markdown/sections';
import { lazy, memoize } from '../../memoize';
import type { SourceFile } from '../../text/sourceFile';
import { anyGlob } from './patterns';

/** A heading that fits several subjects has the first. */
const SUBJECTS = ['excluded', 'requirements', 'features', 'scope'] as const;
export type Subject = (typeof SUBJECTS)[number];

/** The text from one heading or bold line to the next. */
export interface Region {
  readonly section: Section;
  readonly subject: Subject | undefined;
  /** The section that sets the subject: this one, or one around it. */
  readonly owner: Section;
}

/** A longer title is a sentence, which may use the words in passing. */
const MAX_TITLE_LENGTH = 80;
const DOCUMENT_TITLE = /\bPRD\b|requirements? doc|feature specification:|需求文[档檔]/i;
const NUMBER = /^\W{0,4}(\d+(?:\.\d+)*)/;
const patterns = lazy(() => new Map(SUBJECTS.map((each) => [each, anyGlob(headings[each])])));
const background = lazy(() => anyGlob(headings.background));
const qualities = lazy(() => anyGlob(headings.qualities));

export const regionsOf = memoize((file: SourceFile): readonly Region[] => {
  let open: Region[] = [];
  return outlineOf(file).map((section, index) => {
    open = open.filter((each) => isAbove(each.section.heading, section.heading));
    const isTitle = index === 0 && section.heading.depth === 1;
    const region = regionFor(section, isTitle ? undefined : subjectOf(section), open.at(-1));
    open.push(region);
    return region;
  });
});

/** Authors often give "3.1" the level of "3", so the numbers count as well as the levels. */
function isAbove(outer: Block, inner: Block): boolean {
  const [number, innerNumber] = [outer, inner].map(({ text }) => NUMBER.exec(text)?.[1]);
  return (
    outer.depth < inner.depth ||
    (number !== undefined && innerNumber?.startsWith(`${number}.`) === true)
  );
}

/** Text from a word processor has no heading marks. A short numbered line that stands alone serves. */
function outlineOf(file: SourceFile): readonly Section[] {
  const blocks = blocksOf(file);
  if (blocks.some(({ kind, depth }) => kind === 'heading' && depth > 1)) return allSectionsOf(file);
  const isNumbered = (block: Block | undefined): boolean =>
    block?.kind === 'item' && /^\d/.test(file.lineAt(block.start).text);
  const numbered = blocks.flatMap((block, index): Section[] => {
    const text = block.text.split('\n', 1)[0] ?? '';
    const isAlone =
      isNumbered(block) && !isNumbered(blocks[index - 1]) && !isNumbered(blocks[index + 1]);
    if (!isAlone || !/^[^.:]{1,50}$/.test(text)) return [];
    const title = headingText(text);
    const heading = { ...block, text, end: block.start + text.length, depth: 1 };
    return [{ heading, title, topic: topicOf(title), isBold: false, blocks: [] }];
  });
  return [...allSectionsOf(file), ...numbered].sort((a, b) => a.heading.start - b.heading.start);
}

/** Undefined before the first heading. */
export function regionAt(file: SourceFile, offset: number): Region | undefined {
  const regions = regionsOf(file);
  return regions[countLeading(regions, ({ section }) => section.heading.start <= offset) - 1];
}

export function statesRequirements(region: Region | undefined): boolean {
  return region?.subject === 'requirements' || region?.subject === 'features';
}

/** Whether a name, such as a column's, is a word for requirements or features. */
export function namesRequirements(name: string): boolean {
  return (
    patterns().get('requirements')?.test(name) === true ||
    patterns().get('features')?.test(name) === true
  );
}

/** Such a section says how well the product must work, and not what it does. */
export function isAboutQualities({ title }: Section): boolean {
  return qualities().test(title);
}

/** In such a section, a "must" or a task box belongs to the argument or the plan. */
export function isBackground({ title }: Section): boolean {
  return background().test(title);
}

export function subjectOf({ title, topic }: Section): Subject | undefined {
  if (title.length > MAX_TITLE_LENGTH || DOCUMENT_TITLE.test(title)) return undefined;
  const names = unique([title, topic]);
  return SUBJECTS.find((each) => names.some((name) => patterns().get(each)?.test(name)));
}

/** "Search features" under "Requirements" holds requirements, and under "Out of Scope" none. */
function regionFor(section: Section, subject: Subject | undefined, outer?: Region): Region {
  const isOwn =
    subject !== undefined &&
    (outer?.subject === undefined ||
      SUBJECTS.indexOf(subject) <= SUBJECTS.indexOf(outer.subject) ||
      (subject === 'requirements' && !section.isBold));
  return isOwn || !outer ? { section, subject, owner: section } : { ...outer, section };
}
