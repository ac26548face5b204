/** A PRD's lifecycle stage (draft, update, publishing), which decides the rules that apply. */

import { prdVersionOf, versionField } from '../../../specs/prd/fields';
import type { Prd } from '../../../specs/prd/prd';
import type { Span } from '../../../text/position';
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
export function isPublishing({ prd, prior }: PrdContext): boolean {
  if (!prd.template.lifecycle || !prd.isPublished || !prior) return false;
  return (
    !prior.prd.isPublished ||
    prdVersionOf(prior.prd.file)?.join() !== prdVersionOf(prd.file)?.join()
  );
}

export function versionSpan(prd: Prd): Span {
  return versionField(prd.file) ?? prd.title;
}
