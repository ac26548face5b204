import { remember } from '../memoize';
import { ancestorsOf, baseName } from '../text/paths';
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

type Reading = { readonly file?: SourceFile; readonly problem?: Problem };

/** Reads each file once, and gives the same `SourceFile` until its text changes. */
export class FileStore {
  readonly #files: Files;
  readonly #readings = new Map<string, Reading>();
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

  /** Drops what the changes outdate, and says which files that was. */
  forget({ edited = [], moved = [] }: FileChanges): string[] {
    if (changesListing({ edited, moved })) this.#listing = undefined;
        const gone = new Set(moved);
    const inMoved = [...(gone.size > 0 ? this.#readings.keys() : [])].filter((path) =>
      [path, ...ancestorsOf(path)].some((each) => gone.has(each)),
    );
const outdated = [...inMoved, ...edited.filter((path) => this.#isOutdated(path))];
    for (const path of outdated) this.#readings.delete(path);
    return outdated;
  }

  #isOutdated(path: string): boolean {
    const known = this.#readings.get(path);
    if (!known) return false;
    return !known.file || known.file.text !== this.#read(path).file?.text;
  }

  #read(path: string): Reading {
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
