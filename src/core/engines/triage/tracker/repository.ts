import { only, unique } from '../../../collections';
import type { Project } from '../../../project/project';
import type { SourceFile } from '../../../text/sourceFile';
import { queriesOf } from '../documents/report';

/** The `owner/name` that the configuration gives, or else the report's own query. */
export function declaredRepository(project: Project, report: SourceFile): string | undefined {
  return project.config().settings.triage?.repository ?? queriedRepositories(report)[0];
}

/** The repository of a bare number. It is unknown when the report searched several. */
export function homeRepository(project: Project, report: SourceFile): string | undefined {
  return project.config().settings.triage?.repository ?? only(queriedRepositories(report));
}

function queriedRepositories(report: SourceFile): string[] {
  const terms = queriesOf(report)
    .join(' ')
    .matchAll(/(?<!-)\brepo:([\w.-]+\/[\w.-]+)/g);
  return unique([...terms].map(([, name = '']) => name));
}
