import type { Position } from 'vscode-languageserver';
import {
  plainAdrDetailsOf,
  type PlainAdrDetails,
  type PlainAdrSummary,
} from '../../../core/engines/adr';
import { symbolsOf } from '../../../core/service/symbols/symbols';
import { joinFacts } from '../../features/labels';
import { bullets, link, md, paragraphs, type Markdown } from '../../features/markdown';
import type { HoverCard } from '../../features/serverEngine';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';

const MAX_EXCERPT_LENGTH = 300;

/** Over a plain ADR's title, and over any reference to it. */
export async function plainAdrHover(
  { session, file }: ProjectFile,
  position: Position,
): Promise<HoverCard | undefined> {
  const { project } = session;
  const found = (await symbolsOf(project)).at(file, position);
  if (found?.symbol.kind !== 'plain ADR') return undefined;
  return {
    content: card(session, plainAdrDetailsOf(project, found.symbol.adr)),
    range: found.location.range,
  };
}

function card(session: Session, adr: PlainAdrDetails): Markdown {
  const linkTo = ({ id, location, title }: PlainAdrSummary): Markdown =>
    md`${link(session, id, location)} ${title}`;
  const { status = 'No status', date, decision, related } = adr;
  return paragraphs([
    md`**${linkTo(adr)}**`,
    joinFacts([status, date]),
    decision.length > MAX_EXCERPT_LENGTH ? `${decision.slice(0, MAX_EXCERPT_LENGTH)}…` : decision,
    bullets(
      related.map(
        ({ other, isOlder }) => md`${isOlder ? 'Supersedes' : 'Superseded by'} ${linkTo(other)}`,
      ),
    ),
  ]);
}
