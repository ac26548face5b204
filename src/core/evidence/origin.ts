import { historyOf, type History } from '../history/history';
import { memoize } from '../memoize';
import type { Commit, Host } from '../project/ports';
import type { Tag } from '../tests/projectTags';
import { trace, type Arrival } from './trace';

/** How a tag came to be on its test. */
export interface Origin {
  /** Undefined while the tag is not committed. */
  readonly commit: Commit | undefined;
  readonly arrival: Arrival;
  /** The commits that changed the test's code, with the tag or since. Newest first. */
  readonly rewrites: readonly Commit[];
  /** Its code has changes that are not committed yet. */
  readonly isBeingRewritten: boolean;
}

/** Rejects, with the cause, when the history cannot be read. */
export function originOf(tag: Tag, host: Host): Promise<Origin> {
  return originsIn(host)(tag);
}

const originsIn = memoize((host: Host) =>
  memoize(async (tag: Tag) => findOrigin(tag, await historyOf(host), host)),
);

async function findOrigin(tag: Tag, history: History, host: Host): Promise<Origin> {
  const { commit, rewrites, ...rest } = await history.remember(
    ['origin', tag.file, JSON.stringify(tag.test.span), tag.requirement],
    () => trace(tag, history, host),
  );
  return {
    commit: commit === undefined ? undefined : history.graph.get(commit),
    ...rest,
    rewrites: rewrites.map((id) => history.graph.get(id)),
  };
}
