import type { Position } from 'vscode-languageserver';
import { unique } from '../../../core/collections';
import {
  requirementsCited,
  type Evidence,
  type JudgedList,
  type JudgedTask,
} from '../../../core/engines/tasks';
import { contains, formatLocation } from '../../../core/text/position';
import { bullets, inline, link, md, paragraphs, type Markdown } from '../../features/markdown';
import type { HoverCard } from '../../features/serverEngine';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { taskLabel } from './labels';
import { listIn } from './lists';

/** Over the first line of a tick, or of an open task that looks done. */
export async function taskHover(
  document: ProjectFile,
  position: Position,
): Promise<HoverCard | undefined> {
  const list = await listIn(document);
  const judged = list?.tasks.find(({ task }) => contains(task.location.range, position));
  if (!list || !judged || (judged.state === 'open' && !judged.looksDone)) return undefined;
  return { content: taskCard(document.session, list, judged), range: judged.task.location.range };
}

function taskCard(session: Session, { feature }: JudgedList, judged: JudgedTask): Markdown {
  const { text, meaning } = taskLabel(judged);
  const cited = unique(judged.task.citations.flatMap(({ id }) => requirementsCited(feature, id)));
  return paragraphs([
    md`**${text}.** ${meaning}`,
    bullets(judged.evidence.map((evidence) => evidenceLine(session, evidence))),
    cited.length > 0 &&
      md`Requirements: ${inline(cited.map(({ id, location }) => link(session, id, location)))}`,
  ]);
}

function evidenceLine(session: Session, { message, location }: Evidence): Markdown {
  return md`${message} ${location ? link(session, formatLocation(location), location) : ''}`;
}
