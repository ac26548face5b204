/** Where a PRD stands in its life, which decides the rules that apply to it. */

import { versionField, versionOf } from '../../../specs/prd/fields';
import type { Prd } from '../../../specs/prd/prd';
import type { Span } from '../../../text/position';
import type { Subject } from '../inputs/context';

export const isDraft = ({ prd }: Subject): boolean => prd.template.lifecycle && !prd.isPublished;
export const isUpdate = ({ update }: Subject): boolean => update !== undefined;

export function anEarlierVersion({ prior, update, historyObstacle }: Subject): string | undefined {
  // An inferred update has git behind it, where no other version means that nothing has changed.
  return prior || update === 'inferred'
    ? undefined
    : `the prior version${historyObstacle ? ` (${historyObstacle})` : ''}`;
}

/** A draft that is now published, or a published version that has a new number. */
export function isPublishing({ prd, prior }: Subject): boolean {
  if (!prd.template.lifecycle || !prd.isPublished || !prior) return false;
  return (
    !prior.prd.isPublished || versionOf(prior.prd.file)?.join() !== versionOf(prd.file)?.join()
  );
}

export function versionPlace(prd: Prd): Span {
  return versionField(prd.file) ?? prd.title;
}
