import { existsSync, readdirSync, readFileSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { IGNORE_FILE } from '../core/project/ignoreFiles';
import { fileWithinLimits, limitSize } from '../core/project/limits';
import type { Files, FolderEntry, OuterIgnoreFile } from '../core/project/ports';
import { SourceFile } from '../core/text/sourceFile';
import { decode } from './decode';
import { causeOf, errorCode } from './fileErrors';
import { gitIgnores } from './git/ignored';
import { Git } from './git/run';
import { ancestryOf, toProjectPath } from './roots';

/** Reads are synchronous: for many small files that is several times faster on Node. */
export function diskFiles(root: string, git = new Git(root)): Files {
  return {
    read(path) {
      const text = readText(join(root, path));
      return text === undefined ? undefined : fileWithinLimits(path, text);
    },
    list: (folder, onFault) => listFolder(join(root, folder), onFault),
    changedAt: (path) => changedAt(join(root, path)),
    outerIgnoreFiles: () => outerIgnoreFiles(root),
    gitIgnores: gitIgnores(git),
  };
}

/** Undefined when there is no such file. */
export function readText(path: string): string | undefined {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return undefined;
    limitSize(path, size);
    return decode(readFileSync(path));
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw new Error(causeOf(error), { cause: error });
  }
}

/** Whether the disk still has this version of a file. Undefined stands for no file. */
export function holds(path: string, version: SourceFile | undefined): boolean {
  const text = readText(path);
  return (text === undefined ? text : new SourceFile(path, text).text) === version?.text;
}

function changedAt(path: string): number | undefined {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return undefined;
  }
}

function isAbsent(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

function listFolder(folder: string, onFault?: (cause: string) => void): FolderEntry[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() || entry.isFile() || isLinkToFile(folder, entry))
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
  } catch (error) {
    if (!isAbsent(error)) onFault?.(causeOf(error));
    return [];
  }
}

function isLinkToFile(folder: string, entry: Dirent): boolean {
  try {
    return entry.isSymbolicLink() && statSync(join(folder, entry.name)).isFile();
  } catch {
    return false;
  }
}

function outerIgnoreFiles(root: string): OuterIgnoreFile[] {
  const ancestry = ancestryOf(root);
  const top = ancestry.findIndex((folder) => existsSync(join(folder, '.git')));
  return ancestry.slice(1, top + 1).map((folder) => ({
    path: toProjectPath(root, join(folder, IGNORE_FILE)),
    rootFromThere: toProjectPath(folder, root),
  }));
}
