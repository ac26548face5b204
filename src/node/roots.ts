import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ROOT_MARKERS } from '../core/project/config';
import { chooseRoot } from '../core/project/root';

/** The root of the project that a folder is in, by its markers or its repository. */
export function findRoot(folder: string): string | undefined {
  return chooseRoot(ancestryOf(folder), (ancestor, name) => existsSync(join(ancestor, name)));
}

/** As `findRoot`, but a repository with no marker is no project. */
export function findMarkedRoot(folder: string): string | undefined {
  return ancestryOf(folder).find((ancestor) =>
    ROOT_MARKERS.some((marker) => existsSync(join(ancestor, marker))),
  );
}

/** The top of the clone that a folder is in, up to a limit. A submodule's `.git` is only a file. */
export function findCheckout(limit: string, folder: string): string | undefined {
  return ancestryOf(folder).find(
    (ancestor) => isInside(limit, ancestor) && existsSync(join(ancestor, '.git', 'HEAD')),
  );
}

/** The folder itself, and then each one above it. */
export function ancestryOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestryOf(dirname(folder))];
}

/** A path as the core writes it: relative to the root, with `/`. It may lead outside. */
export function toProjectPath(root: string, absolute: string): string {
  return relative(root, absolute).split(sep).join('/');
}

export function isInside(root: string, absolute: string): boolean {
  const path = toProjectPath(root, absolute);
  return path !== '..' && !path.startsWith('../') && !isAbsolute(path);
}
