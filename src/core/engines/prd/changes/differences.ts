import type { Item } from '../../../specs/prd/items';
import { mentions, type PrdSection } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import type { Span } from '../../../text/position';
import { CATEGORIES, idKeysIn, type Category } from './changelog';
import { itemChanges, outermost } from './itemChanges';
import { editedSections, sectionChanges } from './sectionChanges';

/** Something that a changelog entry should mention. */
export interface Difference {
  readonly name: string;
  /** Undefined for something that is gone. */
  readonly span: Span | undefined;
  /** Where it may be listed. The first is the one to advise. */
  readonly categories: readonly Category[];
  readonly isProse: boolean;
  readonly isMentionedIn: (text: string) => boolean;
}

export function differencesBetween(before: Prd, prd: Prd): Difference[] {
  const { added, deleted, stubbed, reworded } = itemChanges(before, prd);
  const sections = sectionChanges(before, prd);
  const ofItem = (item: Item, what: string, categories: Category[], version = prd): Difference => ({
    name: `the ${what} ${item.id}`,
    span: version === prd ? item : undefined,
    categories,
    isProse: false,
    isMentionedIn: (text) =>
      idKeysIn(text).some((key) => key === item.key || key === version.ownerOf(item)?.key),
  });
  const ofSection = (section: PrdSection, what: string, categories: Category[]): Difference => ({
    name: `the ${what} section "${section.name}"`,
    span: prd.sections.includes(section) ? section.heading : undefined,
    categories,
    isProse: what === 'changed',
    isMentionedIn: (text) =>
      [section.name, ...(section.entry?.nearNames ?? [])].some((name) => mentions(text, name)),
  });
  const changed: Category[] = ['Changed', 'Fixed', 'Security'];
  const isIncidental = (section: PrdSection): boolean =>
    section.entry?.role === 'information' || section.entry?.role === 'aliases';
  return [
    ...outermost(prd, added).map((item) =>
      ofItem(item, 'new', item.kind === 'AC' ? ['Added', ...changed] : ['Added', 'Security']),
    ),
    ...reworded.map(({ after }) => ofItem(after, 'changed', changed)),
    ...stubbed.map(({ after }) =>
      ofItem(after, after.stub ?? '', after.stub === 'removed' ? ['Removed'] : ['Deprecated']),
    ),
    // A deleted id must come back as a deprecated stub.
    ...deleted.map((item) => ofItem(item, 'deleted', ['Deprecated', 'Removed'], before)),
    ...sections.added
      .filter((section) => !isIncidental(section))
      .map((section) => ofSection(section, 'new', ['Added', ...changed])),
    ...sections.removed.map((section) =>
      ofSection(section, 'removed', ['Removed', 'Deprecated', 'Changed']),
    ),
    ...editedSections(before, prd)
      .filter((section) => !isIncidental(section))
      .map((section) => ofSection(section, 'changed', ['Changed', ...CATEGORIES])),
  ];
}
