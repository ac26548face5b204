/** A PRD cut at its headings, with what each part inherits from the headings around it. */

import { countLeading } from '../../collections';
import { blocksOf, type Block } from '../../markdown/blocks';
import { headingText, topicOf } from '../../markdown/marks';
import { allSectionsOf, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import type { SourceFile } from '../../text/sourceFile';
import { isUsualHeading, subjectOf, SUBJECTS, topicIn, type Subject, type Topic } from './subjects';

/** The text from one heading or bold line to the next. */
export interface Region {
  readonly section: Section;
  readonly isTitle: boolean;
  readonly subject: Subject | undefined;
  /** The section that sets the subject: this one, or one around it. */
  readonly owner: Section;
  /** The topic, and the innermost section that gives it. */
  readonly about: { readonly topic: Topic; readonly section: Section } | undefined;
}

const NUMBER = /^\W{0,4}(\d+(?:\.\d+)*)/;
const PLAIN_HEADING = /^(?:\d+(?:\.\d+)+ )?[^.:。]{1,50}$/;

export const regionsOf = memoize((file: SourceFile): readonly Region[] => {
  let open: Region[] = [];
  return outlineOf(file).map((section, index) => {
    open = open.filter((each) => isAbove(each.section.heading, section.heading));
    const isTitle = index === 0 && section.heading.depth === 1;
    const region = isTitle
      ? { section, isTitle, subject: undefined, owner: section, about: undefined }
      : regionFor(section, open.at(-1));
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

/** Text from a word processor or a chat has no heading marks, so some plain lines serve. */
function outlineOf(file: SourceFile): readonly Section[] {
  const blocks = blocksOf(file);
  if (blocks.some(({ kind, depth }) => kind === 'heading' && depth > 1)) return allSectionsOf(file);
  const isNumbered = (block: Block | undefined): boolean =>
    block?.kind === 'item' && /^\d/.test(file.lineAt(block.start).text);
  const plain = blocks.flatMap((block, index): Section[] => {
    const text = block.text.split('\n', 1)[0] ?? '';
    if (!PLAIN_HEADING.test(text)) return [];
    const title = headingText(text);
    const heading = { ...block, text, end: block.start + text.length, depth: 1 };
    const section = { heading, title, topic: topicOf(title), isBold: false, blocks: [] };
    const isHeading = isNumbered(block)
      ? !isNumbered(blocks[index - 1]) && !isNumbered(blocks[index + 1])
      : block.kind === 'paragraph' &&
        block.depth === 0 &&
        !text.includes('**') &&
        isUsualHeading(section);
    return isHeading ? [section] : [];
  });
  return [...allSectionsOf(file), ...plain].sort((a, b) => a.heading.start - b.heading.start);
}

/** Undefined before the first heading. */
export function regionAt(file: SourceFile, offset: number): Region | undefined {
  const regions = regionsOf(file);
  return regions[countLeading(regions, ({ section }) => section.heading.start <= offset) - 1];
}

export function statesRequirements(region: Region | undefined): boolean {
  return region?.subject === 'requirements' || region?.subject === 'features';
}

/** "Search features" under "Requirements" holds requirements, and under "Out of Scope" none. */
function regionFor(section: Section, outer: Region | undefined): Region {
  const subject = subjectOf(section);
  const topic = topicIn(section);
  const about = topic && outer?.about?.topic !== 'deferred' ? { topic, section } : outer?.about;
  const isOwn =
    subject !== undefined &&
    (outer?.subject === undefined ||
      SUBJECTS.indexOf(subject) <= SUBJECTS.indexOf(outer.subject) ||
      (subject === 'requirements' && !section.isBold));
  return isOwn || !outer
    ? { section, isTitle: false, subject, owner: section, about }
    : { ...outer, section, isTitle: false, about };
}
