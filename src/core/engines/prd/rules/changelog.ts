/** D5: does the changelog account for what is being published? */

import type { Section } from '../../../markdown/sections';
import { prdVersionOf } from '../../../specs/prd/fields';
import type { Item } from '../../../specs/prd/items';
import { isSameName, mentions, type PrdSection } from '../../../specs/prd/outline';
import type { Span } from '../../../text/position';
import {
  CATEGORIES,
  changelogEntryOf,
  idKeysIn,
  textOf,
  type Category,
} from '../changes/changelog';
import { itemChanges, outermost } from '../changes/itemChanges';
import { editedSections, sectionChanges } from '../changes/sectionChanges';
import type { PrdContext } from '../inputs/context';
import { isPublishing, versionSpan } from './lifecycle';
import { MAJOR, MINOR, report, type PrdReport, type PrdRule } from './prdRule';

function linkToChangelog({ changelog }: PrdContext, { heading }: Section): Partial<PrdReport> {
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
        versionSpan(prd),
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
        versionSpan(prd),
        'The changelog entry has no categories.',
        remedy,
        linkToChangelog(context, entry),
      );
    for (const category of entry.categories.filter(
      ({ title }) => !CATEGORIES.some((name) => isSameName(name, title)),
    )) {
      yield report(
        prd,
        versionSpan(prd),
        `"${category.title}" is not a changelog category.`,
        remedy,
        linkToChangelog(context, category),
      );
    }
    for (const { name, span, categories, isMentionedIn } of differences(context)) {
      const listedUnder = entry.categories.filter((category) => isMentionedIn(textOf(category)));
      const [first] = listedUnder.filter(({ title }) =>
        CATEGORIES.some((each) => isSameName(each, title)),
      );
      if (
        !first ||
        listedUnder.some(({ title }) => categories.some((each) => isSameName(each, title)))
      )
        continue;
      yield report(
        prd,
        span,
        `The changelog has ${name} under ${first.title}.`,
        `List it under ${categories[0] ?? ''}.`,
        linkToChangelog(context, first),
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
      .filter(({ isMentionedIn }) => !isMentionedIn(textOf(entry)))
      .map(({ name, span, categories, isProse }) =>
        report(
          context.prd,
          span,
          `The changelog does not mention ${name}.`,
          `List it under ${categories[0] ?? ''}.`,
          {
            severity: isProse ? MINOR : MAJOR,
            ...linkToChangelog(context, entry),
          },
        ),
      );
  },
};

interface Difference {
  readonly name: string;
  readonly span: Span;
  readonly categories: readonly Category[];
  readonly isProse: boolean;
  readonly isMentionedIn: (text: string) => boolean;
}

/** A first publication has no earlier version, so it has no differences to list. */
function differences({ prd, published }: PrdContext): Difference[] {
  if (!published) return [];
  const { added, deleted, stubbed, reworded } = itemChanges(published.prd, prd);
  const sections = sectionChanges(published.prd, prd);
  const ofItem = (item: Item, what: string, categories: Category[], version = prd): Difference => ({
    name: `the ${what} ${item.id}`,
    span: version === prd ? item : versionSpan(prd),
    categories,
    isProse: false,
    isMentionedIn: (text) =>
      idKeysIn(text).some((key) => key === item.key || key === version.ownerOf(item)?.key),
  });
  const ofSection = (section: PrdSection, what: string, categories: Category[]): Difference => ({
    name: `the ${what} section "${section.name}"`,
    span: prd.sections.includes(section) ? section.heading : versionSpan(prd),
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
    ...deleted.map((item) => ofItem(item, 'deleted', ['Removed', 'Deprecated'], published.prd)),
    ...sections.added
      .filter((section) => !isIncidental(section))
      .map((section) => ofSection(section, 'new', ['Added', ...changed])),
    ...sections.removed.map((section) =>
      ofSection(section, 'removed', ['Removed', 'Deprecated', 'Changed']),
    ),
    ...editedSections(published.prd, prd)
      .filter((section) => !isIncidental(section))
      .map((section) => ofSection(section, 'changed', [...CATEGORIES])),
  ];
}

export const changelogRules = [missingEntry, unknownCategory, unlistedChange];
