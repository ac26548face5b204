import type { PathTest } from '../../project/listing';
import type { Project } from '../../project/project';
import { featuresOf } from '../../specs/formats';
import type { JudgedList } from './model';

/** The task lists at the paths that `isWanted` accepts, with a state for each task. */
export function judgeTaskLists(
  project: Project,
  isWanted: PathTest = () => true,
): Promise<JudgedList[]> {
  const lists = featuresOf(project).flatMap((feature): JudgedList[] => {
    if (!feature.list || !isWanted(feature.list.file.path)) return [];
    const tasks = feature.list.tasks.map((task) => ({
      task,
      state: task.isDone ? ('unverifiable' as const) : ('open' as const),
      evidence: [],
      looksDone: false,
    }));
    return [{ feature, file: feature.list.file, tasks }];
  });
  return Promise.resolve(lists);
}
