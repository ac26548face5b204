import type { Feature, Task } from '../../specs/taskLists/model';
import type { Location } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';

/** docs/tasks.md says what each means. */
export const TASK_STATES = [
  'supported',
  'doubtful',
  'contradicted',
  'changed',
  'unverifiable',
  'open',
] as const;
export type TaskState = (typeof TASK_STATES)[number];

export const EVIDENCE_KINDS = ['file', 'symbol', 'test', 'sub-task', 'wording', 'commit'] as const;
/** What a piece of evidence does to a tick. `unproven` only withholds support, and `context` decides nothing. */
export const BEARINGS = [
  'supports',
  'doubts',
  'contradicts',
  'changed',
  'unproven',
  'context',
] as const;
export type Bearing = (typeof BEARINGS)[number];

export interface Evidence {
  readonly kind: (typeof EVIDENCE_KINDS)[number];
  readonly bearing: Bearing;
  /** One sentence of plain text. It may quote the user's words, so escape it. */
  readonly message: string;
  /** Where it is today. Undefined for what is missing or gone. */
  readonly location?: Location;
  /** The full id of the commit that it is about. */
  readonly commit?: string;
  /** For a contradiction, the rule that reports it. */
  readonly rule?: string;
}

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
