import { unique } from '../../core/collections';
import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import { toProjectPath } from '../../node/roots';
import type { Context } from '../context';
import { outputOf, type CommandOutput, type JsonFlag } from '../output';

export type TestsFlags = JsonFlag;

export async function runTests(
  context: Context,
  pathArguments: readonly string[],
  flags: TestsFlags,
): Promise<CommandOutput> {
  const targets = pathArguments.map((path) => context.resolveExisting(path));
  const [root = context.root, ...others] = unique(targets.map((path) => context.rootOf(path)));
  if (others.length > 0)
    throw new UserError('These paths are in different projects. List one project at a time.');
  const paths = targets.map((target) => toProjectPath(root, target));
  return outputOf(await operations.tests(context.open(root), { paths }), flags);
}
