/** How much of a PRD is still blank: headings with nothing under them, and unfilled placeholders. */

import type { Block } from '../../markdown/blocks';
import { headingText } from '../../markdown/marks';
import { withoutComments } from '../../markdown/plainText';
import { sectionsOf, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { isUnfilled } from './placeholders';
import { pointsOf } from './points';
import type { Prd } from './prd';
import { storiesOf } from './stories';

/** A field, a sentence, an endpoint or a divider that is set as a heading. */
const NO_TOPIC = /[:：.!—→]| - | \/\w|^(?:part|phase|appendix|end)\b/i;
const NUMBER = /^\W{0,4}(\d+(?:\.\d+)*)/;

/** Leaves out the sections of the template, items and stories, which have rules of their own. */
export const emptyHeadingsOf = memoize((prd: Prd): Block[] => {
  const sections = sectionsOf(prd.file);
  const known = new Set([
    ...prd.sections.filter(({ entry }) => entry?.required).map(({ heading }) => heading),
    ...prd.items.map(({ block }) => block),
    ...storiesOf(prd).map(({ heading }) => heading),
  ]);
  const isSubtitle = ({ heading }: Section): boolean => heading === prd.blocks[1];
  return sections
    .filter(
      (section, index) =>
        section.heading.depth > 1 &&
        section.blocks.every(({ kind, text }) => kind === 'rule' || isComment(kind, text)) &&
        !section.isBold &&
        !known.has(section.heading) &&
        !isSubtitle(section) &&
        !NO_TOPIC.test(section.title) &&
        !isContinuedBy(section.heading, sections[index + 1]?.heading),
    )
    .map(({ heading }) => heading);
});

function isComment(kind: Block['kind'], text: string): boolean {
  return kind === 'html' && withoutComments(text).trim() === '';
}

/** Authors give a subsection its parent's level: "5" and then "5.1", or "Plan" and then "Day 1". */
function isContinuedBy(heading: Block, next: Block | undefined): boolean {
  if (next?.depth !== heading.depth) return false;
  const [number, nextNumber] = [heading, next].map(({ text }) => NUMBER.exec(text)?.[1]);
  if (number === undefined)
    return (/\d/.test(next.text) && !/\d/.test(heading.text)) || isGroupOf(heading, next);
  return nextNumber === undefined || nextNumber.startsWith(`${number}.`);
}

/** "Door Requirements" is one group of the "Functional Requirements". */
function isGroupOf(heading: Block, next: Block): boolean {
  return (
    /^functional requirements/i.test(headingText(heading.text)) &&
    /^(?!non).+ requirements/i.test(headingText(next.text))
  );
}

/** Whether at least half of what should be text is blank. A label alone counts for neither side. */
export const isMostlyTemplate = memoize((prd: Prd): boolean => {
  const points = pointsOf(prd).filter(({ words }) => !words.text.endsWith(':'));
  const unfilled = points.filter(({ block }) => isUnfilled(prd, block)).length;
  const blank = unfilled + emptyHeadingsOf(prd).length;
  return blank > 2 && blank >= points.length - unfilled;
});
