import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Dirent,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { NewFile } from '../core/findings/finding';
import { fileWithinLimits, limitSize } from '../core/project/limits';
import { IGNORE_FILE } from '../core/project/listing';
import type { Files, FolderEntry, OuterIgnoreFile } from '../core/project/ports';
import { messageOf } from '../core/text/wording';
import { ancestryOf, toProjectPath } from './roots';

const CAUSES: Readonly<Partial<Record<string, string>>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  EEXIST: 'a file stands where a folder is needed',
  ENOTDIR: 'a file stands where a folder is needed',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
  ELOOP: 'it is a link that leads in a circle',
};

/** Reads are synchronous: for many small files that is several times faster on Node. */
export function diskFiles(root: string): Files {
  return {
    read(path) {
      const text = readText(join(root, path));
      return text === undefined ? undefined : fileWithinLimits(path, text);
    },
    list: (folder, onFault) => listFolder(join(root, folder), onFault),
    outerIgnoreFiles: () => outerIgnoreFiles(root),
  };
}

/** Undefined when there is no such file. */
export function readText(path: string): string | undefined {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return undefined;
    limitSize(path, size);
    // Decoding in the same call is much faster, and nearly every file is UTF-8.
    const text = readFileSync(path, 'utf8');
    return text.includes('\uFFFD') ? decode(readFileSync(path)) : text;
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw explained(error);
  }
}

/** Never overwrites. Says whether the file was created. */
export function createFile(root: string, { path, text }: NewFile): boolean {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  try {
    writeFileSync(join(root, path), text, { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

/** All at once or not at all, so that a failure leaves the earlier file whole. */
export function replaceFile(path: string, text: string, mode?: number): void {
  const temporary = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, text, { mode });
    renameSync(temporary, path);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw explained(error);
  }
}

/** UTF-8, or else what Windows saves: UTF-16 with a byte order mark, or its Western code page. */
export function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  const text = bytes.toString('utf8');
  const isLegacy = !isUtf8(bytes) && !/[\u0080-\uFFFC]/.test(text);
  return isLegacy ? new TextDecoder('windows-1252').decode(bytes) : text;
}

function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

function isAbsent(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

/** Node's own messages hold absolute paths and system calls. */
function explained(error: unknown): Error {
  const code = errorCode(error);
  return new Error(code === undefined ? messageOf(error) : (CAUSES[code] ?? code), {
    cause: error,
  });
}

function listFolder(folder: string, onFault?: (cause: string) => void): FolderEntry[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() || entry.isFile() || isLinkToFile(folder, entry))
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
  } catch (error) {
    if (!isAbsent(error)) onFault?.(explained(error).message);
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
