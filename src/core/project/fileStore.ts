import { remember } from '../memoize';
import { ancestorsOf, baseName, folderOf } from '../text/paths';
import { startOfFile } from '../text/position';
import type { Problem } from '../text/problem';
import { SourceFile } from '../text/sourceFile';
import { messageOf } from '../text/wording';
import { CONFIG_FILE } from './config';
import { limitNesting, limitSize } from './limits';
import { IGNORE_FILE, Listing } from './listing';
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

/** A search through the project's files that is kept up to date, so that an edit costs one file's test. */
export interface Selection {
  /** Plain data: a name, and all that the two tests depend on beside the file. */
  readonly key: readonly unknown[];
  readonly isWanted: (path: string) => boolean;
  readonly holds?: (file: SourceFile) => boolean;
}

interface Selected {
  readonly candidates: ReadonlySet<string>;
  readonly untested: Set<string>;
  readonly hits: Set<string>;
}

type Reading = { readonly file?: SourceFile; readonly problem?: Problem };

/** Reads each file once, and gives the same `SourceFile` until its text changes. */
export class FileStore {
  readonly #files: Files;
  readonly #readings = new Map<string, Reading>();
  /** The paths that were read, and every folder above one. */
  readonly #touched = new Set<string>();
  readonly #selections = new Map<string, Selected>();
  #listing: Listing | undefined;

  constructor(files: Files) {
    this.#files = files;
  }

  file(path: string): SourceFile | undefined {
    return remember(this.#readings, path, () => this.#read(path)).file;
  }

  problem(path: string): Problem | undefined {
    return this.#readings.get(path)?.problem;
  }

  listing(exclude: readonly string[]): Listing {
    return (this.#listing ??= new Listing(this.#files, exclude));
  }

  /** In path order. A file that cannot be read is selected, so that someone asks why. */
  select({ key, isWanted, holds }: Selection, listing: Listing): string[] {
    const { untested, hits } = remember(this.#selections, JSON.stringify(key), () => {
      const candidates = new Set(listing.find(isWanted));
      return { candidates, untested: new Set(candidates), hits: new Set<string>() };
    });
    for (const path of untested) {
      const file = this.file(path);
      if (file && holds?.(file) === false) hits.delete(path);
      else hits.add(path);
    }
    untested.clear();
    return [...hits].sort();
  }

  /** True for what a build leaves in ignored folders. Documents and data may be looked for even there. */
  isNoise(path: string): boolean {
    return (
      !/\.(?:md|jsonl?)$/i.test(path) &&
      baseName(path) !== IGNORE_FILE &&
      !this.#touched.has(path) &&
      this.#listing?.ignores(path) === true
    );
  }

  /** Drops what the changes outdate, and says which files that was. */
  forget({ edited = [], moved = [] }: FileChanges): string[] {
    if (changesListing({ edited, moved })) {
      this.#listing = undefined;
      this.#selections.clear();
    }
    const gone = new Set(moved);
    const inMoved = [...(gone.size > 0 ? this.#readings.keys() : [])].filter((path) =>
      [path, ...ancestorsOf(path)].some((each) => gone.has(each)),
    );
    const outdated = [...inMoved, ...edited.filter((path) => this.#isOutdated(path))];
    for (const path of outdated) {
      this.#readings.delete(path);
      for (const { candidates, untested } of this.#selections.values())
        if (candidates.has(path)) untested.add(path);
    }
    return outdated;
  }

  #isOutdated(path: string): boolean {
    const known = this.#readings.get(path);
    if (!known) return false;
    return !known.file || known.file.text !== this.#read(path).file?.text;
  }

  #read(path: string): Reading {
    for (let each = path; !this.#touched.has(each); each = folderOf(each)) this.#touched.add(each);
    try {
      const text = this.#files.read(path);
      if (text === undefined) return {};
      limitSize(path, text.length);
      const file = new SourceFile(path, text);
      limitNesting(file);
      return { file };
    } catch (error) {
      return { problem: cannotRead(path, error) };
    }
  }
}
