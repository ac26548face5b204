import * as operations from '../../core/service/operations';
import { oneProjectOf } from '../../node/checkTree';
import type { Context } from '../context';
import { outputOf, type CommandOutput, type JsonFlag } from '../output';

export interface TasksFlags extends JsonFlag {
  readonly all?: boolean;
}

export async function runTasks(
  context: Context,
  pathArguments: readonly string[],
  flags: TasksFlags,
): Promise<CommandOutput> {
  const targets = pathArguments.map((path) => context.resolveExisting(path));
  const { root, paths } = oneProjectOf(targets, context);
  return outputOf(
    await operations.tasks(context.open(root), { paths, showsAll: flags.all }),
    flags,
  );
}
