import { appendFileSync, readFileSync } from 'node:fs';
import { sum } from '../../core/collections';
import { lazy } from '../../core/memoize';
import { fingerprint } from '../../core/text/fingerprint';
import { writeFile } from '../write';

/** In bytes. Past it, the entries that were used longest ago are dropped. */
const CAPACITY = 64_000_000;
const CHECKSUM_LENGTH = 8;
const [SPACE, LINE_FEED] = [0x20, 0x0a];

/**
 * A line that names the build, then a `key checksum json` line for each entry. Saving appends, and
 * an entry is decoded only when it is asked for, so a run pays for what it uses and what it adds.
 * A line that fails its checksum counts as absent, and so does a file of another build.
 */
export class CacheFile {
  readonly #path: string;
  readonly #build: string;
  #unsaved: Buffer[] = [];
  /** Of the entries, and of the file, which also holds lines that later ones have replaced. */
  #size = 0;
  #fileSize = 0;

  constructor(path: string, build: string) {
    this.#path = path;
    this.#build = build;
  }

  /** Whether the disk holds no entries of this build yet. */
  isNew(): boolean {
    this.#lines();
    return this.#fileSize === 0;
  }

  get(key: string): string | undefined {
    const line = this.#lines().get(key);
    if (!line) return undefined;
    const jsonStart = key.length + CHECKSUM_LENGTH + 2;
    const json = line.toString('utf8', jsonStart, line.length - 1);
    if (line.toString('latin1', key.length + 1, jsonStart - 1) !== this.#checksum(key, json))
      return undefined;
    this.#moveToEnd(key, line);
    return json;
  }

  /** The key is ASCII with no spaces. */
  set(key: string, json: string): void {
    const lines = this.#lines();
    const line = Buffer.from(`${key} ${this.#checksum(key, json)} ${json}\n`);
    this.#size += line.length - (lines.get(key)?.length ?? 0);
    this.#moveToEnd(key, line);
    this.#unsaved.push(line);
    if (this.#size > CAPACITY) this.#dropOldest();
  }

  save(): void {
    const added = this.#unsaved.splice(0);
    if (added.length === 0) return;
    const sizeAfter = this.#fileSize + sum(added.map(({ length }) => length));
    const isWorthAppending = this.#fileSize > 0 && sizeAfter < Math.min(CAPACITY, this.#size * 2);
    try {
      // The line feed ends a line that a crash may have cut short.
      if (isWorthAppending)
        appendFileSync(this.#path, Buffer.concat([Buffer.from('\n'), ...added]), { mode: 0o600 });
      else
        writeFile(
          this.#path,
          Buffer.concat([Buffer.from(`${this.#build}\n`), ...this.#lines().values()]),
          { mode: 0o600 },
        );
      this.#fileSize = isWorthAppending ? sizeAfter : this.#size;
    } catch {
      // A cache that cannot be written only makes the next run slower.
    }
  }

  /** Far quicker than a cryptographic hash on thousands of short entries. */
  #checksum(key: string, json: string): string {
    return fingerprint(this.#build + key + fingerprint(json));
  }

  /** A map keeps insertion order, so its last entry is the one used most recently. */
  #moveToEnd(key: string, line: Buffer): void {
    this.#lines().delete(key);
    this.#lines().set(key, line);
  }

  /** Leaves room, or every later run would have to write the whole file again. */
  #dropOldest(): void {
    for (const [key, { length }] of this.#lines()) {
      if (this.#size <= CAPACITY * 0.75) break;
      this.#lines().delete(key);
      this.#size -= length;
    }
    // What is left of the unsaved lines is written with the rest.
    this.#unsaved = this.#unsaved.slice(-1);
    this.#fileSize = CAPACITY;
  }

  readonly #lines = lazy((): Map<string, Buffer> => {
    const body = this.#readBody();
    const lines = new Map<string, Buffer>();
    for (let start = 0, end; (end = body.indexOf(LINE_FEED, start) + 1) > 0; start = end) {
      const keyEnd = body.indexOf(SPACE, start);
      if (keyEnd > start && keyEnd < end)
        lines.set(body.toString('latin1', start, keyEnd), body.subarray(start, end));
    }
    this.#fileSize = body.length;
    for (const { length } of lines.values()) this.#size += length;
    return lines;
  });

  #readBody(): Buffer {
    const header = `${this.#build}\n`;
    try {
      const bytes = readFileSync(this.#path);
      if (bytes.toString('utf8', 0, header.length) === header) return bytes.subarray(header.length);
    } catch {
      // There is no cache yet.
    }
    return Buffer.alloc(0);
  }
}
