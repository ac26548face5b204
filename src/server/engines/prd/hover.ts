import type { Position } from 'vscode-languageserver';
import { itemDetailsOf } from '../../../core/engines/prd';
import { symbolsOf } from '../../../core/service/symbols/symbols';
import { joinFacts } from '../../features/labels';
import { bullets, inline, link, md, paragraphs } from '../../features/markdown';
import type { HoverCard } from '../../features/serverEngine';
import type { ProjectFile } from '../../workspace';
import { lineLabel } from './labels';

/** Over the id of a PRD's item, wherever it is mentioned. */
export async function prdHover(
  { session, file }: ProjectFile,
  position: Position,
): Promise<HoverCard | undefined> {
  const found = (await symbolsOf(session.project)).at(file, position);
  if (found?.symbol.kind !== 'PRD item') return undefined;

  const { context, item, location } = found.symbol;
  const { role, statement, criteria, mentions, isPublished } = itemDetailsOf(context, item);
  const lineLinks = mentions.map((mention) =>
    link(session, lineLabel(mention, location.path), mention),
  );
  const content = paragraphs([
    md`**${link(session, item.id, location)}** ${item.title}`,
    joinFacts([role, item.priority, item.stub, isPublished && 'published, so its id is fixed']),
    statement,
    bullets(criteria.map((each) => md`${link(session, each.id, each.location)} ${each.text}`)),
    lineLinks.length > 0 && md`Referred to on ${inline(lineLinks)}`,
  ]);
  return { content, range: found.location.range };
}
