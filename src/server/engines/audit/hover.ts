import type { Position } from 'vscode-languageserver';
import { auditProject, mentionAt } from '../../../core/engines/audit';
import { md, paragraphs } from '../../features/markdown';
import type { HoverCard } from '../../features/serverEngine';
import type { ProjectFile } from '../../workspace';
import { currentAudit } from './currentAudit';
import { describeId } from './idCards';
import { describeTag } from './tagCard';

/** Over the id of an ADR, OBPI or REQ, and over a `@covers` tag. */
export async function auditHover(
  { session, file }: ProjectFile,
  position: Position,
): Promise<HoverCard | undefined> {
  // Most hovers are over no id, and need not wait for the other engines' checks.
  if (!mentionAt(await auditProject(session.project), file, position)) return undefined;
  const audit = await currentAudit(session);
  const mention = mentionAt(audit, file, position);
  if (!mention) return undefined;

  const card = describeId(session, audit, mention);
  const history = await describeTag(session, audit, mention);
  if (!card && !history) return undefined;
  return { content: paragraphs([history, history && card && md`***`, card]), range: mention.range };
}
