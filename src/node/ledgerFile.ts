/** Appends to a ledger, and edits the documents that go with the new rows. */

import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import type { LedgerChange } from '../core/engines/audit';
import type { Project } from '../core/project/project';
import { editFile } from './editFile';
import { causeOf } from './fileErrors';
import { appendLines, WriteError } from './write';

const LOCK_OPTIONS = { realpath: false, retries: { retries: 60, minTimeout: 50, maxTimeout: 500 } };

/**
 * Works out a change under a lock, from a project that is opened afresh, so that two runs at once
 * add one receipt. The ledger comes last: it is what completes the work.
 */
export async function changeLedger(
  root: string,
  open: () => Project,
  decide: (project: Project) => Promise<LedgerChange>,
): Promise<LedgerChange> {
  const name = open().config().paths.ledger;
  const path = join(root, name);
  const release = await lockBeside(path, name);
  try {
    const change = await decide(open());
    for (const { file, edits } of change.edits) editFile(root, file, edits);
    if (change.rows.length > 0) appendLines(path, change.rows.map(toAsciiJson), name);
    return change;
  } finally {
    await release();
  }
}

async function lockBeside(path: string, name: string): Promise<() => Promise<void>> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return await lock(path, LOCK_OPTIONS);
  } catch (cause) {
    throw new WriteError(name, causeOf(cause), { cause });
  }
}

/** ASCII reads the same in a ledger that is UTF-8 and in one that is Windows-1252. */
function toAsciiJson(row: unknown): string {
  return JSON.stringify(row).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
