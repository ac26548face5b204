import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { sum } from '../../core/collections';
import { lazy } from '../../core/memoize';
import { writeFile } from '../write';

/** In bytes. Past it, the entries that were used longest ago are dropped. */
const CAPACITY = 64_000_000;
/** Begins a block, and ends a line that a crash may have cut short. */
const BLOCK_MARK = '\n#';
const [SPACE, LINE_FEED] = [0x20, 0x0a];

/**
 * The name of the build, and then a block for each save: a checksum, and a `key json` line for each
 * entry. An entry is decoded only when it is asked for, so a run pays for what it uses and adds.
 * A block that fails its checksum counts as absent, and so does a file of another build.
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
    this.#moveToEnd(key, line);
    return line.toString('utf8', key.length + 1, line.length - 1);
  }

  /** The key is ASCII, with no space and no `#`. */
  set(key: string, json: string): void {
    const lines = this.#lines();
    const line = Buffer.from(`${key} ${json}\n`);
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
      if (isWorthAppending) appendFileSync(this.#path, blockOf(added), { mode: 0o600 });
      else
        writeFile(this.#path, blockOf([...this.#lines().values()], this.#build), { mode: 0o600 });
      this.#fileSize = isWorthAppending ? sizeAfter : this.#size;
    } catch {
      // A cache that cannot be written only makes the next run slower.
    }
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
    for (const block of soundBlocksIn(body))
      for (let start = 0, end; (end = block.indexOf(LINE_FEED, start) + 1) > 0; start = end) {
        const key = block.toString('latin1', start, block.indexOf(SPACE, start));
        lines.set(key, block.subarray(start, end));
      }
    this.#fileSize = body.length;
    for (const { length } of lines.values()) this.#size += length;
    return lines;
  });

  #readBody(): Buffer {
    try {
      const bytes = readFileSync(this.#path);
      const end = bytes.indexOf(BLOCK_MARK);
      if (end >= 0 && bytes.toString('utf8', 0, end) === this.#build) return bytes.subarray(end);
    } catch {
      // There is no cache yet.
    }
    return Buffer.alloc(0);
  }
}

function blockOf(lines: readonly Buffer[], before = ''): Buffer {
  return Buffer.concat([Buffer.from(`${before}${BLOCK_MARK}${checksumOf(lines)}\n`), ...lines]);
}

/** The lines of each block that is as it was written. */
function* soundBlocksIn(body: Buffer): Iterable<Buffer> {
  for (let start = 0, end; start < body.length; start = end) {
    const next = body.indexOf(BLOCK_MARK, start + 1);
    end = next < 0 ? body.length : next;
    const block = body.subarray(start + BLOCK_MARK.length, end);
    const lines = block.subarray(block.indexOf(LINE_FEED) + 1);
    const checksum = block.toString('latin1', 0, block.length - lines.length - 1);
    if (checksum === checksumOf([lines])) yield lines;
  }
}

function checksumOf(parts: readonly Buffer[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
