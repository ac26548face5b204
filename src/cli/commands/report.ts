import { basename } from 'node:path';
import { ExitCode } from '../../core/findings/exitCode';
import { UserError } from '../../core/project/userError';
import { reportPage } from '../../core/service/page';
import type { Context, Outcome } from '../context';

export async function runReport(
  context: Context,
  { out }: { readonly out: string },
): Promise<Outcome> {
  const project = context.open();
  const { problems } = project.config();
  UserError.throwIfAny(problems);
  const page = await reportPage(project, basename(context.root));
  return { stdout: context.deliver(out, page), exitCode: ExitCode.ok };
}
