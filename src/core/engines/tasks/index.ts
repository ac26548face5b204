export { featuresOf } from '../../specs/formats';
export { requirementsCited } from '../../specs/taskLists/citations';
export type { Feature, Task } from '../../specs/taskLists/model';
export { judgeTaskLists } from './judge';
export {
  TASK_STATES,
  type Bearing,
  type Evidence,
  type JudgedList,
  type JudgedTask,
  type TaskState,
} from './model';
