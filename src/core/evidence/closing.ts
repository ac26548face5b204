import type { History } from '../history/history';
import type { Commit } from '../project/ports';
import type { Project } from '../project/project';
import type { Claim } from '../specs/model';
import { utcDay } from './gap';

/** When a piece of work was claimed done. */
export interface Closing {
  readonly commit: Commit;
  readonly time: number;
  /** What took the claim's anchor out of this history. Undefined if nothing did. */
  readonly anchorLostTo?: 'rebase' | 'squash';
  /** Git contradicts the date that the claim gives, so `time` is a commit's. */
  readonly isRedated?: boolean;
}

/** As the claim has it. An anchor that is absent or lost gives way to the commit that wrote it. */
export async function closingOf(
  project: Project,
  claim: Claim,
  history: History,
): Promise<Closing> {
  const { commit: anchorId, time } = claim.anchor ?? {};
  const anchored = history.graph.resolve(anchorId ?? '');
  if (anchored && time !== undefined) {
    const isOlderThanAnchor = utcDay(time) < utcDay(anchored.authorTime);
    return isOlderThanAnchor ? redatedTo(anchored) : { commit: anchored, time };
  }

  const commit = await commitThatWrote(project, claim, history);
  if (!commit) throw new Error(`its ${claim.source} has no usable anchor and is not committed yet`);
  const closing = { commit, time: time ?? commit.authorTime };
  if (anchorId === undefined) return closing;
  // A rebase moves only the committer date. A squash takes the date of the merge, or of older work.
  const isRebased =
    commit.time > commit.authorTime && utcDay(closing.time) <= utcDay(commit.authorTime);
  return { ...closing, anchorLostTo: isRebased ? 'rebase' : 'squash' };
}

/**
 * The closing as git shows it, where that contradicts the claim: it is dated after the commit that
 * wrote it, or before a change that was already there.
 */
export async function contradictingClosing(
  project: Project,
  claim: Claim,
  stated: Closing,
  change: Commit | undefined,
  history: History,
): Promise<Closing | undefined> {
  if (!(await mayBeMisdated(project, claim, stated, change, history))) return undefined;
  const written = await commitThatWrote(project, claim, history);
  const writtenAt = written?.authorTime ?? project.host.now();
  if (utcDay(stated.time) > utcDay(writtenAt))
    return { ...stated, time: writtenAt, isRedated: true };

  const isBackdated =
    written &&
    change &&
    utcDay(stated.time) < utcDay(change.authorTime) &&
    history.graph.isAncestor(change, written);
  return isBackdated ? { ...stated, ...redatedTo(written) } : undefined;
}

/** False for nearly every honest claim, which spares a slow blame. */
async function mayBeMisdated(
  project: Project,
  { location }: Claim,
  stated: Closing,
  change: Commit | undefined,
  history: History,
): Promise<boolean> {
  const file = project.file(location.path);
  const day = utcDay(stated.time);
  if (!file || day > utcDay(project.host.now())) return true;
  const wasThereAt = (isEarly: (commit: Commit) => boolean): Promise<boolean> =>
    history.hadLine(file, location.range.start.line, isEarly);

  const isAfterAnchor = day > utcDay(stated.commit.authorTime);
  if (isAfterAnchor && (await wasThereAt(({ authorTime }) => utcDay(authorTime) < day)))
    return true;
  if (!change || day >= utcDay(change.authorTime)) return false;
  return !(await wasThereAt((commit) => history.graph.isBefore(commit, change)));
}

function redatedTo(commit: Commit): Closing {
  return { commit, time: commit.authorTime, isRedated: true };
}

async function commitThatWrote(
  project: Project,
  { location }: Claim,
  history: History,
): Promise<Commit | undefined> {
  const file = project.file(location.path);
  return file && history.commitOfLine(file, location.range.start.line);
}
