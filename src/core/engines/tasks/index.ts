export { featuresOf } from '../../specs/formats';
export { requirementsCited } from '../../specs/taskLists/citations';
export type { Feature, Task } from '../../specs/taskLists/model';
export { tasksEngine } from './engine';
export { judgeTaskLists } from './judge';
export {
  BEARINGS,
  EVIDENCE_KINDS,
  TASK_STATES,
  type Bearing,
  type Evidence,
  type JudgedList,
  type JudgedTask,
  type TaskState,
} from './model';
