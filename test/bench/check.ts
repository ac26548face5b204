import { commandIn, mediansOf, timeCommand } from './measure';

const ROUNDS = 5;
export const CHECK = ['check', '--format', 'json'];

/** `check` of the whole project, beside markdownlint-cli2 on its `docs/design` alone. */
export function benchCheck({ project, markdownlint }) {
  const { cold, warm } = commandIn(project);
  const { peer, ...times } = mediansOf(ROUNDS, () => ({
    peer: timeCommand([markdownlint, 'docs/design/**/*.md'], { cwd: project }, 'markdownlint')
      .milliseconds,
    'check, cold': cold(CHECK).milliseconds,
    'check, warm': warm(CHECK).milliseconds,
  }));
  return { rows: Object.entries(times).map(([work, ours]) => ({ work, ours, peer })), notes: [] };
}
