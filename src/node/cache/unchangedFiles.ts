import { statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../../core/project/ports';
import { SourceFile } from '../../core/text/sourceFile';
import { readText } from '../files';
import { digestOf, withDigest } from './digest';
import type { DiskCache } from './diskCache';

/** File times can be this coarse. A file written more recently could change again unnoticed. */
const CLOCK_TICK_MS = 2000;

/**
 * Spares a command the files that have not changed since an earlier run. A file's stat signature
 * leads to its digest, and the digest to its cached facts, so its text is read only on demand.
 */
export function skippingUnchanged(files: Files, root: string, cache: DiskCache): Files {
  const signatures = cache.fileFor('signatures');

  function read(path: string): SourceFile | undefined {
    const absolute = join(root, path);
    const signature = settledSignature(absolute);
    if (signature === undefined) return files.read(path);

    const key = encodeURIComponent(path);
    const [known, digest] = signatures.get(key)?.split(' ') ?? [];
    if (known === signature && digest !== undefined)
      return withDigest(new SourceFile(path, () => readLater(absolute, signature)), digest);

    const file = files.read(path);
    if (file) signatures.set(key, `${signature} ${digestOf(file)}`);
    return file;
  }

  function readLater(absolute: string, signature: string): string {
    const text = readText(absolute) ?? '';
    if (settledSignature(absolute) !== signature) cache.discard();
    return text;
  }

  return { ...files, read };
}

/** Undefined for a file that is missing, or was written just now. */
function settledSignature(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || Date.now() - stats.ctimeMs < CLOCK_TICK_MS) return undefined;
  // A tool can put the size and the modification time back, but not the change time.
  return [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join();
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // Reading the file will say what is wrong with it.
    return undefined;
  }
}
