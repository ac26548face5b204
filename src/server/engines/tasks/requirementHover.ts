import type { Position } from 'vscode-languageserver';
import {
  testName,
  tracingOf,
  type TracedRequirement,
  type Tracing,
} from '../../../core/engines/trace';
import { symbolsOf } from '../../../core/service/symbols/symbols';
import { bullets, code, link, md, paragraphs, type Markdown } from '../../features/markdown';
import type { HoverCard } from '../../features/serverEngine';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { prdHover } from '../prd/hover';
import { citingTestLabel, tracedLabel } from './requirementLabels';

/** Over a feature's requirement, where it is defined and wherever it is cited. */
export async function requirementHover(
  document: ProjectFile,
  position: Position,
): Promise<HoverCard | undefined> {
  const { session, file } = document;
  const { project } = session;
  const symbols = await symbolsOf(project);
  const found = symbols.at(file, position);
  const requirement = found && symbols.requirementOf(found.symbol);
  if (!requirement) return undefined;

  const tracing = await tracingOf(project);
  const traced = tracing.trace(requirement);
  const { id, text, location, feature } = traced;
  // Spec Kit's requirements are a PRD's items too, of which there is more to say.
  const asPrdItem = await prdHover(document, position);
  const content = paragraphs([
    asPrdItem?.content ?? md`**${link(session, id, location)}** ${text}`,
    md`${feature.name} · ${tracedLabel(tracing, traced).text}`,
    bullets(citersOf(session, tracing, traced)),
    md`In a test: ${code(`@covers ${traced.name}`)}`,
  ]);
  return { content, range: found.location.range };
}

function citersOf(session: Session, tracing: Tracing, traced: TracedRequirement): Markdown[] {
  const tests = [...traced.tags, ...traced.hollowTags].map(
    (tag) =>
      md`${link(session, testName(tag), tag.location)} ${citingTestLabel(tracing, tag).text}`,
  );
  const tasks = traced.tasks.map(
    ({ id = '', title, location, isDone }) =>
      md`${link(session, `Task ${id}`.trim(), location)} ${isDone ? 'ticked' : 'open'} · ${title}`,
  );
  return [...tests, ...tasks];
}
