import ignore, { type Ignore } from 'ignore';
import { remember } from '../memoize';
import { ancestorsOf, joinPath, relativePath } from '../text/paths';
import type { Files } from './ports';

export const IGNORE_FILE = '.gitignore';

interface Rules {
  /** Makes a project path relative to the file that the patterns are from. */
  readonly localize: (path: string) => string;
  readonly patterns: Ignore;
}

/**
 * The patterns in `.gitignore` files, for when git cannot be asked: outside a repository, or in
 * Restricted Mode. They know nothing of tracked files, or of git's other lists of patterns.
 */
export class IgnoreFiles {
  readonly #files: Files;
  readonly #rulesByFolder = new Map<string, readonly Rules[]>();

  constructor(files: Files) {
    this.#files = files;
  }

  /** The path need not exist. A folder's path ends in `/`. */
  match(path: string): boolean {
    const [folder = ''] = ancestorsOf(path.replace(/\/$/, ''));
    for (const { localize, patterns } of this.#rulesIn(folder)) {
      const relative = localize(path);
      if (!ignore.isPathValid(relative)) continue;
      const { ignored, unignored } = patterns.test(relative);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The nearest file's rules come first, because they win. */
  #rulesIn(folder: string): readonly Rules[] {
    return remember(this.#rulesByFolder, folder, () => {
      const [parent = ''] = ancestorsOf(folder);
      const inherited = folder === '' ? this.#outerRules() : this.#rulesIn(parent);
      const patterns = this.#read(joinPath(folder, IGNORE_FILE));
      const localize = (path: string): string => relativePath(folder, path);
      return patterns ? [{ patterns, localize }, ...inherited] : inherited;
    });
  }

  /** Whoever opens an ignored folder as a project means its files to be read. */
  #outerRules(): Rules[] {
    return this.#files.outerIgnoreFiles().flatMap(({ path, rootFromThere }) => {
      const patterns = this.#read(path);
      if (!patterns || patterns.ignores(`${rootFromThere}/`)) return [];
      return { patterns, localize: (inner: string) => joinPath(rootFromThere, inner) };
    });
  }

  #read(path: string): Ignore | undefined {
    try {
      const file = this.#files.read(path);
      return file && ignore({ ignorecase: false }).add(file.text);
    } catch {
      // Git, too, carries on without an ignore file that it cannot read.
      return undefined;
    }
  }
}
