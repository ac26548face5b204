/** The one way to read another revision of a project. Nothing is checked out. */

import { uniqueBy } from '../collections';
import { lazy, memoize } from '../memoize';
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

const pathsOf = memoize(
  ({ files }: ProjectChange) => new Set(files.flatMap(({ path, oldPath }) => [path, oldPath])),
);

/** Whether a change adds, edits, moves or deletes the file at a path. */
export function touches(change: ProjectChange, path: string): boolean {
  return pathsOf(change).has(path);
}

/** Where a file of the head was in the base, if it was there at all. */
export function earlierPathOf(change: ProjectChange, path: string): string {
  return oldPathsOf(change).get(path) ?? path;
}

const oldPathsOf = memoize(
  ({ files }: ProjectChange) => new Map(files.map(({ path, oldPath }) => [path, oldPath])),
);

/** The added and edited files, as the head has them. */
export const changedFilesOf = memoize(({ head, files }: ProjectChange): readonly SourceFile[] =>
  files.flatMap(({ path }) => (path === undefined ? [] : (head.file(path) ?? []))),
);

/** The edited and deleted files, as the base has them. */
export const earlierFilesOf = memoize(({ base, files }: ProjectChange): readonly SourceFile[] =>
  files.flatMap(({ oldPath }) => (oldPath === undefined ? [] : (base.file(oldPath) ?? []))),
);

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
  const { revisions, files } = head.host;
  const [tracked, untracked] = await Promise.all([
    revisions.changedSince(commit),
    revisions.untracked([]),
  ]);
  const saved: PathChange[] = [...untracked.map((path) => ({ path })), ...tracked];
  const unsaved = (files.unsavedPaths?.() ?? [])
    .filter((path) => !saved.some((each) => each.path === path) && !head.isIgnoredByGit(path))
    .map((path) => ({ path, oldPath: path }));
  return changeFrom(commit, head, [...saved, ...unsaved], keptPaths);
}

/** The change from one commit to another. A first commit has no `base`. */
export async function changeBetween(
  project: Project,
  base: string | undefined,
  commit: string,
): Promise<ProjectChange> {
  // Configured reports are of the working tree. Those that the user named are meant for this head.
  const { revisions, testReports = [] } = project.host;
  const [atCommit, files] = await Promise.all([
    changeSince(project, commit, testReports),
    revisions.changedIn({ commit, parent: base }),
  ]);
  const head = new Project({ ...atCommit.base.host, testReports });
  return base === undefined ? changeFromNothing(head) : changeFrom(base, head, files);
}

/** The change that adds every file of a project. */
export function changeFromNothing(head: Project): ProjectChange {
  const paths = head.paths(() => true);
  const base = new Project({
    ...head.host,
    files: overlay(head.host.files, new Map(paths.map((path) => [path, undefined]))),
    repository: () => Promise.reject(new Error('the repository has no commits yet')),
    testReports: [],
  });
  return { base, head, files: paths.map((path) => ({ path })) };
}

async function changeFrom(
  commit: string,
  head: Project,
  candidates: readonly PathChange[],
  keptPaths: readonly string[] = [],
): Promise<ProjectChange> {
  const { revisions } = head.host;
  const earlier = new Map(
    await Promise.all(
      candidates
        .flatMap(({ oldPath }) => oldPath ?? [])
        .map(async (path) => [path, await revisions.read(commit, path)] as const),
    ),
  );
  // Git also lists a file that was only touched, or that was edited and put back.
  const files = candidates.filter(
    ({ path, oldPath }) => !path || path !== oldPath || !holds(head, path, earlier.get(path)),
  );
  const absent = files
    .flatMap(({ path }) => path ?? [])
    .filter((path) => !keptPaths.some((kept) => isWithin(kept, path)))
    .map((path) => [path, undefined] as const);
  const restored = files
    .flatMap(({ oldPath }) => oldPath ?? [])
    .map((path) => [path, earlier.get(path) ?? NOT_IN_CLONE] as const);
  const base = new Project({
    ...head.host,
    files: overlay(head.host.files, new Map([...absent, ...restored])),
    repository: lazy(() => revisions.historyAt(commit)),
    // The reports are of the head, and say nothing of how the tests went before.
    testReports: [],
  });
  return { base, head, files };
}

/** Whether a project's file has this text, however its lines end. */
function holds({ host }: Project, path: string, text: string | undefined): boolean {
  try {
    return text !== undefined && host.files.read(path)?.text === new SourceFile(path, text).text;
  } catch {
    return false;
  }
}

const NOT_IN_CLONE = new Error('git lacks an earlier version of it, as a partial clone may');

/** The files, with some texts replaced. Undefined removes a file, and an error makes it unreadable. */
function overlay(files: Files, texts: ReadonlyMap<string, string | Error | undefined>): Files {
  const present = [...texts.keys()].filter((path) => texts.get(path) !== undefined);
  return {
    ...files,
    changedAt: (path) => (texts.has(path) ? undefined : files.changedAt(path)),
    read(path) {
      if (!texts.has(path)) return files.read(path);
      const text = texts.get(path);
      if (text instanceof Error) throw text;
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
