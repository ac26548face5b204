/** D5: does the changelog account for what is being published? */

import { plainText } from '../../../markdown/plainText';
import type { Section } from '../../../markdown/sections';
import { prdVersionOf } from '../../../specs/prd/fields';
import { isSameName } from '../../../specs/prd/outline';
import {
  CATEGORIES,
  changelogEntryOf,
  changelogSince,
  entryFor,
  textOf,
} from '../changes/changelog';
import { differencesBetween } from '../changes/differences';
import {
  dueVersion,
  isSameRelease,
  previousRelease,
  soundReleases,
  type PastVersion,
} from '../changes/releases';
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
    const { prd, changelog, releases } = context;
    if (
      changelogEntryOf(context)?.blocks.some(
        ({ kind, text }) => kind !== 'heading' && /[\p{L}\p{N}]/u.test(plainText(text)),
      )
    )
      return [];
    const version = dueVersion(prd, releases)?.join('.') ?? 'this version';
    const isNumbered = version === prdVersionOf(prd.file)?.join('.');
    const content = previousRelease(prd, releases)
      ? 'name each id and section that changed, under subheadings such as Added and Changed'
      : 'say under "### Added" what this first version defines';
    const issue = changelog.file
      ? `${changelog.path} has no entry for ${isNumbered ? version : 'this version'}.`
      : `There is no ${changelog.path} for this publication.`;
    return [
      report(prd, versionSpan(prd), issue, `Add "## [${version}] - date" to it, and ${content}.`, {
        cost: 1,
      }),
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
    const previous = previousRelease(prd, context.releases);
    const differences = previous ? differencesBetween(previous.prd, prd) : [];
    for (const { name, span, categories, isMentionedIn } of differences) {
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
        span ?? versionSpan(prd),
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
    const since = lastListedRelease(context);
    // A first publication has no earlier version, so it has no differences to list.
    if (!entry || !since) return [];
    const listed = changelogSince(context, since).map(textOf).join('\n');
    return differencesBetween(since.prd, context.prd)
      .filter(({ isMentionedIn }) => !isMentionedIn(listed))
      .map(({ name, span, categories, isProse }) =>
        report(
          context.prd,
          span ?? versionSpan(context.prd),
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

/** The last release whose entry names the ids that it changed. What later ones left out is still owed. */
function lastListedRelease(context: PrdContext): PastVersion | undefined {
  const { prd, releases } = context;
  const earlier = soundReleases(prd, releases).filter((each) => !isSameRelease(each.prd, prd));
  return earlier.findLast((release, index) => {
    const previous = earlier[index - 1];
    if (!previous) return true;
    const entry = entryFor(context, prdVersionOf(release.prd.file));
    return differencesBetween(previous.prd, release.prd).every(
      ({ isProse, isMentionedIn }) => isProse || (entry && isMentionedIn(textOf(entry))),
    );
  });
}

export const changelogRules = [missingEntry, unknownCategory, unlistedChange];
