/** D7: does the version say what changed? */

import { prdVersionOf, versionField, type Version } from '../../../specs/prd/fields';
import { isSameName } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { insert } from '../../../text/edit';
import { editsBetween } from '../changes/edits';
import { itemChanges } from '../changes/itemChanges';
import { partChanges } from '../changes/sectionChanges';
import { changesTerms, isCosmetic } from '../changes/style';
import type { PrdContext } from '../inputs/context';
import { anEarlierVersion, isUpdate, versionPlace } from './lifecycle';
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
  needs: anEarlierVersion,
  check({ prd, published }) {
    if (!published || prd.field('updates') || prd.field('obsoletes')) return [];
    const header = `**Updates**: v${prdVersionOf(published.prd.file)?.join('.') ?? '?'}`;
    const bullet = prd.section('information')?.blocks.findLast(({ kind }) => kind === 'item');
    const fix =
      bullet && fixWith('Add the Updates header', insert(prd.file, bullet.end, `\n- ${header}`));
    return [
      report(
        prd,
        versionPlace(prd),
        'There is no Updates or Obsoletes header.',
        `Add "${header}" to Document Information.`,
        fix,
      ),
    ];
  },
};

function bumpBetween(from: Version, to: Version): Bump {
  const place = to.findIndex((number, index) => number !== from[index]);
  return place === -1 || (to[place] ?? 0) < (from[place] ?? 0) ? 'no' : (BUMPS[3 - place] ?? 'no');
}

/** The least and the greatest bump that the changes could warrant. Meaning decides between them. */
function warrantedBump(before: Prd, after: Prd): { least: Bump; most: () => Bump; why: string } {
  const { added, deleted, stubbed } = itemChanges(before, after);
  const parts = partChanges(before, after);

  const [gone] = [
    ...(after.isPublished ? deleted : []),
    ...stubbed.map((pair) => pair.after).filter(({ stub }) => stub === 'removed'),
  ].filter(({ kind }) => kind === 'FR' || kind === 'NFR');
  const [lost] = [
    ...parts.removed,
    ...parts.kept
      .filter((pair) => !isSameName(pair.before.name, pair.after.name))
      .map((pair) => pair.before),
  ];
  if (gone ?? lost)
    return {
      least: 'MAJOR',
      most: () => 'MAJOR',
      why: gone ? `${gone.id} was removed` : `"${lost?.name ?? ''}" was removed or renamed`,
    };

  const news = added[0]
    ? `${added[0].id} is new`
    : stubbed[0]
      ? `${stubbed[0].after.id} is deprecated`
      : parts.added[0] && `"${parts.added[0].name}" is new`;
  if (news)
    return {
      least: 'MINOR',
      most: () => (mayRedefine(before, after) ? 'MAJOR' : 'MINOR'),
      why: news,
    };
  const edits = editsBetween(before, after);
  if (edits.length === 0) return { least: 'no', most: () => 'MAJOR', why: 'nothing changed' };
  const changesContract = edits.some(
    (edit) =>
      edit.kind === 'modify' &&
      (edit.before.item?.kind === 'FR' || edit.before.part?.entry?.role === 'goals') &&
      changesTerms(edit.before.content, edit.after.content),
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

/** Whether anything was reworded that could be a contract: not a criterion, and not into a stub. */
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
  needs: anEarlierVersion,
  *check({ prd, prior, published }) {
    const [version, from] = [prdVersionOf(prd.file), published && prdVersionOf(published.prd.file)];
    const draftVersion = prior && !prior.prd.isPublished ? prdVersionOf(prior.prd.file) : undefined;
    if (!version) return;
    if (!prd.isPublished && draftVersion && draftVersion.join() !== version.join()) {
      yield report(
        prd,
        versionPlace(prd),
        `The version moved from ${draftVersion.join('.')} while the PRD is a draft.`,
        'Leave it until publication.',
      );
    }
    if (!published || !from) return;

    const made = bumpBetween(from, version);
    const { least, most, why } = warrantedBump(published.prd, prd);
    // A re-draft may hold the next patch number, and below 1.0.0 a breaking change may be minor.
    const floor = !prd.isPublished ? 'PATCH' : least === 'MAJOR' && from[0] === 0 ? 'MINOR' : least;
    const isFirstStable = from[0] === 0 && made === 'MAJOR';
    if (
      BUMPS.indexOf(made) >= BUMPS.indexOf(floor) &&
      (isFirstStable || made === floor || BUMPS.indexOf(made) <= BUMPS.indexOf(most()))
    )
      return;
    const issue = `${from.join('.')} to ${version.join('.')} is ${made === 'no' ? 'no' : `a ${made}`} bump, but ${why}.`;
    yield report(
      prd,
      versionPlace(prd),
      issue,
      `Make it a ${least === 'no' ? 'PATCH' : least} bump, or whatever more its meaning calls for.`,
    );
  },
};

export const versioningRules = [statusMismatch, missingHeader, wrongBump];
