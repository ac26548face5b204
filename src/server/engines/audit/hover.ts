import { MarkupKind, type Hover, type Position } from 'vscode-languageserver';
import { auditProject } from '../../../core/engines/audit';
import { findIds } from '../../../core/specs/gzkit/ids';
import { contains } from '../../../core/text/position';
import type { ProjectFile } from '../../workspace';
import { describeId } from './idCards';
import { md, paragraphs } from '../../features/markdown';
import { describeTag } from './tagCard';

export async function recordHover(
  { session, file }: ProjectFile,
  position: Position,
): Promise<Hover | undefined> {
  const { project } = session;
  const audit = await auditProject(project);
  const line = file.line(position.line);
  const mention = findIds(line.text, line.start).find((id) => contains(file.rangeOf(id), position));
  const tag = audit.tags.find(
    ({ location, requirement }) =>
      location.path === file.path &&
      contains(location.range, position) &&
      (mention?.id ?? requirement) === requirement,
  );

  const subject = mention ?? (tag && { kind: 'REQ' as const, id: tag.requirement });
  const card = subject && describeId(session, audit, subject);
  const verdict = tag && audit.verdictOf(tag);
  const history = tag && verdict && (await describeTag(session, project, tag, verdict));
  if (!card && !history) return undefined;
  return {
    contents: {
      kind: MarkupKind.Markdown,
      value: paragraphs([history, history && card && md`***`, card]).source,
    },
    range: tag?.location.range ?? (mention && file.rangeOf(mention)),
  };
}
