import { fileAt, resolveCommit } from '../../../history/change';
import type { Project } from '../../../project/project';
import type { SourceFile } from '../../../text/sourceFile';
import type { PrdReviewOptions } from './context';

/** Options that compare a PRD with its version at a revision. Empty if it is new or renamed since. */
export async function priorAt(
  project: Project,
  revision: string,
  { path }: SourceFile,
): Promise<PrdReviewOptions> {
  const commit = await resolveCommit(project, revision);
  const file = await fileAt(project, commit, path);
  if (!file) return {};
  return {
    prior: { file, name: `${revision}:${path}` },
    readPriorChangelog: async (changelog) => (await fileAt(project, commit, changelog))?.text ?? '',
  };
}
