import { remember } from '../memoize';
import { ancestorsOf, baseName, folderOf } from '../text/paths';
import { startOfFile } from '../text/position';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import { messageOf } from '../text/wording';
import { CONFIG_FILE } from './config';
import { IGNORE_FILE } from './ignoreFiles';
import { Listing } from './listing';
import type { Files } from './ports';

export interface FileChanges {
  /** Files whose text may differ. */
  readonly edited?: readonly string[];
  /** Files or folders that appeared or went away. */
  readonly moved?: readonly string[];
}

/** Whether the changes can alter which files, and which nested projects, there are. */
export function changesListing({ edited = [], moved = [] }: FileChanges): boolean {
  return (
    moved.length > 0 ||
    edited.some((path) => path === CONFIG_FILE || baseName(path) === IGNORE_FILE)
  );
}

export function cannotRead(path: string, cause: unknown): Problem {
  return { location: startOfFile(path), message: `This file cannot be read: ${messageOf(cause)}.` };
}

/** Both are undefined for a file that does not exist. */
export interface ReadResult {
  readonly file?: SourceFile | undefined;
  readonly problem?: Problem;
}

/** The files of one snapshot. Each is read at most once, and a result is never replaced. */
export class FileStore {
  readonly #files: Files;
  #results = new Map<string, ReadResult>();
  #listing: Listing | undefined;
  /** Every path that this store or a related one has read, and the folders above. It only grows. */
  #everRead = new Set<string>();

  constructor(files: Files) {
    this.#files = files;
  }

  read(path: string): ReadResult {
    return this.#results.get(path) ?? remember(this.#results, path, () => this.#readAfresh(path));
  }

  listing(exclude: readonly string[]): Listing {
    return (this.#listing ??= new Listing(this.#files, exclude));
  }

  /** Whether a path is build output in an ignored folder. Documents and data matter even there. */
  isIrrelevant(path: string): boolean {
    return (
      !/\.(?:md|jsonl?)$/i.test(path) &&
      baseName(path) !== IGNORE_FILE &&
      !this.#everRead.has(path) &&
      this.#listing?.wouldLeaveOut(path) === true
    );
  }

  /** The paths that this store has read, and that the changes have made out of date. */
  outdatedBy({ edited = [], moved = [] }: FileChanges): string[] {
    const movedPaths = new Set(moved);
    const underMoved = [...(moved.length > 0 ? this.#results.keys() : [])].filter((path) =>
      [path, ...ancestorsOf(path)].some((each) => movedPaths.has(each)),
    );
    return [...underMoved, ...edited.filter((path) => this.#hasChanged(path))];
  }

  /** A copy that will read these paths again. */
  without(paths: readonly string[], { keepsListing }: { keepsListing: boolean }): FileStore {
    const copy = new FileStore(this.#files);
    copy.#results = new Map(this.#results);
    copy.#listing = keepsListing ? this.#listing : undefined;
    copy.#everRead = this.#everRead;
    for (const path of paths) copy.#results.delete(path);
    return copy;
  }

  #hasChanged(path: string): boolean {
    const known = this.#results.get(path);
    if (!known) return false;
    return !known.file || known.file.text !== this.#readAfresh(path).file?.text;
  }

  #readAfresh(path: string): ReadResult {
    for (let each = path; !this.#everRead.has(each); each = folderOf(each))
      this.#everRead.add(each);
    try {
      return { file: this.#files.read(path) };
    } catch (error) {
      return { problem: cannotRead(path, error) };
    }
  }
}
