/** A project as it was where HEAD left some other revision, read with no checkout. */

import { uniqueBy } from '../../core/collections';
import { lazy } from '../../core/memoize';
import type { Files, Host } from '../../core/project/ports';
import { UserError } from '../../core/project/userError';
import { isWithin, joinPath } from '../../core/text/paths';
import { gitDiffs } from './diffs';
import { openRepository } from './repository';
import { mergeBase, resolveCommits } from './revision';
import { Git } from './run';

export interface Earlier {
  readonly host: Host;
  /** From the path that a file had then to the one that it has now. */
  readonly renames: ReadonlyMap<string, string>;
}

/** `settings` that did not exist then are read as they are now, or setting up would bring in the whole past. */
export async function earlierProject(
  root: string,
  host: Host,
  revision: string,
  settings: readonly string[],
): Promise<Earlier | undefined> {
  const git = new Git(root);
  const [named] = await resolveCommits(git, [revision]);
  // Before the first commit there is no earlier project.
  if (named === undefined && revision === 'HEAD') return undefined;
  if (named === undefined)
    throw new UserError(`${revision}: there is no such revision in this repository.`);
  // What that branch has mended or broken since is not this change's doing.
  const base = await mergeBase(git, [named, 'HEAD'], [revision, 'HEAD']);

  const [changes, untracked] = await Promise.all([
    git.text([
      'diff-index',
      '-z',
      '--raw',
      '--no-abbrev',
      '-M',
      '--relative',
      '--ignore-submodules',
      base,
      '--',
    ]),
    gitDiffs(root).untracked([]),
  ]);
  const blobs = new Map<string, string | undefined>(untracked.map((path) => [path, undefined]));
  const renames = new Map<string, string>();
  const fields = changes.split('\0').values();
  for (const field of fields) {
    const [, , blob, , status] = field.split(' ');
    if (status === undefined) continue;
    const path = String(fields.next().value);
    blobs.set(path, status === 'A' ? undefined : blob);
    if (!status.startsWith('R')) continue;
    const moved = String(fields.next().value);
    renames.set(path, moved);
    if (!blobs.has(moved)) blobs.set(moved, undefined);
  }

  for (const path of settings) if (blobs.get(path) === undefined) blobs.delete(path);

  const existing = [...blobs].filter(([, blob]) => blob !== undefined);
  const texts = existing.length > 0 ? await git.objects(existing.map(([, blob = '']) => blob)) : [];
  const then = new Map([
    ...blobs,
    ...existing.map(([path], index) => [path, texts[index]] as const),
  ]);
  return {
    renames,
    host: {
      ...host,
      files: overlaid(host.files, then),
      repository: lazy(() => openRepository(root, base)),
    },
  };
}

/** Undefined text is a file that was not there. */
function overlaid(files: Files, texts: ReadonlyMap<string, string | undefined>): Files {
  const present = [...texts.keys()].filter((path) => texts.get(path) !== undefined);
  return {
    ...files,
    read: (path) => (texts.has(path) ? texts.get(path) : files.read(path)),
    list(folder) {
      const restored = present
        .filter((path) => isWithin(folder, path))
        .map((path) => path.slice(joinPath(folder, '').length).split('/'))
        .map(([name = '', ...below]) => ({ name, isFolder: below.length > 0 }));
      const kept = files.list(folder).filter(({ name }) => !texts.has(joinPath(folder, name)));
      return uniqueBy([...restored, ...kept], ({ name }) => name);
    },
  };
}
