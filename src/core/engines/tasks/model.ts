import { CLAIM_STATES, type Evidence } from '../../evidence/judgedClaim';
import type { Feature, Task } from '../../specs/taskLists/model';
import type { SourceFile } from '../../text/sourceFile';

export const TASK_STATES = [...CLAIM_STATES, 'open'] as const;
export type TaskState = (typeof TASK_STATES)[number];

export interface JudgedTask {
  readonly task: Task;
  readonly state: TaskState;
  /** What decided the state comes first. */
  readonly evidence: readonly Evidence[];
  /** The task is open, although all the work that it names is there. */
  readonly looksDone: boolean;
}

export interface JudgedList {
  readonly feature: Feature;
  readonly file: SourceFile;
  /** In the order of `feature.list.tasks`, so `task.parent` is an index into these too. */
  readonly tasks: readonly JudgedTask[];
}
