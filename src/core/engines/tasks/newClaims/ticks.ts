import { groupBy } from '../../../collections';
import type { JudgedClaim } from '../../../evidence/judgedClaim';
import { earlierPathOf, touches, type ProjectChange } from '../../../history/change';
import { featuresOf } from '../../../specs/formats';
import type { Task, TaskList } from '../../../specs/taskLists/model';
import { oneLine } from '../../../text/wording';
import { judgeList } from '../judge';
import { weighAbsentFiles } from '../rules/absentFile';

/** The ticks that a change adds or rewords. One that only moves, as into an archive, is not new. */
export async function newTicks(change: ProjectChange): Promise<JudgedClaim[]> {
  const isChanged = (list: TaskList | undefined): list is TaskList =>
    list !== undefined && touches(change, list.file.path);
  const features = featuresOf(change.head).filter(({ list }) => isChanged(list));
  if (features.length === 0) return [];

  const earlier = featuresOf(change.base)
    .map(({ list }) => list)
    .filter(isChanged)
    .flatMap(({ tasks }) => tasks.filter(({ isDone }) => isDone));
  const unmatched = groupBy(earlier, wordsOf);
  const wasTickedInOtherWords = ({ id, location }: Task): boolean =>
    id !== undefined &&
    earlier.some(
      (old) => old.id === id && old.location.path === earlierPathOf(change, location.path),
    );

  const byFeature = features.map(async (feature): Promise<JudgedClaim[]> => {
    const { list } = feature;
    const added = new Set(
      list?.tasks.filter((task) => task.isDone && !unmatched.get(wordsOf(task))?.pop()),
    );
    if (!list || added.size === 0) return [];
    const { tasks } = await judgeList(change.head, feature, list, async (subject) =>
      added.has(subject.task) && !wasTickedInOtherWords(subject.task)
        ? weighAbsentFiles(subject, change)
        : [],
    );
    return tasks.flatMap(({ task, state, evidence }) => {
      if (!added.has(task) || state === 'open') return [];
      const title = [task.id, task.title].filter(Boolean).join(' ');
      return { kind: 'tick', title, location: task.location, state, evidence } as const;
    });
  });
  return (await Promise.all(byFeature)).flat();
}

/** Without the id, so that renumbering makes no tick new. */
function wordsOf({ title }: Task): string {
  return oneLine(title).toLowerCase();
}
