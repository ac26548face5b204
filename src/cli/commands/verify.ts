import * as operations from '../../core/service/operations';
import type { VerifyFormat, VerifyOptions } from '../../core/service/verify';
import { isInside, toProjectPath } from '../../node/roots';
import type { Context } from '../context';
import { outputOf, type CommandOutput } from '../output';

export interface VerifyFlags extends VerifyOptions {
  readonly format: VerifyFormat;
}

export async function runVerify(context: Context, flags: VerifyFlags): Promise<CommandOutput> {
  const { root } = context;
  const workspace = process.env.GITHUB_WORKSPACE;
  const folder = workspace && isInside(workspace, root) ? toProjectPath(workspace, root) : '';
  return outputOf(await operations.verify(context.open(), { ...flags, folder }), {});
}
