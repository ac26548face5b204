import { judgeTaskLists, type JudgedList } from '../../../core/engines/tasks';
import { isMarkdown } from '../../../core/project/documents';
import type { TickMark } from '../../protocol';
import type { ProjectFile } from '../../workspace';

/** Undefined for a document that is no task list. */
export async function listIn({ session, file }: ProjectFile): Promise<JudgedList | undefined> {
  if (!isMarkdown(file.path)) return undefined;
  const [list] = await judgeTaskLists(session.project, (path) => path === file.path);
  return list;
}

export async function tickMarks(document: ProjectFile): Promise<TickMark[]> {
  const { tasks = [] } = (await listIn(document)) ?? {};
  return tasks.flatMap(({ task, state, looksDone }): TickMark[] => {
    if (state !== 'open') return [{ range: task.box, state }];
    return looksDone ? [{ range: task.box, state: 'looks-done' }] : [];
  });
}
