/** How a group of tasks stands, in the words that the editor and the report share. */

import { groupBy } from '../collections';
import type { JudgedTask, TaskState } from '../engines/tasks';

export interface TaskSummary {
  /** A doubt outweighs open work, and the group is supported only if one of its ticks is. */
  readonly state: TaskState;
  /** "3 of 4 ticked". */
  readonly progress: string;
  /** "1 contradicted", "2 supported": the ticks in each state, the worst first. */
  readonly counts: readonly string[];
  /** The counts that deserve a look. */
  readonly doubts: readonly string[];
}

const DOUBTS: readonly TaskState[] = ['contradicted', 'doubtful'];
const OTHER_TICKS: readonly TaskState[] = ['changed', 'supported', 'unverifiable'];

export function summarizeTasks(tasks: readonly JudgedTask[]): TaskSummary {
  const byState = groupBy(tasks, ({ state }) => state);
  const countsOf = (states: readonly TaskState[]): string[] =>
    states.flatMap((state) => (byState.has(state) ? `${byState.get(state)?.length} ${state}` : []));
  const ticked = tasks.filter(({ task }) => task.isDone).length;
  const worstFirst: TaskState[] = [...DOUBTS, 'open', ...OTHER_TICKS];
  return {
    state: worstFirst.find((state) => byState.has(state)) ?? 'open',
    progress: `${ticked} of ${tasks.length} ticked`,
    counts: countsOf([...DOUBTS, ...OTHER_TICKS]),
    doubts: countsOf(DOUBTS),
  };
}
