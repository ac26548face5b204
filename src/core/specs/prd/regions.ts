/** Which parts of a PRD state requirements, going by their headings. */

import headings from '../../../../data/prd/headings.json';
import { countLeading } from '../../collections';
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
const patterns = lazy(() => new Map(SUBJECTS.map((each) => [each, anyGlob(headings[each])])));

export const regionsOf = memoize((file: SourceFile): readonly Region[] => {
  let open: Region[] = [];
  return allSectionsOf(file).map((section, index) => {
    const { depth } = section.heading;
    open = open.filter((each) => each.section.heading.depth < depth);
    const isTitle = index === 0 && depth === 1;
    const region = regionFor(section, isTitle ? undefined : subjectOf(section), open.at(-1));
    open.push(region);
    return region;
  });
});

/** Undefined before the first heading. */
export function regionAt(file: SourceFile, offset: number): Region | undefined {
  const regions = regionsOf(file);
  return regions[countLeading(regions, ({ section }) => section.heading.start <= offset) - 1];
}

export function statesRequirements(region: Region | undefined): boolean {
  return region?.subject === 'requirements' || region?.subject === 'features';
}

export function subjectOf({ title, topic }: Section): Subject | undefined {
  if (title.length > MAX_TITLE_LENGTH) return undefined;
  return SUBJECTS.find((each) => [title, topic].some((name) => patterns().get(each)?.test(name)));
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
