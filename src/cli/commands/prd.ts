import type { SpecKind } from '../../core/project/configSchema';
import * as operations from '../../core/service/operations';
import type { SourceFile } from '../../core/text/sourceFile';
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
  const { project, file, open } = context.openFile(argument);
  const openIfGiven = (path: string | undefined): SourceFile | undefined =>
    path === undefined ? undefined : open(path);

  const result = await operations.scorePrd(project, file, {
    ...(flags.prior !== undefined && { prior: { file: open(flags.prior), name: flags.prior } }),
    base: flags.base,
    specKind: flags.specKind,
    threshold: flags.threshold,
    state: openIfGiven(flags.state),
    editAudit: openIfGiven(flags.editAudit),
    sectionDecisions: openIfGiven(flags.sectionDecisions),
  });
  return outputOf(result, flags);
}
