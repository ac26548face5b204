import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { Sandbox } from '../../scripts/sandbox/sandbox';
import { scratchFolder } from '../support/scratch';
import { commandIn, mediansOf, timeCommand } from './measure';

const ROUNDS = 5;
export const CHECK = ['check', '--format', 'json'];

/** `check` of the whole project, beside markdownlint-cli2 on its `docs/design` alone. */
export function benchCheck({ project, markdownlint, brief, test }) {
  const { cold, warm } = commandIn(project);
  const { peer, ...times } = mediansOf(ROUNDS, () => ({
    peer: timeCommand([markdownlint, 'docs/design/**/*.md'], { cwd: project }, 'markdownlint')
      .milliseconds,
    'check, cold': cold(CHECK).milliseconds,
    'check, warm': warm(CHECK).milliseconds,
  }));
  const rows = Object.entries(times).map(([work, ours]) => ({ work, ours, peer }));
  return { rows: [...rows, afterCommit(project, [brief, test])], notes: [] };
}

/** Here the peer is a warm `check` of the same copy, just before the commit. */
function afterCommit(project, paths) {
  const copy = new Sandbox(scratchFolder());
  cpSync(project, copy.root, { recursive: true });
  execFileSync('git', ['status'], { cwd: copy.root });
  const { warm } = commandIn(copy.root);
  warm(CHECK);
  const times = mediansOf(ROUNDS, () => {
    const peer = warm(CHECK).milliseconds;
    for (const path of paths) appendFileSync(join(copy.root, path), '\n# A remark\n');
    copy.git('add', '--', ...paths);
    // A plain commit fails in a copy that lacks some large file.
    const tree = copy.git('write-tree', '--missing-ok');
    copy.git('reset', '--soft', copy.git('commit-tree', tree, '-p', 'HEAD', '-m', 'Add a remark'));
    return { peer, ours: warm(CHECK).milliseconds };
  });
  return { work: 'check after a commit, beside its own warm time', ...times };
}
