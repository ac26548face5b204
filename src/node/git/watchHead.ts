import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { findCheckout, readHeadState } from './repository';
import type { Git } from './run';

/** Git touches several files for one commit. This is long enough for it to finish. */
const SETTLE_MS = 150;

/**
 * Calls back after a commit, a branch switch or anything else that moves HEAD, until stopped.
 * It watches the git folder itself, which for a worktree or a subproject is outside the workspace.
 */
export async function watchHead(git: Git, onMove: () => void): Promise<() => void> {
  const [{ gitFolder }, initial] = await Promise.all([findCheckout(git), readHeadState(git)]);
  let state = initial;
  let timer: NodeJS.Timeout | undefined;

  async function compare(): Promise<void> {
    const next = await readHeadState(git).catch(() => '');
    if (next === state) return;
    state = next;
    onMove();
  }

  const watchers = [gitFolder, join(gitFolder, 'reftable')].flatMap((folder): FSWatcher[] => {
    try {
      const watcher = watch(folder, { persistent: false }, () => {
        clearTimeout(timer);
        timer = setTimeout(() => void compare(), SETTLE_MS);
      });
      return [watcher.on('error', () => watcher.close())];
    } catch {
      // Most repositories have no reftable folder.
      return [];
    }
  });

  return () => {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  };
}
