/** D7: does the version say what changed? */

import { prdVersionOf, versionField, type Version } from '../../../specs/prd/fields';
import { isSameName } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { insert } from '../../../text/edit';
import { editsBetween } from '../changes/edits';
import { itemChanges } from '../changes/itemChanges';
import { sectionChanges } from '../changes/sectionChanges';
import { changesNumberOrNegation, isCosmetic } from '../changes/style';
import type { PrdContext } from '../inputs/context';
import { isUpdate, needsPriorVersion, versionSpan } from './lifecycle';
import { BLOCKER, fixWith, MAJOR, report, type PrdRule } from './prdRule';

const BUMPS = ['no', 'PATCH', 'MINOR', 'MAJOR'] as const;
type Bump = (typeof BUMPS)[number];

const isVersionedUpdate = (context: PrdContext): boolean =>
  context.prd.template.lifecycle && isUpdate(context);

const statusMismatch: PrdRule = {
  id: 'prd/status-version-mismatch',
  dimension: 'D7',
  severity: BLOCKER,
  summary: 'The version ends in -draft when the status is not draft, or the other way round.',
  advice: 'End the version in -draft exactly while the status is draft.',
  appliesTo: ({ prd }) => prd.template.lifecycle,
  check({ prd }) {
    const [version, status] = [versionField(prd.file), prd.field('status')?.value.toLowerCase()];
    if (!version || !prdVersionOf(prd.file) || (status !== 'draft' && status !== 'published'))
      return [];
    if (/-draft\b/i.test(version.value) === (status === 'draft')) return [];
    return [
      report(
        prd,
        version,
        `The status is ${status}, but the version is ${version.value}.`,
        'End the version in "-draft" exactly while the status is draft.',
      ),
    ];
  },
};

const missingHeader: PrdRule = {
  id: 'prd/missing-updates-header',
  dimension: 'D7',
  severity: MAJOR,
  summary: 'An update does not say which version it updates or obsoletes.',
  advice: 'Add an Updates or Obsoletes line that names the earlier version.',
  uses: ['history'],
  appliesTo: isVersionedUpdate,
  needs: needsPriorVersion,
  check({ prd, published }) {
    if (!published || prd.field('updates') || prd.field('obsoletes')) return [];
    const header = `**Updates**: v${prdVersionOf(published.prd.file)?.join('.') ?? '?'}`;
    const bullet = prd.section('information')?.blocks.findLast(({ kind }) => kind === 'item');
    const fix =
      bullet && fixWith('Add the Updates header', insert(prd.file, bullet.end, `\n- ${header}`));
    return [
      report(
        prd,
        versionSpan(prd),
        'There is no Updates or Obsoletes header.',
        `Add "${header}" to Document Information.`,
        fix,
      ),
    ];
  },
};

function bumpBetween(from: Version, to: Version): Bump {
  const changed = to.findIndex((number, index) => number !== from[index]);
  return changed === -1 || (to[changed] ?? 0) < (from[changed] ?? 0)
    ? 'no'
    : (BUMPS[3 - changed] ?? 'no');
}

/** The least and the greatest bump that the changes could require. The author chooses between them. */
function requiredBump(before: Prd, after: Prd): { least: Bump; most: () => Bump; why: string } {
  const { added, deleted, stubbed } = itemChanges(before, after);
  const sections = sectionChanges(before, after);

  const [removedItem] = [
    ...(after.isPublished ? deleted : []),
    ...stubbed.map((pair) => pair.after).filter(({ stub }) => stub === 'removed'),
  ].filter(({ kind }) => kind === 'FR' || kind === 'NFR');
  const [removedSection] = [
    ...sections.removed,
    ...sections.kept
      .filter((pair) => !isSameName(pair.before.name, pair.after.name))
      .map((pair) => pair.before),
  ];
  if (removedItem ?? removedSection)
    return {
      least: 'MAJOR',
      most: () => 'MAJOR',
      why: removedItem
        ? `${removedItem.id} was removed`
        : `"${removedSection?.name ?? ''}" was removed or renamed`,
    };

  const addition = added[0]
    ? `${added[0].id} is new`
    : stubbed[0]
      ? `${stubbed[0].after.id} is deprecated`
      : sections.added[0] && `"${sections.added[0].name}" is new`;
  if (addition)
    return {
      least: 'MINOR',
      most: () => (mayRedefine(before, after) ? 'MAJOR' : 'MINOR'),
      why: addition,
    };
  const edits = editsBetween(before, after);
  if (edits.length === 0) return { least: 'no', most: () => 'MAJOR', why: 'nothing changed' };
  const changesContract = edits.some(
    (edit) =>
      edit.kind === 'modify' &&
      (edit.before.item?.kind === 'FR' || edit.before.section?.entry?.role === 'goals') &&
      changesNumberOrNegation(edit.before.content, edit.after.content),
  );
  if (changesContract)
    return {
      least: 'MINOR',
      most: () => 'MAJOR',
      why: 'the terms of a requirement or goal changed',
    };
  const isTrivial = edits.every(
    (edit) => edit.kind === 'modify' && isCosmetic(edit.before.content, edit.after.content),
  );
  return {
    least: 'PATCH',
    most: () => (isTrivial ? 'PATCH' : 'MAJOR'),
    why: isTrivial ? 'only formatting changed' : 'the text changed',
  };
}

/** Whether a rewording could be a breaking change. Ignores criteria and items that became stubs. */
function mayRedefine(before: Prd, after: Prd): boolean {
  return editsBetween(before, after).some((edit) => {
    const item = edit.before?.item;
    if (!edit.before || item?.kind === 'AC' || (item && after.item(item.key)?.stub)) return false;
    return !isCosmetic(edit.before.content, edit.after?.content ?? '');
  });
}

const wrongBump: PrdRule = {
  id: 'prd/wrong-bump',
  dimension: 'D7',
  severity: MAJOR,
  summary: 'The version bump does not match the changes.',
  advice:
    'Bump MAJOR for a removed or changed contract, MINOR for an addition, and PATCH for wording.',
  uses: ['history'],
  appliesTo: isVersionedUpdate,
  needs: needsPriorVersion,
  *check({ prd, prior, published }) {
    const [version, from] = [prdVersionOf(prd.file), published && prdVersionOf(published.prd.file)];
    const draftVersion = prior && !prior.prd.isPublished ? prdVersionOf(prior.prd.file) : undefined;
    if (!version) return;
    if (!prd.isPublished && draftVersion && draftVersion.join() !== version.join()) {
      yield report(
        prd,
        versionSpan(prd),
        `The version moved from ${draftVersion.join('.')} while the PRD is a draft.`,
        'Leave it until publication.',
      );
    }
    if (!published || !from) return;

    const actual = bumpBetween(from, version);
    const { least, most, why } = requiredBump(published.prd, prd);
    // A re-draft may hold the next patch number, and below 1.0.0 a breaking change may be minor.
    const minimum = !prd.isPublished
      ? 'PATCH'
      : least === 'MAJOR' && from[0] === 0
        ? 'MINOR'
        : least;
    const isFirstStable = from[0] === 0 && actual === 'MAJOR';
    if (
      BUMPS.indexOf(actual) >= BUMPS.indexOf(minimum) &&
      (isFirstStable || actual === minimum || BUMPS.indexOf(actual) <= BUMPS.indexOf(most()))
    )
      return;
    const issue = `${from.join('.')} to ${version.join('.')} is ${actual === 'no' ? 'no' : `a ${actual}`} bump, but ${why}.`;
    yield report(
      prd,
      versionSpan(prd),
      issue,
      `Make it a ${least === 'no' ? 'PATCH' : least} bump, or whatever more its meaning calls for.`,
    );
  },
};

export const versioningRules = [statusMismatch, missingHeader, wrongBump];
