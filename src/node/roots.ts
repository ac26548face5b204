import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { chooseRoot } from '../core/project/root';

/** The root of the project that a folder is in, by its markers or its repository. */
export function findRoot(folder: string): string | undefined {
  return chooseRoot(ancestryOf(folder), (ancestor, name) => existsSync(join(ancestor, name)));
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
