import { buildDossier, type Dossier } from '../dossier/dossier';
import type { Progress } from '../graph/buildGraph';
import { prdFilesOf } from '../prd/discover';
import type { Project } from '../project/project';

/** The dossier that every front end gives: its own engine's, with the PRDs that the review finds. */
export function dossierOf(project: Project, target: string, progress?: Progress): Promise<Dossier> {
  return buildDossier(project, target, { prds: prdFilesOf(project), progress });
}
