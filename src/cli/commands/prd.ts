import { join } from 'node:path';
import { ExitCode } from '../../core/findings/exitCode';
import type { SpecKind } from '../../core/project/configSchema';
import * as operations from '../../core/service/operations';
import type { SourceFile } from '../../core/text/sourceFile';
import { writeFile } from '../../node/write';
import type { Context, OpenedFile } from '../context';
import { outputOf, type CommandOutput } from '../output';

export interface PriorFlags {
  readonly prior?: string;
  readonly base?: string;
}

export interface PrdScoreFlags extends PriorFlags {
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
    ...priorOf(flags, open),
    specKind: flags.specKind,
    threshold: flags.threshold,
    state: openIfGiven(flags.state),
    editAudit: openIfGiven(flags.editAudit),
    sectionDecisions: openIfGiven(flags.sectionDecisions),
  });
  return outputOf(result, flags);
}

export async function runDraftAudit(
  context: Context,
  argument: string,
  flags: PriorFlags,
): Promise<CommandOutput> {
  const { root, project, file, open } = context.openFile(argument);
  const { path, text } = await operations.draftEditAudit(project, file, priorOf(flags, open));
  writeFile(join(root, path), text, { name: path });
  return {
    stdout: `Wrote ${path}. Fill in each empty "justification" in it.\n`,
    exitCode: ExitCode.ok,
  };
}

function priorOf({ prior, base }: PriorFlags, open: OpenedFile['open']): operations.ScoreOptions {
  return { base, ...(prior !== undefined && { prior: { file: open(prior), name: prior } }) };
}
