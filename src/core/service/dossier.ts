import { buildDossier, type Dossier } from '../engines/dossier';
import { prdFilesOf } from '../engines/prd';
import type { Progress } from '../graph/buildGraph';
import { isMarkdown, isNotInUse } from '../project/documents';
import type { Project } from '../project/project';
import { templatesOf } from '../specs/prd/templates';
import type { SourceFile } from '../text/sourceFile';

/** The dossier that every front end gives: its own engine's, with the PRDs that the review finds. */
export function dossierOf(project: Project, target: string, progress?: Progress): Promise<Dossier> {
  return buildDossier(project, target, { findPrds: () => findPrds(project), progress });
}

/** Telling PRDs from all other markdown would be a third of a warm run. */
async function findPrds(project: Project): Promise<SourceFile[]> {
  const isInUse = (path: string): boolean => isMarkdown(path) && !isNotInUse(path);
  const settings = JSON.stringify([project.config().settings, templatesOf(project).templates]);
  const paths = await project.host.cache.remember(
    ['prds', settings, ...project.files(isInUse)],
    () =>
      prdFilesOf(project)
        .map(({ path }) => path)
        .filter(isInUse),
  );
  return paths.flatMap((path) => project.file(path) ?? []);
}
