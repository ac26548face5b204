import { join } from 'node:path';
import { ExitCode } from '../../core/findings/exitCode';
import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import { readText, replaceFile } from '../../node/files';
import type { Context } from '../context';
import { outputOf, type CommandOutput, type JsonFlag } from '../output';

export async function runReviewPrompt(
  context: Context,
  argument: string,
  { out }: { readonly out: string },
): Promise<CommandOutput> {
  const { project, file } = context.openFile(argument);
  if (context.resolve(out) === context.resolve(argument))
    throw new UserError(`--out names ${argument} itself, which the prompt would replace.`);
  return {
    stdout: context.writeOrPrint(out, await operations.modelReviewPrompt(project, file.path)),
    exitCode: ExitCode.ok,
  };
}

export async function runReviewApply(
  context: Context,
  argument: string,
  flags: JsonFlag & { readonly response: string },
): Promise<CommandOutput> {
  const { root, project, file } = context.openFile(argument);
  const answer = readText(context.resolveExisting(flags.response)) ?? '';
  const result = await operations.applyModelReview(project, file.path, { answer });
  replaceFile(join(root, result.reviewsFile.path), result.reviewsFile.text);
  return outputOf(result, flags);
}
