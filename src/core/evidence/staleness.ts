/** Tags whose requirement was reworded after their test last changed. */

import { groupBy } from '../collections';
import { historyOf } from '../history/history';
import type { Commit, Host } from '../project/ports';
import type { Requirement, RequirementReader } from '../specs/model';
import type { Tag } from '../tests/projectTags';
import type { SourceFile } from '../text/sourceFile';
import type { Covered } from './coverage';
import { originOf, type FormerIds } from './origin';
import {
  formerIdsOf,
  normalizeWording,
  requirementHistoryOf,
  wordingOf,
  type Rewording,
} from './rewordings';

export interface StaleTag {
  readonly tag: Tag;
  readonly requirement: Requirement;
  /** The wording when the test last changed. */
  readonly before: string;
  /** The latest rewording. Undefined while it is not committed. */
  readonly commit: Commit | undefined;
}

/** For the requirements that one file defines. Rejects when there is no history to read. */
export async function staleTagsIn(
  file: SourceFile,
  requirements: readonly Covered[],
  reader: RequirementReader,
  host: Host,
): Promise<StaleTag[]> {
  const history = await requirementHistoryOf(file, reader, host);
  const rewordingsById = groupBy(history.rewordings, ({ id }) => id);
  const results = requirements.flatMap((requirement) => {
    const rewordings = rewordingsById.get(requirement.id);
    if (!rewordings) return [];
    const formerIds: FormerIds = () => formerIdsOf(requirement.id, file, reader, host);
    return requirement.tags
      .filter(({ isFixture }) => !isFixture)
      .map((tag) => asStale(tag, requirement, rewordings, formerIds, host));
  });
  return (await Promise.all(results)).filter((stale) => stale !== undefined);
}

async function asStale(
  tag: Tag,
  requirement: Requirement,
  rewordings: readonly Rewording[],
  formerIds: FormerIds,
  host: Host,
): Promise<StaleTag | undefined> {
  const { graph } = await historyOf(host);
  const { commit: tagged, rewrites, isBeingRewritten } = await originOf(tag, formerIds, host);
  const lastTestChange = rewrites[0] ?? tagged;
  if (!lastTestChange || isBeingRewritten) return undefined;

  // By ancestry and not by date, which a rebase or a slow clock would upset.
  const since = rewordings
    .map(({ commit, before }) => ({
      before,
      commit: commit === undefined ? commit : graph.get(commit),
    }))
    .filter(({ commit }) => !commit || graph.diverge(commit, lastTestChange).ahead > 0);
  const before = since.at(-1)?.before;
  if (before === undefined || normalizeWording(before) === normalizeWording(wordingOf(requirement)))
    return undefined;
  return { tag, requirement, before, commit: since[0]?.commit };
}

/** Whether the text that is quoted under the requirement is among what has changed. */
export function hasNewQuotation({ requirement, before }: StaleTag): boolean {
  return !normalizeWording(before).endsWith(normalizeWording(requirement.quotation ?? ''));
}
