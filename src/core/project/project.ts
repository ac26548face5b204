import { uniqueBy } from '../collections';
import { lazy, remember } from '../memoize';
import { isWithin } from '../text/paths';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import { readConfig } from './config';
import {
  cannotRead,
  changesListing,
  FileStore,
  type FileChanges,
  type Selection,
} from './fileStore';
import type { Listing } from './listing';
import type { Host } from './ports';

export interface Changes extends FileChanges {
  /** A new host, when HEAD has moved. */
  readonly host?: Host;
}

/**
 * A project at one moment, on which results can be memoized. `after` gives the next moment, which
 * shares every untouched `SourceFile`, and so everything that was derived from one.
 */
export class Project {
  readonly #store: FileStore;
  readonly #parts: Map<string, Project>;
  readonly #opened = new Set<string>();
  readonly #selections = new Map<string, Selection>();
  readonly #faults: Problem[] = [];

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
    const file = this.#store.file(path);
    const problem = file ? undefined : this.#store.problem(path);
    if (problem) this.#faults.push(problem);
    this.#opened.add(path);
    return file;
  }

  /** The paths of the project's files that pass the test, in order. */
  paths(isWanted: (path: string) => boolean): string[] {
    return this.#listing().find(isWanted);
  }

  files(isWanted: (path: string) => boolean): SourceFile[] {
    return this.#open(this.paths(isWanted));
  }

  /** The same for a search that is made after every edit. */
  select(selection: Selection): SourceFile[] {
    this.#selections.set(JSON.stringify(selection.key), selection);
    return this.#open(this.#store.select(selection, this.#listing()));
  }

  nestedRoots(): readonly string[] {
    return this.#listing().nestedRoots;
  }

  /** Notes that a file's text was there, but could not be made out. */
  refuse(path: string, cause: unknown): void {
    this.#faults.push(cannotRead(path, cause));
  }

  unreadableFolders(): readonly Problem[] {
    return this.#listing().problems;
  }

  /** The folders of records and tests, and the files asked for so far, that could not be read. */
  unreadable(): Problem[] {
    const { adrs, tests, features } = this.config().paths;
    const isNeeded = ({ location: { path } }: Problem): boolean =>
      [...adrs, ...tests, ...features].some((each) => isWithin(each, path) || isWithin(path, each));
    return uniqueBy(
      [
        ...this.unreadableFolders().filter(isNeeded),
        ...this.#faults,
        ...[...this.#parts.values()].flatMap((part) => part.unreadable()),
      ],
      ({ location }) => location.path,
    );
  }

  /**
   * The same project, for one job. It outlives edits to files that it never opened, and so do the
   * results memoized on it: typing in a PRD does not run the audit again.
   */
  part(job: string): Project {
    return remember(this.#parts, job, () => new Project(this.host, this.#store));
  }

  /** Opening or saving a file, or editing one that nothing has read, leaves the project as it is. */
  after({ host = this.host, edited, moved }: Changes): Project {
    const changes = { edited, moved: moved?.filter((path) => !this.#store.isNoise(path)) };
    const outdated = this.#store.forget(changes);
    // A copy, so that all that is memoized on the host goes: a file that comes or goes may be a move.
    if (changesListing(changes)) return new Project({ ...host }, this.#store);
    if (host !== this.host) return new Project(host, this.#store);
    if (!this.#hasOpened(outdated)) return this;
    const untouched = [...this.#parts].filter(([, part]) => !part.#hasOpened(outdated));
    return new Project(host, this.#store, new Map(untouched));
  }

  #open(paths: readonly string[]): SourceFile[] {
    return paths.map((path) => this.file(path)).filter((file) => file !== undefined);
  }

  #hasOpened(paths: readonly string[]): boolean {
    return (
      paths.some((path) => this.#opened.has(path)) ||
      [...this.#selections.values()].some(({ isWanted }) => paths.some(isWanted)) ||
      [...this.#parts.values()].some((part) => part.#hasOpened(paths))
    );
  }

  #listing(): Listing {
    return this.#store.listing(this.config().settings.exclude ?? []);
  }
}
