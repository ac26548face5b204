import type { PrdReviewOptions } from '../../core/engines/prd';
import type { SpecKind } from '../../core/project/configSchema';
import * as operations from '../../core/service/operations';
import { SourceFile } from '../../core/text/sourceFile';
import { readAtRevision } from '../../node/git/revision';
import type { Context } from '../context';
import { outputOf, type CommandOutput } from '../output';

export interface PrdScoreFlags {
  readonly prior?: string;
  readonly base?: string;
  readonly specKind?: SpecKind;
  readonly threshold?: number;
  readonly state?: string;
  readonly editAudit?: string;
  readonly sectionDecisions?: string;
  readonly json?: boolean;
}

export async function runPrdScore(
  context: Context,
  argument: string,
  flags: PrdScoreFlags,
): Promise<CommandOutput> {
  const { root, project, file, open } = context.openFile(argument);
  const openIfGiven = (path: string | undefined): SourceFile | undefined =>
    path === undefined ? undefined : open(path);

  const atBase = flags.base === undefined ? {} : await priorAt(flags.base, root, file);
  const result = await operations.scorePrd(project, file, {
    ...(flags.prior !== undefined && { prior: { file: open(flags.prior), name: flags.prior } }),
    ...atBase,
    base: flags.base,
    specKind: flags.specKind,
    threshold: flags.threshold,
    state: openIfGiven(flags.state),
    editAudit: openIfGiven(flags.editAudit),
    sectionDecisions: openIfGiven(flags.sectionDecisions),
  });
  return outputOf(result, flags);
}

/** Empty for a PRD that the revision lacks, being new or renamed. */
async function priorAt(
  revision: string,
  root: string,
  { path }: SourceFile,
): Promise<PrdReviewOptions> {
  const [text] = await readAtRevision(root, revision, [path]);
  if (text === undefined) return {};
  return {
    prior: { file: new SourceFile(path, text), name: `${revision}:${path}` },
    async readPriorChangelog(changelog) {
      const [earlier = ''] = await readAtRevision(root, revision, [changelog]);
      return new SourceFile(changelog, earlier).text;
    },
  };
}
