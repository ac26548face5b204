/** D5: does the changelog account for what is being published? */

import type { Section } from '../../../markdown/sections';
import { prdVersionOf } from '../../../specs/prd/fields';
import type { Item } from '../../../specs/prd/items';
import { isSameName, mentions, type PrdSection } from '../../../specs/prd/outline';
import type { Span } from '../../../text/position';
import { CATEGORIES, changelogEntryOf, keysIn, textOf, type Category } from '../changes/changelog';
import { itemChanges, outermost } from '../changes/itemChanges';
import { editedParts, partChanges } from '../changes/sectionChanges';
import type { PrdContext } from '../inputs/context';
import { isPublishing, versionPlace } from './lifecycle';
import { MAJOR, MINOR, report, type PrdReport, type PrdRule } from './prdRule';

function pointingAt({ changelog }: PrdContext, { heading }: Section): Partial<PrdReport> {
  return {
    related: changelog.file && [
      { location: changelog.file.locate(heading), message: 'In the changelog' },
    ],
  };
}

const missingEntry: PrdRule = {
  id: 'prd/changelog-entry',
  dimension: 'D5',
  severity: MAJOR,
  summary: 'A version is being published with no changelog entry.',
  advice: 'Add an entry for the version to the CHANGELOG.md beside the PRD.',
  uses: ['history'],
  appliesTo: isPublishing,
  check(context) {
    const { prd, changelog } = context;
    if (changelogEntryOf(context)?.blocks.some(({ kind }) => kind !== 'heading')) return [];
    const version = prdVersionOf(prd.file)?.join('.') ?? 'this version';
    const issue = changelog.file
      ? `${changelog.path} has no entry for ${version}.`
      : `There is no ${changelog.path} for this publication.`;
    return [
      report(
        prd,
        versionPlace(prd),
        issue,
        `Add "## [${version}] - date" to it, with what changed.`,
        { cost: 1 },
      ),
    ];
  },
};

const unknownCategory: PrdRule = {
  id: 'prd/changelog-category',
  dimension: 'D5',
  severity: MINOR,
  summary: "The changelog entry does not use Keep a Changelog's categories, or the right one.",
  advice: 'File each change under Added, Changed, Deprecated, Removed, Fixed or Security.',
  uses: ['history'],
  appliesTo: isPublishing,
  *check(context) {
    const { prd } = context;
    const entry = changelogEntryOf(context);
    if (!entry || entry.blocks.length === 0) return;
    const remedy = `Use the headings ${CATEGORIES.join(', ')}.`;
    if (entry.categories.length === 0)
      yield report(
        prd,
        versionPlace(prd),
        'The changelog entry has no categories.',
        remedy,
        pointingAt(context, entry),
      );
    for (const category of entry.categories.filter(
      ({ title }) => !CATEGORIES.some((name) => isSameName(name, title)),
    )) {
      yield report(
        prd,
        versionPlace(prd),
        `"${category.title}" is not a changelog category.`,
        remedy,
        pointingAt(context, category),
      );
    }
    for (const { name, place, belongs, isIn } of differences(context)) {
      const listedUnder = entry.categories.filter((category) => isIn(textOf(category)));
      const [first] = listedUnder.filter(({ title }) =>
        CATEGORIES.some((each) => isSameName(each, title)),
      );
      if (
        !first ||
        listedUnder.some(({ title }) => belongs.some((each) => isSameName(each, title)))
      )
        continue;
      yield report(
        prd,
        place,
        `The changelog has ${name} under ${first.title}.`,
        `List it under ${belongs[0] ?? ''}.`,
        pointingAt(context, first),
      );
    }
  },
};

const unlistedChange: PrdRule = {
  id: 'prd/changelog-incomplete',
  dimension: 'D5',
  severity: MAJOR,
  summary: 'A difference from the last published version is not in the changelog.',
  advice: "Name each added, changed or removed id in the version's entry.",
  uses: ['history'],
  appliesTo: isPublishing,
  check(context) {
    const entry = changelogEntryOf(context);
    if (!entry) return [];
    return differences(context)
      .filter(({ isIn }) => !isIn(textOf(entry)))
      .map(({ name, place, belongs, isProse }) =>
        report(
          context.prd,
          place,
          `The changelog does not mention ${name}.`,
          `List it under ${belongs[0] ?? ''}.`,
          {
            severity: isProse ? MINOR : MAJOR,
            ...pointingAt(context, entry),
          },
        ),
      );
  },
};

interface Difference {
  readonly name: string;
  readonly place: Span;
  readonly belongs: readonly Category[];
  readonly isProse: boolean;
  readonly isIn: (text: string) => boolean;
}

/** A first publication has nothing to differ from, and needs only a line of counts. */
function differences({ prd, published }: PrdContext): Difference[] {
  if (!published) return [];
  const { added, deleted, stubbed, reworded } = itemChanges(published.prd, prd);
  const parts = partChanges(published.prd, prd);
  const ofItem = (item: Item, what: string, belongs: Category[], version = prd): Difference => ({
    name: `the ${what} ${item.id}`,
    place: version === prd ? item : versionPlace(prd),
    belongs,
    isProse: false,
    isIn: (text) =>
      keysIn(text).some((key) => key === item.key || key === version.ownerOf(item)?.key),
  });
  const ofPart = (part: PrdSection, what: string, belongs: Category[]): Difference => ({
    name: `the ${what} section "${part.name}"`,
    place: prd.sections.includes(part) ? part.heading : versionPlace(prd),
    belongs,
    isProse: what === 'changed',
    isIn: (text) =>
      [part.name, ...(part.entry?.nearNames ?? [])].some((name) => mentions(text, name)),
  });
  const changed: Category[] = ['Changed', 'Fixed', 'Security'];
  const isIncidental = (part: PrdSection): boolean =>
    part.entry?.role === 'information' || part.entry?.role === 'aliases';
  return [
    ...outermost(prd, added).map((item) =>
      ofItem(item, 'new', item.kind === 'AC' ? ['Added', ...changed] : ['Added', 'Security']),
    ),
    ...reworded.map(({ after }) => ofItem(after, 'changed', changed)),
    ...stubbed.map(({ after }) =>
      ofItem(after, after.stub ?? '', after.stub === 'removed' ? ['Removed'] : ['Deprecated']),
    ),
    ...deleted.map((item) => ofItem(item, 'deleted', ['Removed', 'Deprecated'], published.prd)),
    ...parts.added
      .filter((part) => !isIncidental(part))
      .map((part) => ofPart(part, 'new', ['Added', ...changed])),
    ...parts.removed.map((part) => ofPart(part, 'removed', ['Removed', 'Deprecated', 'Changed'])),
    ...editedParts(published.prd, prd)
      .filter((part) => !isIncidental(part))
      .map((part) => ofPart(part, 'changed', [...CATEGORIES])),
  ];
}

export const changelogRules = [missingEntry, unknownCategory, unlistedChange];
