import { readFileSync } from 'node:fs';
import { lazy } from '../../core/memoize';
import { writeFile } from '../write';
import { digest } from './digest';

/** In characters. Past it, the entries that were used longest ago are dropped. */
const CAPACITY = 64_000_000;

/**
 * A checksum line, then a `key json` line for each entry. A file that fails its checksum, or that
 * another build wrote, counts as empty.
 */
export class CacheFile {
  readonly #path: string;
  readonly #build: string;
  #size = 0;
  #isNew = true;
  #isDirty = false;

  constructor(path: string, build: string) {
    this.#path = path;
    this.#build = build;
  }

  /** Whether the disk holds no entries of this build yet. */
  isNew(): boolean {
    this.#entries();
    return this.#isNew;
  }

  get(key: string): string | undefined {
    const json = this.#entries().get(key);
    if (json !== undefined) this.#moveToEnd(key, json);
    return json;
  }

  set(key: string, json: string): void {
    const entries = this.#entries();
    this.#size += json.length - (entries.get(key)?.length ?? 0);
    this.#moveToEnd(key, json);
    this.#isDirty = true;
    if (this.#size <= CAPACITY) return;
    for (const [oldest, { length }] of entries) {
      if (this.#size <= CAPACITY) break;
      entries.delete(oldest);
      this.#size -= length;
    }
  }

  save(): void {
    if (!this.#isDirty) return;
    this.#isDirty = this.#isNew = false;
    const body = [...this.#entries()].map(([key, json]) => `${key} ${json}`).join('\n');
    try {
      writeFile(this.#path, `${digest([this.#build, body])}\n${body}`, { mode: 0o600 });
    } catch {
      // A cache that cannot be written only makes the next run slower.
    }
  }

  /** A map keeps insertion order, so its last entry is the one used most recently. */
  #moveToEnd(key: string, json: string): void {
    this.#entries().delete(key);
    this.#entries().set(key, json);
  }

  readonly #entries = lazy((): Map<string, string> => {
    const body = this.#readBody();
    this.#size = body.length;
    this.#isNew = body === '';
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

function splitAt(text: string, separator: string): [string, string] {
  const index = text.indexOf(separator);
  return [text.slice(0, index), text.slice(index + 1)];
}
