import { lazy, remember } from '../memoize';
import type { SourceFile } from '../text/sourceFile';
import type { Cache, CacheKey, CodeReader, Host } from './ports';

export type FactReader<Facts> = (file: SourceFile, host: Host) => Facts | Awaited<Facts>;

/**
 * The one cache of per-file facts. `read` runs once for each version of a file, in this run or an
 * earlier one, so it must return JSON data that depends only on the file's path and text.
 */
export function fileFacts<Facts>(
  kind: string,
  read: (file: SourceFile, host: Host) => Facts,
): FactReader<Facts> {
  const inMemory = new WeakMap<SourceFile, Facts | Awaited<Facts>>();
  return (file, host) =>
    inMemory.get(file) ??
    remember(inMemory, file, () => host.cache.remember([kind, file], () => read(file, host)));
}

/** The same for facts that need a syntax tree. The reader must be among `CODE_READERS`. */
export function codeFacts<Facts>(reader: CodeReader<Facts>): FactReader<Promise<Facts>> {
  return fileFacts(reader.kind, (file, host) => host.readCode(reader, file));
}

/** Caches a value for each item, and computes all the missing ones in one batch. */
export function rememberEach<Item, Value>(
  cache: Cache,
  items: readonly Item[],
  keyOf: (item: Item) => CacheKey,
  computeAll: (missing: readonly Item[]) => Promise<Value[]>,
): Promise<Value[]> {
  const missing: Item[] = [];
  // The batch starts only after every item has been looked up.
  const batch = lazy(() => Promise.resolve(missing).then(computeAll));
  return Promise.all(
    items.map(async (item) =>
      cache.remember(keyOf(item), async () => {
        const index = missing.push(item) - 1;
        return (await batch())[index] as Value;
      }),
    ),
  );
}
