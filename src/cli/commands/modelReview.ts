import { join } from 'node:path';
import { ExitCode } from '../../core/findings/exitCode';
import { MODEL_REVIEWS_FILE } from '../../core/findings/modelReviews';
import { UserError } from '../../core/project/userError';
import {
  applyAnswer,
  assignmentFor,
  describeRuling,
  reviewPrompt,
} from '../../core/service/modelReview';
import { toJson } from '../../core/text/json';
import { readText, replaceFile } from '../../node/files';
import type { Context, JsonFlag, Outcome } from '../context';

export async function runReviewPrompt(
  context: Context,
  typed: string,
  { out }: { readonly out: string },
): Promise<Outcome> {
  const { project, file } = context.openAround(typed);
  if (context.resolve(out) === context.resolve(typed))
    throw new UserError(`--out names ${typed} itself, which the prompt would replace.`);
  return {
    stdout: context.deliver(out, reviewPrompt(await assignmentFor(project, file.path))),
    exitCode: ExitCode.ok,
  };
}

export async function runReviewApply(
  context: Context,
  typed: string,
  flags: JsonFlag & { readonly response: string },
): Promise<Outcome> {
  const { root, project, file } = context.openAround(typed);
  const response = readText(context.resolveExisting(flags.response)) ?? '';
  const ruling = applyAnswer(project, await assignmentFor(project, file.path), response);
  replaceFile(join(root, MODEL_REVIEWS_FILE), ruling.text);
  const { kept, dropped } = ruling;
  return {
    stdout: flags.json
      ? toJson({ kept, dropped, file: MODEL_REVIEWS_FILE })
      : `${describeRuling(ruling)}\n`,
    exitCode: ExitCode.ok,
  };
}
