import { starterThresholds } from '../../core/engines/audit';
import { ExitCode } from '../../core/findings/exitCode';
import { UserError } from '../../core/project/userError';
import { createFile } from '../../node/files';
import type { Context, Outcome } from '../context';

export function runInit(context: Context): Outcome {
  const project = context.open();
  // The configuration says where the file goes, so a faulty one could put it in the wrong place.
  const { problems } = project.config();
  UserError.throwIfAny(problems);

  const file = starterThresholds(project);
  const stdout = createFile(context.root, file)
    ? `Created ${file.path}\n`
    : `Left ${file.path} as it is\n`;
  return { stdout, exitCode: ExitCode.ok };
}
