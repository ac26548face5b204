/** A task, with all that is needed to weigh it. History is read on first use. */

import { pathHistoryOf, type PathHistory } from '../../../evidence/named/pathHistory';
import { pathIndexOf } from '../../../evidence/named/pathIndex';
import { ticksOf } from '../../../evidence/ticks';
import { historyOf, type History } from '../../../history/history';
import { memoize } from '../../../memoize';
import type { Commit, Host } from '../../../project/ports';
import type { Project } from '../../../project/project';
import type { Feature, Task, TaskList } from '../../../specs/taskLists/model';
import { isWithin } from '../../../text/paths';
import type { SourceFile } from '../../../text/sourceFile';
import { claimsOf, type TaskClaim } from '../claims/claim';
import type { NamedFile } from '../claims/names';

export interface Subject {
  readonly project: Project;
  readonly feature: Feature;
  /** The task list. */
  readonly file: SourceFile;
  readonly task: Task;
  readonly claim: TaskClaim;
  readonly parent: Subject | undefined;
  readonly hasSubTasks: boolean;
}

export function subjectsOf(project: Project, feature: Feature, list: TaskList): Subject[] {
  const { file, tasks } = list;
  const claims = project.host.cache.remember(['task claims', file], () => claimsOf(tasks));
  const parents = new Set(tasks.map(({ parent }) => parent));
  const subjects: Subject[] = [];
  for (const [index, task] of tasks.entries()) {
    const claim = claims[index];
    if (claim)
      subjects.push({
        project,
        feature,
        file,
        task,
        claim,
        parent: subjects[task.parent ?? -1],
        hasSubTasks: parents.has(index),
      });
  }
  return subjects;
}

/** The files of the work. The feature's own documents are only its instructions. */
export function filesOfWork({ project, feature, claim }: Subject): NamedFile[] {
  const isOwnDocument = ({ path }: NamedFile): boolean =>
    pathIndexOf(project)
      .meantBy(path)
      .some((each) => isWithin(feature.path, each));
  return claim.files.filter((each) => each.role !== 'aside' && !isOwnDocument(each));
}

/** Undefined outside a repository, and in a shallow clone. */
export const historyIfAny = memoize((host: Host): Promise<History | undefined> =>
  historyOf(host).catch(() => undefined),
);

export async function pathHistoryIfAny({ host }: Project): Promise<PathHistory | undefined> {
  const history = await historyIfAny(host);
  return history && pathHistoryOf(history);
}

/** The time in which a task's work was done: from the first commit of its list to its tick. */
export interface Period {
  readonly paths: PathHistory | undefined;
  /** Undefined when the tick is not committed. */
  readonly tick: Commit | undefined;
  wasWorkedOn(file: SourceFile): Promise<boolean>;
  /** The same, up to today. */
  wasWorkedOnSince(file: SourceFile): Promise<boolean>;
  /** The file as it was when the period began. */
  fileBefore(path: string): Promise<SourceFile | undefined>;
}

const ticksIn = memoize((history: History) =>
  memoize((file: SourceFile) => ticksOf(history, file)),
);

export async function periodOf({ project, file, task }: Subject): Promise<Period> {
  const history = await historyIfAny(project.host);
  const ticks = history && (await ticksIn(history)(file));
  const paths = await pathHistoryIfAny(project);
  const tick = task.isDone ? ticks?.commitOf(task.box.start.line) : undefined;
  const wasChanged = async (code: SourceFile, last: Commit | undefined): Promise<boolean> => {
    if (ticks?.first && paths?.wasChanged(code.path, ticks.first, last)) return true;
    if (!history || tick) return false;
    // A file in a submodule has no history here.
    const current = await history.current(code).catch(() => undefined);
    return current !== undefined && current.commit === undefined;
  };
  return {
    paths,
    tick,
    wasWorkedOn: (code) => wasChanged(code, tick),
    wasWorkedOnSince: (code) => wasChanged(code, undefined),
    async fileBefore(path) {
      const first = ticks?.first;
      const before = await paths?.fileBefore(path, first);
      // A file that came with the list, while the task was open, is where its work starts from.
      return before ?? (first && first.id !== tick?.id ? paths?.fileAt(path, first) : undefined);
    },
  };
}

export async function filterAsync<Item>(
  items: readonly Item[],
  passes: (item: Item) => Promise<boolean>,
): Promise<Item[]> {
  const answers = await Promise.all(items.map(passes));
  return items.filter((_, index) => answers[index]);
}
