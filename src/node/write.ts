/** The one way to write a file, for every command and fix. */

import { randomUUID } from 'node:crypto';
import {
  accessSync,
  appendFileSync,
  chmodSync,
  chownSync,
  constants,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf, errorCode } from './fileErrors';

export interface WriteOptions {
  /** The file's name in an error message. Default: its path. */
  readonly name?: string;
  /** For a new file. An existing one keeps its mode. */
  readonly mode?: number;
  /** For an edit: whether the file still holds the text that the edit was made for. */
  readonly isUnchanged?: () => boolean;
}

export class WriteError extends Error {
  constructor(
    name: string,
    readonly reason: string,
    options?: ErrorOptions,
  ) {
    super(`${name} cannot be written: ${reason}.`, options);
  }
}

export const CHANGED_MEANWHILE = 'it was changed meanwhile';
const WRITE_BITS = 0o222;
const PERMISSION_BITS = 0o7777;

/** Keeps links, pipes, modes and owners. A failure leaves an ordinary file as it was. */
export function writeFile(path: string, text: string | Buffer, options: WriteOptions = {}): void {
  const { name = path, mode, isUnchanged = () => true } = options;
  const assertUnchanged = (): void => {
    if (!isUnchanged()) throw new Error(CHANGED_MEANWHILE);
  };
  try {
    mkdirSync(dirname(path), { recursive: true });
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing) assertWritable(path, existing);
    if (canBeReplaced(path, existing)) {
      replace(existing ? realpathSync(path) : path, text, existing ?? { mode }, assertUnchanged);
    } else {
      assertUnchanged();
      writeFileSync(path, text);
    }
  } catch (cause) {
    throw new WriteError(name, causeOf(cause), { cause });
  }
}

/** Never overwrites. Says whether the file was created. `path` is relative to `root`. */
export function createFile(root: string, { path, text }: { path: string; text: string }): boolean {
  try {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (lstatSync(join(root, path), { throwIfNoEntry: false })) return false;
    writeFileSync(join(root, path), text, { flag: 'wx' });
    return true;
  } catch (cause) {
    throw new WriteError(path, causeOf(cause), { cause });
  }
}

/** Adds whole lines in one write, which another program's append cannot split or overwrite. */
export function appendLines(path: string, lines: readonly string[], name: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing) assertWritable(path, existing);
    const saved = existing ? readFileSync(path, 'latin1') : '';
    if (saved.includes('\0')) throw new Error('it is not UTF-8');
    const ending = saved.includes('\r\n') ? '\r\n' : '\n';
    const start = saved === '' || saved.endsWith('\n') ? '' : ending;
    appendFileSync(path, start + lines.map((line) => line + ending).join(''));
  } catch (cause) {
    throw new WriteError(name, causeOf(cause), { cause });
  }
}

/** A rename would replace a read-only file, and so would any write by root. */
function assertWritable(path: string, { mode }: Stats): void {
  if ((mode & WRITE_BITS) === 0) throw new Error('it is read-only');
  accessSync(path, constants.W_OK);
}

/** A pipe, a device, a file with hard links and a link to a missing file are written in place. */
function canBeReplaced(path: string, existing: Stats | undefined): boolean {
  if (existing) return existing.isFile() && existing.nlink === 1;
  return !lstatSync(path, { throwIfNoEntry: false });
}

function replace(
  path: string,
  text: string | Buffer,
  like: Partial<Stats>,
  beforeRename: () => void,
): void {
  const temporary = join(dirname(path), `.specwarden-${randomUUID()}`);
  try {
    writeFileSync(temporary, text, { mode: like.mode });
    if (like.uid !== undefined && like.gid !== undefined) keepOwner(temporary, like.uid, like.gid);
    // The umask has narrowed the mode.
    if (like.mode !== undefined) chmodSync(temporary, like.mode & PERMISSION_BITS);
    beforeRename();
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function keepOwner(path: string, user: number, group: number): void {
  try {
    chownSync(path, user, group);
  } catch (error) {
    // Only root can give a file away.
    if (errorCode(error) !== 'EPERM') throw error;
  }
}
