/** What a PRD asks for, whether it gives its requirements ids, names or neither. */

import { takeUntil } from '../../collections';
import { isProse } from '../../markdown/blocks';
import { plainText } from '../../markdown/plainText';
import { subPassage, wholeOf, type Passage } from '../../markdown/prose';
import { readable } from '../../markdown/readable';
import { sectionsOf, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { isRequirement } from './ids';
import { extentOf, isStruck, statementIn, type Item } from './items';
import { matchesGlob } from './patterns';
import type { Prd } from './prd';
import { unnumberedIn, type Unnumbered } from './unnumbered';

/** `start` and `end` span its id, or else its heading or its text. */
export interface PrdRequirement extends Span {
  /** Its id or its name. Undefined when it has neither. */
  readonly name: string | undefined;
  /** Set when it has an id. */
  readonly item: Item | undefined;
  /** The whole requirement, with its details and criteria. */
  readonly extent: Span;
  readonly statement: Passage | undefined;
  /** Struck through, left as a stub, or named by a change that removes it. */
  readonly isWithdrawn: boolean;
}

const RENAMED_TO = /^\W{0,9}TO\W{0,3}:/;

/** Every requirement, in document order. */
export const requirementsOf = memoize((prd: Prd): readonly PrdRequirement[] => {
  const others = prd.template.namedRequirements
    ? namedRequirementsOf(prd)
    : unnumberedIn(prd).map(requirementAt);
  const all = [...numberedIn(prd.items.filter(isRequirement)), ...others];
  // With no template, a short spec may state its requirements only as criteria.
  if (all.length === 0 && prd.template.name === 'free-form') return numberedIn(prd.live('AC'));
  return all.sort((a, b) => a.start - b.start);
});

/** Ids settle it in most PRDs, which spares reading the rest on each edit. */
export function hasRequirements(prd: Prd): boolean {
  return prd.items.some(isRequirement) || requirementsOf(prd).length > 0;
}

function numberedIn(items: readonly Item[]): PrdRequirement[] {
  return items.map((item) => ({
    start: item.start,
    end: item.end,
    name: item.id,
    item,
    extent: item.extent,
    statement: item.statement,
    isWithdrawn: item.stub !== undefined,
  }));
}

/** The requirements that have a name instead of an id, as OpenSpec's do. */
export const namedRequirementsOf = memoize((prd: Prd): (PrdRequirement & { name: string })[] => {
  const { namedRequirements: named } = prd.template;
  if (!named) return [];
  const sections = sectionsOf(prd.file);
  const withdrawals = sections.filter(({ title }) =>
    named.withdrawnUnder.some((glob) => matchesGlob(glob, title)),
  );
  const withdrawn = new Set(withdrawals.flatMap(({ blocks }) => blocks));
  const nameIn = (text: string): string =>
    text.replace(/^.*?Requirement ?[:：] ?|^[^:：]*[:：] ?/i, '');

  const headed = sections
    .filter(({ title }) => matchesGlob(named.heading, title.replace(/~~| (?=:)/g, '')))
    .map((section) => ({
      ...requirementAt({
        place: section.heading,
        extent: extentOf(section),
        statement: bodyOf(prd, section),
      }),
      name: nameIn(section.title),
      isWithdrawn: withdrawn.has(section.heading) || isStruck(section.title),
    }));
  // A removal may list names, and a renaming lists each old name with its new one.
  const listed = [...withdrawn]
    .filter(({ kind, text }) => kind === 'item' && !RENAMED_TO.test(text))
    .filter((block) => !headed.some(({ extent }) => encloses(extent, block)))
    .map((block) => ({
      ...requirementAt({ place: block, extent: block, statement: undefined }),
      name: nameIn(plainText(block.text)),
      isWithdrawn: true,
    }));
  return [...headed, ...listed];
});

/** All that a named requirement says before its first scenario. */
function bodyOf({ file }: Prd, { blocks }: Section): Passage | undefined {
  const start = statementIn(blocks)?.start;
  const end = takeUntil(blocks, ({ kind }) => kind === 'heading').findLast(isProse)?.end;
  return start === undefined || end === undefined
    ? undefined
    : subPassage(wholeOf(readable(file)), { start, end });
}

function requirementAt({ place, extent, statement }: Unnumbered): PrdRequirement {
  const { start, end, text } = place;
  return {
    start,
    end,
    name: undefined,
    item: undefined,
    extent,
    statement,
    isWithdrawn: isStruck(text),
  };
}
