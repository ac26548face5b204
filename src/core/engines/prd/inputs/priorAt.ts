import { changeSince, fileAt, resolveCommit } from '../../../history/change';
import type { Project } from '../../../project/project';
import { prdFileAt } from '../../../specs/prd';
import { SplitPrd } from '../../../specs/prd/split';
import type { SourceFile } from '../../../text/sourceFile';
import type { PrdReviewOptions } from './context';

/** Options that compare a PRD with its version at a revision. Empty if it is new or renamed since. */
export async function priorAt(
  project: Project,
  revision: string,
  prd: SourceFile,
): Promise<PrdReviewOptions> {
  const commit = await resolveCommit(project, revision);
  const { path } = prd;
  const file =
    prd instanceof SplitPrd
      ? prdFileAt((await changeSince(project, commit)).base, path)
      : await fileAt(project, commit, path);
  if (!file) return {};
  return {
    prior: { file, name: `${revision}:${path}` },
    readPriorChangelog: async (changelog) => (await fileAt(project, commit, changelog))?.text ?? '',
  };
}
