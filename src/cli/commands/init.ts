import { ExitCode } from '../../core/findings/exitCode';
import * as operations from '../../core/service/operations';
import { createFile } from '../../node/write';
import type { Context } from '../context';
import type { CommandOutput } from '../output';

export async function runInit(context: Context): Promise<CommandOutput> {
  const file = await operations.init(context.open());
  const stdout = createFile(context.root, file)
    ? `Created ${file.path}\n`
    : `Left ${file.path} as it is\n`;
  return { stdout, exitCode: ExitCode.ok };
}
