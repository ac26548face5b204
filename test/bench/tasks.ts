import { CHECK } from './check';
import { commandIn, mediansOf, timeCommand } from './measure';

const ROUNDS = 7;

/** `check` of a project that uses OpenSpec, beside OpenSpec's own `validate --all`. */
export function benchTasks({ openspecProject: cwd, openspec }) {
  const { cold, warm } = commandIn(cwd);
  const env = { ...process.env, DO_NOT_TRACK: '1' };
  const { peer, ...times } = mediansOf(ROUNDS, () => ({
    peer: timeCommand([openspec, 'validate', '--all', '--json'], { cwd, env }).milliseconds,
    'check of OpenSpec, cold': cold(CHECK).milliseconds,
    'check of OpenSpec, warm': warm(CHECK).milliseconds,
  }));
  return { rows: Object.entries(times).map(([work, ours]) => ({ work, ours, peer })), notes: [] };
}
