import ignore, { type Ignore } from 'ignore';
import { lazy, memoize } from '../memoize';
import { compareText } from '../text/order';
import { ancestorsOf, joinPath, relativePath } from '../text/paths';
import { startOfFile } from '../text/position';
import type { Problem } from '../text/problem';
import { ROOT_MARKERS } from './config';
import type { Files } from './ports';

export const IGNORE_FILE = '.gitignore';
/** Never part of a project, whatever its ignore files say. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(['.git', 'node_modules']);

export type PathTest = (path: string) => boolean;

interface IgnoreRules {
  /** Makes a project path relative to the file that the patterns are from. */
  readonly localize: (path: string) => string;
  readonly patterns: Ignore;
}

/** The files of one project: nothing ignored, and nothing from a project nested inside it. */
export class Listing {
  readonly #entries: { path: string; isIgnored: () => boolean }[] = [];
  readonly #rules = new Map<string, readonly IgnoreRules[]>();
  readonly #files: Files;
  /** The roots of the projects directly inside this one. */
  readonly nestedRoots: string[] = [];
  /** The folders that could not be looked into. */
  readonly problems: Problem[] = [];

  constructor(files: Files, exclude: readonly string[]) {
    this.#files = files;
    this.#walk('', [rulesIn('', exclude), ...this.#outerRules()]);
    this.#entries.sort((a, b) => compareText(a.path, b.path));
  }

  /** In path order. Matching ignore patterns is slow, so only wanted files are matched. */
  readonly find = memoize((isWanted: PathTest): readonly string[] =>
    this.#entries
      .filter(({ path, isIgnored }) => isWanted(path) && !isIgnored())
      .map(({ path }) => path),
  );

  /** For a path that need not exist. */
  ignores(path: string): boolean {
    const rules = ancestorsOf(path)
      .map((folder) => this.#rules.get(folder))
      .find(Boolean);
    return ignores(rules ?? [], path);
  }

  #walk(folder: string, inherited: readonly IgnoreRules[]): void {
    const entries = this.#files.list(folder, (cause) =>
      this.problems.push({
        location: startOfFile(folder),
        message: `This folder cannot be read: ${cause}. Nothing in it was checked.`,
      }),
    );
    const holds = (file: string): boolean => entries.some(({ name }) => name === file);
    if (folder !== '' && ROOT_MARKERS.some(holds)) {
      this.nestedRoots.push(folder);
      return;
    }

    const rules = holds(IGNORE_FILE) ? this.#withRulesOf(folder, inherited) : inherited;
    this.#rules.set(folder, rules);
    for (const { name, isFolder } of entries) {
      const path = joinPath(folder, name);
      if (!isFolder) this.#entries.push({ path, isIgnored: lazy(() => ignores(rules, path)) });
      else if (!SKIPPED_FOLDERS.has(name) && !ignores(rules, `${path}/`)) this.#walk(path, rules);
    }
  }

  /** Rules are kept strongest first: the project's `exclude`, then the nearest ignore file. */
  #withRulesOf(folder: string, inherited: readonly IgnoreRules[]): readonly IgnoreRules[] {
    return inherited.toSpliced(1, 0, rulesIn(folder, this.#read(joinPath(folder, IGNORE_FILE))));
  }

  /** Whoever opens an ignored folder as a project means its files to be read. */
  #outerRules(): IgnoreRules[] {
    return this.#files.outerIgnoreFiles().flatMap(({ path, rootFromThere }) => {
      const patterns = ignore().add(this.#read(path));
      if (patterns.ignores(`${rootFromThere}/`)) return [];
      return { patterns, localize: (inner: string) => joinPath(rootFromThere, inner) };
    });
  }

  #read(ignoreFile: string): string {
    try {
      return this.#files.read(ignoreFile)?.text ?? '';
    } catch {
      // Git, too, carries on without an ignore file that it cannot read.
      return '';
    }
  }
}

function rulesIn(folder: string, patterns: string | readonly string[]): IgnoreRules {
  return { patterns: ignore().add(patterns), localize: (path) => relativePath(folder, path) };
}

/** Whether the project's ignore files match a path, which need not exist. */
export function isGitIgnored(path: string, read: (path: string) => string | undefined): boolean {
  const names = path.split('/');
  const rules = names.map((_, depth) => {
    const folder = names.slice(0, depth).join('/');
    return rulesIn(folder, read(joinPath(folder, IGNORE_FILE)) ?? '');
  });
  return ignore.isPathValid(path) && ignores(rules.reverse(), path);
}

function ignores(rules: readonly IgnoreRules[], path: string): boolean {
  for (const { localize, patterns } of rules) {
    const relative = localize(path);
    if (!ignore.isPathValid(relative)) continue;
    const { ignored, unignored } = patterns.test(relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}
