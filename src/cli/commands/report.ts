import { basename } from 'node:path';
import { ExitCode } from '../../core/findings/exitCode';
import * as operations from '../../core/service/operations';
import type { Context } from '../context';
import { writeOrPrint } from '../outFile';
import type { CommandOutput } from '../output';

export async function runReport(
  context: Context,
  { out }: { readonly out: string },
): Promise<CommandOutput> {
  const page = await operations.reportPage(context.open(), basename(context.root));
  return { stdout: await writeOrPrint(context, out, page), exitCode: ExitCode.ok };
}
