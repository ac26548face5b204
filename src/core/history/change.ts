/** The one way to read another revision of a project. Nothing is checked out. */

import { uniqueBy } from '../collections';
import { lazy } from '../memoize';
import { fileWithinLimits } from '../project/limits';
import type { Files, PathChange } from '../project/ports';
import { Project } from '../project/project';
import { UserError } from '../project/userError';
import { isWithin, joinPath, relativePath } from '../text/paths';
import { SourceFile } from '../text/sourceFile';

export interface ProjectChange {
  readonly base: Project;
  readonly head: Project;
  readonly files: readonly PathChange[];
}

/** The id of the commit that the user named. */
export async function resolveCommit({ host }: Project, revision: string): Promise<string> {
  const commit = await host.revisions.resolve(revision);
  if (commit === undefined)
    throw new UserError(`${revision}: there is no such revision in this repository.`);
  return commit;
}

/** The id of the commit where two revisions parted. */
export async function mergeBase(project: Project, first: string, second: string): Promise<string> {
  const base = await project.host.revisions.mergeBase(
    await resolveCommit(project, first),
    await resolveCommit(project, second),
  );
  if (base === undefined)
    throw new UserError(
      `${first} and ${second} have no commit in common. Is this a shallow clone?`,
    );
  return base;
}

/** A file as a commit or the index has it. Undefined if it is not there. */
export async function fileAt(
  project: Project,
  version: string,
  path: string,
): Promise<SourceFile | undefined> {
  const text = await project.host.revisions.read(version, path);
  return text === undefined ? undefined : new SourceFile(path, text);
}

/** The change from a commit to the working tree. `keptPaths` that the commit lacks stay in its base. */
export async function changeSince(
  head: Project,
  commit: string,
  keptPaths: readonly string[] = [],
): Promise<ProjectChange> {
  const { revisions } = head.host;
  const [tracked, untracked] = await Promise.all([
    revisions.changedSince(commit),
    revisions.untracked([]),
  ]);
  const files: PathChange[] = [...untracked.map((path) => ({ path })), ...tracked];
  const earlier = await Promise.all(
    files
      .flatMap(({ oldPath }) => oldPath ?? [])
      .map(async (path) => [path, await revisions.read(commit, path)] as const),
  );
  const absent = files
    .flatMap(({ path }) => path ?? [])
    .filter((path) => !keptPaths.includes(path))
    .map((path) => [path, undefined] as const);
  const base = new Project({
    ...head.host,
    files: overlay(head.host.files, new Map([...absent, ...earlier])),
    repository: lazy(() => revisions.historyAt(commit)),
    // The reports are of the working tree, and say nothing of how the tests went before.
    testReports: [],
  });
  return { base, head, files };
}

/** The files, with some texts replaced. Undefined text removes a file. */
function overlay(files: Files, texts: ReadonlyMap<string, string | undefined>): Files {
  const present = [...texts.keys()].filter((path) => texts.get(path) !== undefined);
  return {
    ...files,
    read(path) {
      if (!texts.has(path)) return files.read(path);
      const text = texts.get(path);
      return text === undefined ? undefined : fileWithinLimits(path, text);
    },
    list(folder) {
      const restored = present
        .filter((path) => isWithin(folder, path))
        .map((path) => relativePath(folder, path).split('/'))
        .map(([name = '', ...below]) => ({ name, isFolder: below.length > 0 }));
      const kept = files.list(folder).filter(({ name }) => !texts.has(joinPath(folder, name)));
      return uniqueBy([...restored, ...kept], ({ name }) => name);
    },
  };
}
