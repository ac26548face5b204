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

/** Past this many, copying the recent results at each edit costs more than sharing them does. */
const MOST_RECENT = 100;

/** For each list of paths, the file at each. */
type FileLists = Map<readonly string[], readonly (SourceFile | undefined)[]>;

/** The files of one snapshot. Each is read at most once, and a result is never replaced. */
export class FileStore {
  readonly #files: Files;
  /** Never changed, so that stores can share it. Typing in a file then copies only `#recent`. */
  #shared: ReadonlyMap<string, ReadResult> = new Map();
  #recent = new Map<string, ReadResult>();
  readonly #lists: FileLists = new Map();
  /** The lists of the store before, without the files that have changed since. */
  readonly #earlierLists: FileLists = new Map();
  #listing: Listing | undefined;
  /** Every path that this store or a related one has read, and the folders above. It only grows. */
  #everRead = new Set<string>();

  constructor(files: Files) {
    this.#files = files;
  }

  read(path: string): ReadResult {
    return this.#known(path) ?? remember(this.#recent, path, () => this.#readAfresh(path));
  }

  /** Given the same list after an edit, it looks up only the edited files again. */
  readAll(paths: readonly string[]): readonly (SourceFile | undefined)[] {
    return remember(this.#lists, paths, () => {
      const earlier = this.#earlierLists.get(paths);
      return paths.map((path, index) => earlier?.[index] ?? this.read(path).file);
    });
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
    const known = moved.length > 0 ? [...this.#shared.keys(), ...this.#recent.keys()] : [];
    const underMoved = known.filter((path) =>
      [path, ...ancestorsOf(path)].some((each) => movedPaths.has(each)),
    );
    return [...underMoved, ...edited.filter((path) => this.#hasChanged(path))];
  }

  /** A copy that will read these paths again. */
  without(paths: readonly string[], { keepsListing }: { keepsListing: boolean }): FileStore {
    const copy = new FileStore(this.#files);
    const keepsShared =
      this.#recent.size < MOST_RECENT && !paths.some((path) => this.#shared.has(path));
    const results = new Map(keepsShared ? this.#recent : [...this.#shared, ...this.#recent]);
    for (const path of paths) results.delete(path);
    if (keepsShared) [copy.#shared, copy.#recent] = [this.#shared, results];
    else copy.#shared = results;
    copy.#listing = keepsListing ? this.#listing : undefined;
    copy.#everRead = this.#everRead;
    const outdated = new Set(paths);
    for (const [listed, files] of keepsListing ? this.#lists : [])
      copy.#earlierLists.set(
        listed,
        listed.map((path, index) => (outdated.has(path) ? undefined : files[index])),
      );
    return copy;
  }

  #known(path: string): ReadResult | undefined {
    return this.#shared.get(path) ?? this.#recent.get(path);
  }

  #hasChanged(path: string): boolean {
    const known = this.#known(path);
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
