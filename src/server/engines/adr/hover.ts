import { MarkupKind, type Hover, type Position } from 'vscode-languageserver';
import { uniqueBy } from '../../../core/collections';
import { isProse } from '../../../core/markdown/blocks';
import { plainText } from '../../../core/markdown/plainText';
import { symbolsOf } from '../../../core/service/symbols/symbols';
import { plainAdrsOf } from '../../../core/specs/plainAdr/discover';
import {
  DECISION,
  sectionNamed,
  statusText,
  titleSpan,
  type PlainAdr,
} from '../../../core/specs/plainAdr/plainAdr';
import { resolveReference, successionsOf } from '../../../core/specs/plainAdr/references';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { joinFacts } from '../../features/labels';
import { bullets, link, md, paragraphs, type Markdown } from '../../features/markdown';
import { prdItemCard } from '../prd/hover';

const LONGEST_EXCERPT = 300;

/** Over a PRD's own ids and over plain ADRs, wherever they are named. */
export async function symbolHover(
  { session, file }: ProjectFile,
  position: Position,
): Promise<Hover | undefined> {
  const { symbol, location } = (await symbolsOf(session.project)).at(file, position) ?? {};
  const card =
    symbol?.kind === 'PRD item'
      ? prdItemCard(session, symbol.context, symbol.item)
      : symbol?.kind === 'plain ADR' && plainAdrCard(session, symbol.adr);
  return card
    ? { contents: { kind: MarkupKind.Markdown, value: card.source }, range: location?.range }
    : undefined;
}

function plainAdrCard(session: Session, adr: PlainAdr): Markdown {
  const linkTo = (target: PlainAdr): Markdown =>
    md`${link(session, target.id, target.file.locate(titleSpan(target)))} ${target.title}`;
  const related = successionsOf(adr.file).flatMap(({ role, reference }) => {
    const other = resolveReference(plainAdrsOf(session.project), reference, adr.file.path);
    return other ? { other, role } : [];
  });
  const decision = plainText(sectionNamed(adr.file, DECISION)?.blocks.find(isProse)?.text ?? '');
  return paragraphs([
    md`**${linkTo(adr)}**`,
    joinFacts([statusText(adr) ?? 'No status', adr.date?.text]),
    decision.length > LONGEST_EXCERPT ? `${decision.slice(0, LONGEST_EXCERPT)}…` : decision,
    bullets(
      uniqueBy(related, ({ other }) => other).map(
        ({ other, role }) =>
          md`${role === 'supersedes' ? 'Supersedes' : 'Superseded by'} ${linkTo(other)}`,
      ),
    ),
  ]);
}
