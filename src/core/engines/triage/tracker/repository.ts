import type { Project } from '../../../project/project';
import type { SourceFile } from '../../../text/sourceFile';
import { queriesOf } from '../documents/report';

/** The `owner/name` that the configuration gives, or else the report's own query. */
export function declaredRepository(project: Project, report: SourceFile): string | undefined {
  return (
    project.config().settings.triage?.repository ??
    /\brepo:([\w.-]+\/[\w.-]+)/.exec(queriesOf(report).join(' '))?.[1]
  );
}
