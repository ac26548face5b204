import { join } from 'node:path';
import { ExitCode } from '../../core/findings/exitCode';
import * as operations from '../../core/service/operations';
import { holds, readText } from '../../node/files';
import { writeFile } from '../../node/write';
import type { Context } from '../context';
import { writeOrPrint } from '../outFile';
import { outputOf, type CommandOutput, type JsonFlag } from '../output';

export async function runReviewPrompt(
  context: Context,
  argument: string,
  { out }: { readonly out: string },
): Promise<CommandOutput> {
  const { project, file } = context.openFile(argument);
  const prompt = await operations.modelReviewPrompt(project, file.path);
  return { stdout: await writeOrPrint(context, out, prompt, [argument]), exitCode: ExitCode.ok };
}

export async function runReviewApply(
  context: Context,
  argument: string,
  flags: JsonFlag & { readonly response: string },
): Promise<CommandOutput> {
  const { root, project, file } = context.openFile(argument);
  const answer = readText(context.resolveExisting(flags.response)) ?? '';
  const result = await operations.applyModelReview(project, file.path, { answer });
  const { path, text } = result.reviewsFile;
  const isUnchanged = (): boolean => holds(join(root, path), project.file(path));
  writeFile(join(root, path), text, { name: path, isUnchanged });
  return outputOf(result, flags);
}
