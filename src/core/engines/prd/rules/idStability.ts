/** D6: does every id that others may have cited still resolve? */

import { uniqueBy } from '../../../collections';
import { PRD_ID } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import { deleteLines } from '../../../text/edit';
import type { Span } from '../../../text/position';
import { queueDeletion, restoreAsStub } from '../authoring/stubs';
import { isReplacement, itemChanges } from '../changes/itemChanges';
import type { PastVersion } from '../changes/releases';
import type { PrdContext } from '../inputs/context';
import { numberingGaps } from './numbering';
import { draftedItem, isDraft, isUpdate, needsPriorVersion } from './lifecycle';
import { reportNarration } from './narration';
import { BLOCKER, fixWith, MAJOR, needsEnglish, report, type PrdRule } from './prdRule';

interface Deletion {
  readonly item: Item;
  /** The release that has the item. */
  readonly release: PastVersion;
}

/** The section that held a deleted item. */
function formerSectionSpan(prd: Prd, { item, release }: Deletion): Span {
  const name = release.prd.sectionAt(item)?.name;
  return prd.sections.find((section) => section.name === name)?.heading ?? prd.title;
}

function deletedSincePublication({ prd, published, releases }: PrdContext): Deletion[] {
  if (!published) return [];
  const deletions = releases.slice(releases.indexOf(published)).flatMap((release) => {
    // A later release broke some id, so it is no baseline. The ids that it added still count.
    const { added } = itemChanges(published.prd, release.prd);
    return itemChanges(release.prd, prd)
      .deleted.filter(
        (item) => release === published || (added.includes(item) && !published.prd.item(item.key)),
      )
      .map((item) => ({ item, release }));
  });
  return uniqueBy(deletions, ({ item }) => item.key);
}

const deletedId: PrdRule = {
  id: 'prd/deleted-id',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'A published id was deleted and left no stub.',
  advice: 'Keep the id as a deprecated stub, because others may still refer to it.',
  uses: ['history'],
  appliesTo: (context) => isUpdate(context) && !isDraft(context),
  needs: needsPriorVersion,
  check: (context) =>
    deletedSincePublication(context).map(({ item, release }) =>
      report(
        context.prd,
        formerSectionSpan(context.prd, { item, release }),
        `${item.id} is in ${release.name}, but is gone now.`,
        'Put it back, or leave a stub marked [Deprecated].',
        context.prd.item(item.key)
          ? {}
          : fixWith(`Restore ${item.id} as a stub`, restoreAsStub(context, item, release.prd)),
      ),
    ),
};

const unqueuedDeletion: PrdRule = {
  id: 'prd/unqueued-deletion',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'A draft deletes a published id without queueing its stub.',
  advice:
    'Restore the item, or queue it under pending_deletions so that it gets a stub at publication.',
  uses: ['history'],
  appliesTo: (context) => isUpdate(context) && isDraft(context),
  needs: needsPriorVersion,
  check: (context) =>
    deletedSincePublication(context)
      // A stub that is already published may be left out of later drafts.
      .filter(({ item }) => !item.stub && !context.queuedDeletions.has(item.key))
      .map(({ item, release }) =>
        report(
          context.prd,
          formerSectionSpan(context.prd, { item, release }),
          `${item.id} was published, and its deletion is not queued.`,
          'List it under "pending_deletions", or under pending_published_id_deletions in state.json.',
          fixWith(`Queue the deletion of ${item.id}`, queueDeletion(context.prd, item)),
        ),
      ),
};

const unrestoredDeletion: PrdRule = {
  id: 'prd/queued-stub-missing',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'A queued deletion did not come back as a stub at publication.',
  advice: 'Put the stub in before publishing.',
  uses: ['history'],
  appliesTo: ({ prd }) => prd.template.lifecycle && prd.isPublished,
  check: ({ prd, published, queuedDeletions }) =>
    [...queuedDeletions.keys()]
      .filter((key) => !prd.item(key) && !published?.prd.item(key))
      .map((key) =>
        report(
          prd,
          prd.title,
          `The deletion of ${key} was queued, but there is no stub for it.`,
          'Add its heading, marked [Deprecated].',
        ),
      ),
};

const renumberedId: PrdRule = {
  id: 'prd/renumbered-id',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'A published item has a new id.',
  advice: 'Give the item its published id back. New items take new numbers.',
  uses: ['history'],
  appliesTo: isUpdate,
  needs: needsPriorVersion,
  check: ({ prd, published }) =>
    (published ? itemChanges(published.prd, prd).renumbered : []).map(({ before, after }) =>
      report(
        prd,
        after,
        `${after.id} was ${before.id} in ${published?.name ?? ''}.`,
        `Give it back the id ${before.id}. New items take new numbers.`,
      ),
    ),
};

const reusedId: PrdRule = {
  id: 'prd/reused-id',
  dimension: 'D6',
  severity: MAJOR,
  summary: 'A published id seems to stand for another requirement now.',
  advice: 'Deprecate the old requirement, and give the new one an id of its own.',
  uses: ['history'],
  appliesTo: isUpdate,
  needs: needsPriorVersion,
  check: ({ prd, published }) =>
    (published ? itemChanges(published.prd, prd).reworded : [])
      .filter(isReplacement)
      .map(({ before, after }) =>
        report(
          prd,
          after,
          `${after.id} was published as "${before.title}", and says something else now.`,
          'Give the new requirement a new id, and delete the old one properly.',
        ),
      ),
};

const gapAfterRemoval: PrdRule = {
  id: 'prd/gap-after-removal',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'An unpublished item was removed from a draft, and its successors did not close up.',
  advice: 'Run Renumber Requirements. Ids that were never published leave no gap.',
  uses: ['history'],
  appliesTo: (context) => isUpdate(context) && isDraft(context),
  needs: needsPriorVersion,
  check: (context) =>
    numberingGaps(context).flatMap(({ item, skipped }) => {
      const removed = draftedItem(context, skipped);
      return removed
        ? report(
            context.prd,
            item,
            `${removed.id} was removed and left a gap before ${item.id}.`,
            'Run Renumber Requirements.',
          )
        : [];
    }),
};

const stubInDraft: PrdRule = {
  id: 'prd/stub-in-draft',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'A draft keeps a stub for a removed item.',
  advice: 'Delete the stub. A draft shows only what is proposed now.',
  uses: ['history'],
  appliesTo: isDraft,
  // A published stub is allowed, and only the published version shows which stubs those are.
  needs: ({ prd, published }) =>
    !published && prd.field('updates') && prd.items.some(({ stub }) => stub)
      ? 'the last published version'
      : undefined,
  check: ({ prd, published }) =>
    prd.items
      .filter(({ stub, key }) => stub && !published?.prd.item(key)?.stub)
      .map((item) =>
        report(
          prd,
          item,
          `${item.id} is left as a stub in a draft.`,
          'Delete it. Stubs are added at publication.',
          fixWith('Delete the stub', deleteLines(prd.file, item.extent)),
        ),
      ),
};

const NARRATED_REMOVAL = new RegExp(
  String.raw`\b(?:[Ff]ormerly|[Pp]reviously) ${PRD_ID}|\b${PRD_ID} (?:was|has been) (?:removed|deleted|dropped)\b|\b(?:[Rr]emoved|[Dd]eleted|[Dd]ropped) in this (?:revision|draft)\b`,
);

const narratedRemoval: PrdRule = {
  id: 'prd/narrated-removal',
  dimension: 'D6',
  severity: BLOCKER,
  summary: 'A draft tells of an item that was removed.',
  advice: 'Delete the remark. Git and the changelog keep the history.',
  appliesTo: isDraft,
  needs: needsEnglish,
  check: ({ prd }) =>
    reportNarration(
      prd,
      /formerly|previously|removed|deleted|dropped/i,
      NARRATED_REMOVAL,
      'A draft must not tell of a removal',
    ),
};

export const idStabilityRules = [
  deletedId,
  unqueuedDeletion,
  unrestoredDeletion,
  renumberedId,
  reusedId,
  gapAfterRemoval,
  stubInDraft,
  narratedRemoval,
];
