import ignore from 'ignore';
import { memoize, remember } from '../memoize';
import { compareText } from '../text/order';
import { joinPath } from '../text/paths';
import { startOfFile } from '../text/position';
import type { Problem } from '../text/problem';
import { ROOT_MARKERS } from './config';
import { IgnoreFiles } from './ignoreFiles';
import type { Files } from './ports';

/** Never part of a project, whatever git says. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(['.git', 'node_modules']);

export type PathTest = (path: string) => boolean;

/** The files of one project: none that git ignores, and none from a project nested inside it. */
export class Listing {
  readonly #files: Files;
  readonly #ignoreFiles: IgnoreFiles;
  readonly #isExcluded: PathTest;
  readonly #paths: string[] = [];
  readonly #ignoredByGit = new Map<string, boolean>();
  /** The roots of the projects directly inside this one. */
  readonly nestedRoots: string[] = [];
  /** The folders that could not be looked into. */
  readonly problems: Problem[] = [];

  /** `exclude` holds further patterns to leave out, written as in `.gitignore`. */
  constructor(files: Files, exclude: readonly string[]) {
    const patterns = ignore().add(exclude);
    this.#files = files;
    this.#ignoreFiles = new IgnoreFiles(files);
    this.#isExcluded = (path) =>
      exclude.length > 0 && ignore.isPathValid(path) && patterns.ignores(path);
    this.#walk('', this.#ignoredIn(''));
    this.#paths.sort(compareText);
  }

  /** In path order. */
  readonly find = memoize((isWanted: PathTest): readonly string[] =>
    this.#paths.filter((path) => isWanted(path) && !this.#isExcluded(path)),
  );

  hasSamePathsAs(other: Listing): boolean {
    return this.#paths.join('\0') === other.#paths.join('\0');
  }

  /** Whether a new, untracked file would be left out. This starts no git, so it is quick. */
  wouldLeaveOut(path: string): boolean {
    return this.#isExcluded(path) || this.#ignoreFiles.match(path);
  }

  /** The path need not exist. A folder's path ends in `/`. */
  isIgnoredByGit(path: string): boolean {
    return remember(
      this.#ignoredByGit,
      path,
      () => this.#files.gitIgnores.matches(path) ?? this.#ignoreFiles.match(path),
    );
  }

  /** The disk gives the names, because git may know a file under another case, or after it is gone. */
  #walk(folder: string, inherited: PathTest): void {
    const entries = this.#files.list(folder, (cause) =>
      this.problems.push({
        location: startOfFile(folder),
        message: `This folder cannot be read: ${cause}. Nothing in it was checked.`,
      }),
    );
    const isNested = folder !== '';
    if (isNested && entries.some(({ name }) => ROOT_MARKERS.includes(name))) {
      this.nestedRoots.push(folder);
      return;
    }

    const isRepository = isNested && entries.some(({ name }) => name === '.git');
    const isIgnored = isRepository ? this.#ignoredIn(folder) : inherited;
    for (const { name, isFolder } of entries) {
      const path = joinPath(folder, name);
      if (SKIPPED_FOLDERS.has(name) || isIgnored(isFolder ? `${path}/` : path)) continue;
      if (!isFolder) this.#paths.push(path);
      else if (!this.#isExcluded(`${path}/`)) this.#walk(path, isIgnored);
    }
  }

  #ignoredIn(folder: string): PathTest {
    const listed = this.#files.gitIgnores.listIn(folder);
    if (!listed) return (path) => this.#ignoreFiles.match(path);
    const ignored = new Set(listed.map((path) => joinPath(folder, path)));
    return (path) => ignored.has(path);
  }
}
