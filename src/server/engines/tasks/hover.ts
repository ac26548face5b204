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
  const shown = judged.state === 'contradicted' ? await messagesAt(document, position) : [];
  const evidence = judged.evidence.filter(({ message }) => !shown.includes(message));
  const content = taskCard(document.session, list, { ...judged, evidence });
  return { content, range: judged.task.location.range };
}

/** What the editor puts above the card by itself. A suppressed finding is not among it. */
async function messagesAt({ session, file }: ProjectFile, position: Position): Promise<string[]> {
  return (await session.findingsIn(file))
    .filter(({ location }) => contains(location.range, position))
    .map(({ message }) => message);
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
