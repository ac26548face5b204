import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { lazy, memoize, remember } from '../core/memoize';
import type { Cache, CacheInput, CacheKey } from '../core/project/ports';
import type { SourceFile } from '../core/text/sourceFile';
import { replaceFile } from './files';

/** In characters, for each kind. Past it, the entries that were used longest ago go. */
const CAPACITY = 64_000_000;

/** One file for each project and kind of entry, so that a run loads only the kinds that it uses. */
export class DiskCache implements Cache {
  readonly #shelves = new Map<string, CacheFile>();
  readonly #folder =
    process.env.SPECWARDEN_CACHE_DIR || envPaths('specwarden', { suffix: '' }).cache;
  readonly #root: string;
  readonly #build: string;

  constructor(root: string, build: string) {
    this.#root = root;
    this.#build = build;
  }

  remember<Value>(
    [kind, ...inputs]: CacheKey,
    compute: () => Value | Promise<Value>,
  ): Promise<Value> {
    const open = (): CacheFile =>
      new CacheFile(join(this.#folder, `${digest([this.#root, kind])}.cache`), this.#build);
    return remember(this.#shelves, kind, open).remember(inputs, compute);
  }

  save(): void {
    for (const shelf of this.#shelves.values()) shelf.save();
  }
}

/**
 * A checksum line, then a `key json` line for each entry. A file that fails its checksum, or that
 * another build wrote, counts as empty.
 */
class CacheFile {
  readonly #path: string;
  readonly #build: string;
  #size = 0;
  #isDirty = false;

  constructor(path: string, build: string) {
    this.#path = path;
    this.#build = build;
  }

  async remember<Value>(
    inputs: readonly CacheInput[],
    compute: () => Value | Promise<Value>,
  ): Promise<Value> {
    const key = digest(
      inputs.map((input) => (typeof input === 'string' ? input : digestOf(input))),
    );
    const stored = this.#entries().get(key);
    const value = stored === undefined ? await compute() : (JSON.parse(stored) as Value);
    this.#isDirty ||= stored === undefined;
    this.#store(key, stored ?? JSON.stringify(value));
    return value;
  }

  /** Writes what is new. A cache that cannot be written is only a slower next run. */
  save(): void {
    if (!this.#isDirty) return;
    this.#isDirty = false;
    const body = [...this.#entries()].map(([key, json]) => `${key} ${json}`).join('\n');
    try {
      replaceFile(this.#path, `${digest([this.#build, body])}\n${body}`, 0o600);
    } catch {
      // See above.
    }
  }

  /** A map keeps insertion order, so storing again marks an entry as just used. */
  #store(key: string, json: string): void {
    const entries = this.#entries();
    this.#size += json.length - (entries.get(key)?.length ?? 0);
    entries.delete(key);
    entries.set(key, json);
    if (this.#size <= CAPACITY) return;
    for (const [oldest, { length }] of entries) {
      if (this.#size <= CAPACITY) break;
      entries.delete(oldest);
      this.#size -= length;
    }
  }

  readonly #entries = lazy((): Map<string, string> => {
    const body = this.#readBody();
    this.#size = body.length;
    const lines = body === '' ? [] : body.split('\n');
    return new Map(lines.map((line) => splitAt(line, ' ')));
  });

  #readBody(): string {
    try {
      const [checksum, body] = splitAt(readFileSync(this.#path, 'utf8'), '\n');
      return checksum === digest([this.#build, body]) ? body : '';
    } catch {
      return '';
    }
  }
}

const digestOf = memoize(({ path, text }: SourceFile) => digest([path, text]));

function digest(parts: readonly string[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

function splitAt(text: string, separator: string): [string, string] {
  const index = text.indexOf(separator);
  return [text.slice(0, index), text.slice(index + 1)];
}
