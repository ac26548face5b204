import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { remember } from '../../core/memoize';
import type { Cache, CacheInput, CacheKey } from '../../core/project/ports';
import { slugOf } from '../../core/text/wording';
import { CacheFile } from './cacheFile';
import { digest, digestOf } from './digest';

/** How many other projects' caches a new project looks in. */
const MOST_LENDERS = 3;

/**
 * One file for each project and kind of entry, so that a run loads only what it uses. Keys name
 * content and never a place. A checkout that was moved, copied or added as a worktree can therefore
 * start from the caches that were written last.
 */
export class DiskCache implements Cache {
  readonly #own = new Map<string, CacheFile>();
  readonly #lenders = new Map<string, CacheFile[]>();
  readonly #folder =
    process.env.SPECWARDEN_CACHE_DIR || envPaths('specwarden', { suffix: '' }).cache;
  readonly #root: string;
  readonly #build: string;
  #isDiscarded = false;

  constructor(root: string, build: string) {
    this.#root = root;
    this.#build = build;
  }

  remember<Value>([kind, ...inputs]: CacheKey, compute: () => Value): Value | Awaited<Value> {
    const [file, key] = [this.fileFor(kind), keyOf(inputs)];
    const stored = file.get(key) ?? this.#borrow(kind, key);
    if (stored !== undefined) return JSON.parse(stored) as Awaited<Value>;

    const store = <Result>(result: Result): Result => {
      const json = JSON.stringify(result);
      file.set(key, json);
      // A copy, because a string that is cut from a text keeps all of that text in memory.
      return JSON.parse(json) as Result;
    };
    const value = compute();
    return value instanceof Promise ? (value.then(store) as Value) : store(value);
  }

  /** This project's own entries of a kind. */
  fileFor(kind: string): CacheFile {
    return remember(this.#own, kind, () =>
      this.#open(`${slugOf(kind)}.${digest([this.#root])}.cache`),
    );
  }

  save(): void {
    this.#lenders.clear();
    if (!this.#isDiscarded) for (const file of this.#own.values()) file.save();
  }

  /** Keeps this run's entries off the disk, because some may be under the wrong key. */
  discard(): void {
    this.#isDiscarded = true;
  }

  #borrow(kind: string, key: string): string | undefined {
    const file = this.fileFor(kind);
    if (!file.isNew()) return undefined;
    const lenders = remember(this.#lenders, kind, () => this.#newestFiles(kind));
    const json = lenders.map((lender) => lender.get(key)).find((each) => each !== undefined);
    if (json !== undefined) file.set(key, json);
    return json;
  }

  #newestFiles(kind: string): CacheFile[] {
    try {
      return readdirSync(this.#folder)
        .filter((name) => name.startsWith(`${slugOf(kind)}.`) && name.endsWith('.cache'))
        .map((name) => ({ name, time: statSync(join(this.#folder, name)).mtimeMs }))
        .sort((a, b) => b.time - a.time)
        .slice(0, MOST_LENDERS)
        .map(({ name }) => this.#open(name));
    } catch {
      // There is no cache folder yet.
      return [];
    }
  }

  #open(name: string): CacheFile {
    return new CacheFile(join(this.#folder, name), this.#build);
  }
}

function keyOf(inputs: readonly CacheInput[]): string {
  const parts = inputs.map((input) => (typeof input === 'string' ? input : digestOf(input)));
  // Most keys are one file, whose digest needs no second hashing.
  return inputs.length === 1 && typeof inputs[0] === 'object' ? parts.join() : digest(parts);
}
