import { takeUntil } from '../../collections';
import type { Block } from '../../markdown/blocks';
import { headingText, topicOf } from '../../markdown/marks';
import { find, proseOf, subPassage, type Passage } from '../../markdown/prose';
import { sectionsOf, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import type { Span } from '../../text/position';
import { isStruck, type Item } from './items';
import { matchesGlob } from './patterns';
import type { Prd } from './prd';
import { namedRequirementsOf } from './requirements';
import { isStoryHeading } from './templates';

export interface Story extends Section {
  readonly criteria: readonly Block[];
}

const BOLD_FIRST_LINE = /^\*\*[^*\n]{1,120}\*\* *(?=\n|$)/;

export const storiesOf = memoize((prd: Prd): Story[] => {
  const { file, template } = prd;
  const headed = sectionsOf(file).filter(({ title }) => isStoryHeading(template, title));
  return (headed.length > 0 ? headed : boldStoriesOf(prd)).map((section) => ({
    ...section,
    criteria: listItemsUnder(section.blocks, template.stories?.criteria ?? []),
  }));
});

/** Unlike other sections under a bold line, a story goes on past a bold label such as "Acceptance Criteria". */
function boldStoriesOf({ blocks, template }: Prd): Section[] {
  const headingIn = (block: Block): Block | undefined => {
    const line = block.kind === 'paragraph' ? find(block, BOLD_FIRST_LINE) : undefined;
    return line && isStoryHeading(template, headingText(line.match[0]))
      ? { ...block, ...subPassage(block, line) }
      : undefined;
  };
  return blocks.flatMap((block, index) => {
    const heading = headingIn(block);
    if (!heading) return [];
    const title = headingText(heading.text);
    const below = takeUntil(
      blocks.slice(index + 1),
      (each) => each.kind === 'heading' || headingIn(each) !== undefined,
    );
    return { heading, title, topic: topicOf(title), isBold: true, blocks: [block, ...below] };
  });
}

/** The outermost list items after a heading or label with one of these names. */
export function listItemsUnder(blocks: readonly Block[], names: readonly string[]): Block[] {
  const isLabel = (line: string): boolean =>
    names.some((name) => matchesGlob(`${name}*`, headingText(line)));
  const start = blocks.findIndex(
    ({ kind, text }) =>
      (kind === 'heading' || (kind !== 'code' && /accept|criteri|[:：*]/i.test(text))) &&
      text.split('\n').some(isLabel),
  );
  const below = blocks.slice(start === -1 ? blocks.length : start + 1);
  const first = below.findIndex(({ kind }) => kind === 'item' || kind === 'heading');
  const depth = below[first]?.depth;
  const list = takeUntil(
    below,
    (block, index) => block.kind === 'heading' || (index > first && block.depth === 0),
  );
  return list.filter((block) => block.kind === 'item' && block.depth === depth);
}

/** A sentence that carries a requirement. */
export interface Statement {
  readonly name: string;
  readonly item: Item | undefined;
  /** Its id, or else its heading or its text. */
  readonly place: Span;
  /** Undefined when an FR has only its heading. */
  readonly prose: Passage | undefined;
}

export const statementsOf = memoize((prd: Prd): Statement[] => {
  if (prd.template.namedRequirements) {
    return namedRequirementsOf(prd)
      .filter(({ isWithdrawn }) => !isWithdrawn)
      .map((each) => ({
        name: `"${each.name}"`,
        item: undefined,
        place: each,
        prose: each.statement && proseOf(each.statement),
      }));
  }
  if (!prd.template.stories?.areRequirements) {
    return prd.live('FR').map((item) => ({
      name: item.id,
      item,
      place: item,
      prose: item.statement && proseOf(item.statement),
    }));
  }
  return storiesOf(prd).flatMap(({ title, criteria }) =>
    criteria
      .map((block, index) => ({
        name: `Criterion ${index + 1} of ${/^\D*\d(?:[\d.]*\d)?/.exec(title)?.[0] ?? title}`,
        item: undefined,
        place: block,
        prose: proseOf(block),
      }))
      .filter(({ place }) => !isStruck(place.text)),
  );
});
