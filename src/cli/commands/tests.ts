import * as operations from '../../core/service/operations';
import { oneProjectOf } from '../../node/checkTree';
import type { Context } from '../context';
import { outputOf, type CommandOutput, type JsonFlag } from '../output';

export type TestsFlags = JsonFlag;

export async function runTests(
  context: Context,
  pathArguments: readonly string[],
  flags: TestsFlags,
): Promise<CommandOutput> {
  const targets = pathArguments.map((path) => context.resolveExisting(path));
  const { root, paths } = oneProjectOf(targets, context);
  return outputOf(await operations.tests(context.open(root), { paths }), flags);
}
