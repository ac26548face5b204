import { historyOf, type History } from '../history/history';
import { lazy, memoize, remember } from '../memoize';
import type { Commit, Host } from '../project/ports';
import type { Tag } from '../tests/projectTags';
import { trace, type Arrival, type Trace } from './trace';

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

/** The ids that a tag's requirement had before it was renamed. Asked for only when they matter. */
export type FormerIds = () => Promise<readonly string[]>;

/** A tag that was pointed at another requirement is a new tag. Rejects if history cannot be read. */
export async function originOf(tag: Tag, formerIds: FormerIds, host: Host): Promise<Origin> {
  const history = await historyOf(host);
  const plain = await traceOf(tag, [], history, host);
  const ids = plain.isRetargeted ? await formerIds() : [];
  const { commit, arrival, rewrites, isBeingRewritten } =
    ids.length > 0 ? await traceOf(tag, ids, history, host) : plain;
  return {
    commit: commit === undefined ? undefined : history.graph.get(commit),
    arrival,
    rewrites: rewrites.map((id) => history.graph.get(id)),
    isBeingRewritten,
  };
}

const tracesIn = memoize<History, (tag: Tag) => Map<string, Promise<Trace>>>(() =>
  memoize(() => new Map()),
);

function traceOf(
  tag: Tag,
  formerIds: readonly string[],
  history: History,
  host: Host,
): Promise<Trace> {
  const inputs = JSON.stringify([tag.test.span, tag.requirement, formerIds]);
  return remember(tracesIn(history)(tag), inputs, async () => {
    const compute = lazy(() => trace(tag, formerIds, history, host));
    const found = await history.remember(['origin', tag.file, inputs], compute);
    return found.dependsOnHead ? compute() : found;
  });
}
