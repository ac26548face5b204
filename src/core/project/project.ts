import { lazy, remember } from '../memoize';
import { baseName, isWithin } from '../text/paths';
import { startOfFile } from '../text/position';
import type { Problem } from '../text/problem';
import { SourceFile } from '../text/sourceFile';
import { messageOf } from '../text/wording';
import { CONFIG_FILE, readConfig } from './config';
import { IGNORE_FILE, Listing } from './listing';
import type { Host } from './ports';

type Reading = { readonly file?: SourceFile; readonly problem?: Problem };

export interface Changes {
  /** Files whose text may differ. */
  readonly edited?: readonly string[];
  /** Files or folders that appeared or went away. */
  readonly moved?: readonly string[];
  /** A new host, when HEAD has moved. */
  readonly host?: Host;
}

/** Whether the changes can alter which files, and which nested projects, there are. */
export function changesListing({ edited = [], moved = [] }: Changes): boolean {
  return (
    moved.length > 0 ||
    edited.some((path) => path === CONFIG_FILE || baseName(path) === IGNORE_FILE)
  );
}

/**
 * A project at one moment. Files are read on first use. `after` gives the next moment, which
 * shares every untouched `SourceFile`, and so everything that was derived from one.
 */
export class Project {
  readonly #readings: Map<string, Reading>;
  #listing: Listing | undefined;

  constructor(
    readonly host: Host,
    readings = new Map<string, Reading>(),
    listing?: Listing,
  ) {
    this.#readings = readings;
    this.#listing = listing;
  }

  readonly config = lazy(() => readConfig((path) => this.file(path)));

  /** Undefined when the file is missing or unreadable; see `unreadable`. */
  file(path: string): SourceFile | undefined {
    return remember(this.#readings, path, () => this.#read(path)).file;
  }

  /** The project's files whose paths pass the test, in path order. */
  files(isWanted: (path: string) => boolean): SourceFile[] {
    return this.#list()
      .find(isWanted)
      .flatMap((path) => this.file(path) ?? []);
  }

  nestedRoots(): readonly string[] {
    return this.#list().nestedRoots;
  }

  /** The files that were asked for so far and could not be read. */
  unreadable(): Problem[] {
    return [...this.#readings.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Opening or saving a file, or editing one that nothing has read, leaves the project as it is. */
  after({ edited = [], moved = [], host = this.host }: Changes): Project {
    const readings = new Map(this.#readings);
    for (const path of edited) if (this.#isOutdated(path)) readings.delete(path);
    for (const path of moved.length > 0 ? this.#readings.keys() : []) {
      if (moved.some((movedPath) => isWithin(movedPath, path))) readings.delete(path);
    }
    const mustRelist = changesListing({ edited, moved });
    if (!mustRelist && readings.size === this.#readings.size && host === this.host) return this;
    return new Project(host, readings, mustRelist ? undefined : this.#listing);
  }

  #isOutdated(path: string): boolean {
    const known = this.#readings.get(path);
    if (!known) return false;
    return !known.file || known.file.text !== this.#read(path).file?.text;
  }

  #list(): Listing {
    return (this.#listing ??= new Listing(this.host.files, this.config().settings.exclude ?? []));
  }

  #read(path: string): Reading {
    try {
      const text = this.host.files.read(path);
      return text === undefined ? {} : { file: new SourceFile(path, text) };
    } catch (error) {
      const message = `This file cannot be read: ${messageOf(error)}.`;
      return { problem: { location: startOfFile(path), message } };
    }
  }
}
