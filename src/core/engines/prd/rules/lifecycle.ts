/** A PRD's lifecycle stage (draft, update, publishing), which decides the rules that apply. */

import { versionField } from '../../../specs/prd/fields';
import type { Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import type { Span } from '../../../text/position';
import { isSameRelease } from '../changes/releases';
import type { PrdContext } from '../inputs/context';

export const isDraft = ({ prd }: PrdContext): boolean => prd.template.lifecycle && !prd.isPublished;
export const isUpdate = ({ update }: PrdContext): boolean => update !== undefined;

export function needsPriorVersion({
  prior,
  update,
  historyObstacle,
}: PrdContext): string | undefined {
  // An inferred update comes from git, so having no prior version means that nothing has changed.
  return prior || update === 'inferred'
    ? undefined
    : `the prior version${historyObstacle ? ` (${historyObstacle})` : ''}`;
}

/** A draft that is now published, or a published version that has a new number. */
export function isPublishing({ prd, releases, wasDrafted }: PrdContext): boolean {
  if (!prd.template.lifecycle || !prd.isPublished) return false;
  return wasDrafted || releases.some((release) => !isSameRelease(release.prd, prd));
}

/** The item that had an id in an earlier draft of this update. */
export function draftedItem({ update, drafts }: PrdContext, key: string): Item | undefined {
  return update && drafts.map(({ prd }) => prd.item(key)).findLast(Boolean);
}

export function versionSpan(prd: Prd): Span {
  return versionField(prd.file) ?? prd.title;
}
