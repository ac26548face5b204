import type { CodeLens, Command } from 'vscode-languageserver';
import { groupBy } from '../../../core/collections';
import type { JudgedList, JudgedTask } from '../../../core/engines/tasks';
import { clientCommand } from '../../features/command';
import { withIcon } from '../../features/labels';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { summaryLabel } from './labels';
import { listIn } from './lists';
import { featureAddress } from './tree';

/** One for the list, and one for each of its phases that has a tick. None for a single task. */
export async function taskLenses(document: ProjectFile): Promise<CodeLens[]> {
  const list = await listIn(document);
  if (!list || list.tasks.length === 0) return [];
  const { session } = document;
  const byPhase = groupBy(list.tasks, ({ task }) => task.phase?.line);
  const [firstPhase = 0] = byPhase.keys();
  const reveal = clientCommand(
    titleOf(list.tasks),
    'specwarden.reveal',
    featureAddress(session, list.feature),
  );
  if (byPhase.size === 1) return [lensAt(firstPhase, reveal)];

  const phaseLenses = [...byPhase].flatMap(([line, tasks]) =>
    line && tasks.some(({ task }) => task.isDone)
      ? lensAt(line, phaseCommand(session, list, line, tasks))
      : [],
  );
  return [lensAt(0, reveal), ...phaseLenses];
}

/** It leads to the ticks that deserve a look, if there are any. */
function phaseCommand(
  session: Session,
  { file }: JudgedList,
  line: number,
  tasks: readonly JudgedTask[],
): Command {
  const title = titleOf(tasks);
  const locations = tasks
    .filter(({ state }) => state === 'contradicted' || state === 'doubtful')
    .map(({ task }) => session.locate(task.location));
  if (locations.length === 0) return { title, command: '' };
  const from = session.locate(file.locate(file.line(line)));
  return clientCommand(title, 'specwarden.showLocations', { from, locations });
}

function titleOf(tasks: readonly JudgedTask[]): string {
  return withIcon(summaryLabel(tasks));
}

export function lensAt(line: number, command: Command): CodeLens {
  const start = { line, character: 0 };
  return { range: { start, end: start }, command };
}
