import { memoize } from '../memoize';
import { SourceFile } from '../text/sourceFile';
import type { Host } from './ports';

/**
 * Makes a costly reader run once for each version of a file, in this run or an earlier one.
 * The reader must return plain data that depends only on the file's path and text. It is given a
 * copy, so that its parse is not kept for as long as the file is.
 */
export function cachedReader<Value>(
  name: string,
  read: (file: SourceFile, host: Host) => Value | Promise<Value>,
): (file: SourceFile, host: Host) => Promise<Value> {
  const slotOf = memoize<SourceFile, { result?: Promise<Value> }>(() => ({}));
  return (file, host) =>
    (slotOf(file).result ??= host.cache.remember([name, file], () =>
      read(new SourceFile(file.path, file.text), host),
    ));
}
