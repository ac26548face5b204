import { shortSha } from '../../history/commitGraph';
import {
  changeBetween,
  changeFromNothing,
  changeSince,
  mergeBase,
  resolveCommit,
  type ProjectChange,
} from '../../history/change';
import type { Project } from '../../project/project';
import { UserError } from '../../project/userError';
import { messageOf } from '../../text/wording';

export interface RevisionOptions {
  /** Default: HEAD for the working tree, and otherwise the head's first parent. */
  readonly base?: string | undefined;
  /** Default: the working tree. */
  readonly head?: string | undefined;
}

export interface ComparedRevisions {
  readonly change: ProjectChange;
  /** The ids of the commits. There is no base before a first commit, and no head for the working tree. */
  readonly base: string | undefined;
  readonly head: string | undefined;
  /** Such as "from 1a2b3c4 to the working tree". */
  readonly range: string;
}

/** What the other branch has done since the two parted is no part of the change. */
export async function compareRevisions(
  project: Project,
  options: RevisionOptions,
): Promise<ComparedRevisions> {
  const head = options.head === undefined ? undefined : await resolveCommit(project, options.head);
  const base =
    options.base === undefined
      ? await defaultBase(project, head)
      : await mergeBase(project, options.base, options.head ?? 'HEAD');
  const change = await changeOf(project, base, head);
  const from = base === undefined ? 'an empty repository' : shortSha({ id: base });
  const to = head === undefined ? 'the working tree' : shortSha({ id: head });
  return { change, base, head, range: `from ${from} to ${to}` };
}

async function changeOf(
  project: Project,
  base: string | undefined,
  head: string | undefined,
): Promise<ProjectChange> {
  if (head !== undefined) return changeBetween(project, base, head);
  return base === undefined ? changeFromNothing(project) : changeSince(project, base);
}

async function defaultBase(
  { host }: Project,
  head: string | undefined,
): Promise<string | undefined> {
  const base = await host.revisions.resolve(head === undefined ? 'HEAD' : `${head}^`);
  // In a shallow clone, the oldest commit only seems to be the first.
  if (base === undefined && head !== undefined)
    await host.revisions.historyAt(head).catch((error: unknown) => {
      throw new UserError(
        `The parent of ${shortSha({ id: head })} cannot be read: ${messageOf(error)}.`,
      );
    });
  return base;
}
