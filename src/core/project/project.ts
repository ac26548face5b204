import { lazy, remember } from '../memoize';
import { extensionOf, isWithin } from '../text/paths';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import { readConfig } from './config';
import { changesListing, FileStore, type FileChanges } from './fileStore';
import { Listing, type PathTest } from './listing';
import type { Host } from './ports';

export interface Changes extends FileChanges {
  /** A new host, when HEAD has moved. */
  readonly host?: Host;
}

/**
 * A snapshot of a project, on which results can be memoized. What it has read never changes.
 * `after` gives the next snapshot, which shares every untouched `SourceFile` and so its facts.
 */
export class Project {
  #store: FileStore;
  /** Set on a part. */
  #job: string | undefined;
  readonly #parts: Map<string, Project>;
  readonly #opened = new Set<string>();
  readonly #openedLists = new Set<readonly string[]>();
  readonly #unreadable = new Set<Problem>();

  constructor(
    readonly host: Host,
    store = new FileStore(host.files),
    parts = new Map<string, Project>(),
  ) {
    this.#store = store;
    this.#parts = parts;
  }

  readonly config = lazy(() => readConfig((path) => this.file(path), this.host.files));

  /** Undefined when the file is missing or unreadable; see `unreadable`. */
  file(path: string): SourceFile | undefined {
    this.#opened.add(path);
    return this.#read(path);
  }

  /** The paths that pass the test, in order. The result is memoized on the function. */
  paths(isWanted: PathTest): readonly string[] {
    return this.#listing().find(isWanted);
  }

  /** The readable files at those paths. */
  files(isWanted: PathTest): readonly SourceFile[] {
    return this.filesAt(this.paths(isWanted));
  }

  /** The readable files at these paths. A list that is kept is quick to read again after an edit. */
  filesAt(paths: readonly string[]): readonly SourceFile[] {
    this.#openedLists.add(paths);
    const files = this.#store.readAll(paths);
    if (files.every((file) => file !== undefined)) return files;
    return paths.flatMap((path) => this.#read(path) ?? []);
  }

  /** The path need not exist. A folder's path ends in `/`. */
  isIgnoredByGit(path: string): boolean {
    return this.#listing().isIgnoredByGit(path);
  }

  /** Whether git now ignores other files than it did, as it may after `git add --force`. */
  isListingOutdated(): boolean {
    const fresh = new Listing(this.host.files, this.config().settings.exclude ?? []);
    return !fresh.hasSamePathsAs(this.#listing());
  }

  nestedRoots(): readonly string[] {
    return this.#listing().nestedRoots;
  }

  unreadableFolders(): readonly Problem[] {
    return this.#listing().problems;
  }

  /** The folders of specs and tests, and the files asked of this very object, that cannot be read. */
  unreadable(): Problem[] {
    const { adrs, tests, features } = this.config().paths;
    const isNeeded = ({ location: { path } }: Problem): boolean =>
      [...adrs, ...tests, ...features].some((each) => isWithin(each, path) || isWithin(path, each));
    return [...this.unreadableFolders().filter(isNeeded), ...this.#unreadable];
  }

  /**
   * The same project, for one job. Later snapshots share the part, and the results memoized on it,
   * until a file that it has read changes: typing in a PRD does not run the audit again.
   */
  part(job: string): Project {
    if (job === this.#job) return this;
    return remember(this.#parts, job, () => {
      const part = new Project(this.host, this.#store);
      part.#job = job;
      return part;
    });
  }

  /** The next snapshot. It is this one if nothing that was read has changed. */
  after({ host = this.host, edited, moved }: Changes): Project {
    const changes = { edited, moved: moved?.filter((path) => this.mayMatter(path)) };
    const outdated = this.#store.outdatedBy(changes);
    const keepsListing = !changesListing(changes);
    if (keepsListing && host === this.host && outdated.length === 0) return this;

    const store = this.#store.without(outdated, { keepsListing });
    // Clone the host to clear its caches: an added or deleted file may be a rename.
    if (!keepsListing) return new Project({ ...host }, store);
    if (host !== this.host) return new Project(host, store);
    const outdatedPaths = new Set(outdated);
    const parts = [...this.#parts].filter(([, part]) => !part.#hasRead(outdatedPaths));
    for (const [, part] of parts) part.#readOnFrom(store);
    return new Project(host, store, new Map(parts));
  }

  /** False for build output. Test reports matter although git ignores them, and before any exists. */
  mayMatter(path: string): boolean {
    return (
      !this.#store.isIrrelevant(path) ||
      this.config().paths.results.some(
        (each) => isWithin(path, each) || (isWithin(each, path) && extensionOf(path) === 'xml'),
      )
    );
  }

  #read(path: string): SourceFile | undefined {
    const { file, problem } = this.#store.read(path);
    if (problem) this.#unreadable.add(problem);
    return file;
  }

  #hasRead(paths: ReadonlySet<string>): boolean {
    return (
      [...paths].some((path) => this.#opened.has(path)) ||
      [...this.#openedLists].some((list) => list.some((path) => paths.has(path))) ||
      [...this.#parts.values()].some((part) => part.#hasRead(paths))
    );
  }

  /** The stores agree on all that this part has read. What it reads next must be up to date. */
  #readOnFrom(store: FileStore): void {
    this.#store = store;
    for (const part of this.#parts.values()) part.#readOnFrom(store);
  }

  #listing(): Listing {
    return this.#store.listing(this.config().settings.exclude ?? []);
  }
}
