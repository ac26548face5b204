import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Holds everything that a run writes, and is deleted when it ends. */
export const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'specwarden-test-')));

export function scratchFolder() {
  return mkdtempSync(join(scratchRoot, 'p'));
}
