import { ExitCode } from '../../core/findings/exitCode';
import type { Project } from '../../core/project/project';
import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import type { ProjectEdit } from '../../core/service/symbols/authoring';
import { editFile } from '../../node/editFile';
import { createFile } from '../../node/write';
import type { Context } from '../context';
import type { CommandOutput } from '../output';

export interface NewAdrFlags {
  readonly kind: 'feature' | 'foundation' | 'plain';
}

export function runNewAdr(
  context: Context,
  title: string,
  { kind }: NewAdrFlags,
): Promise<CommandOutput> {
  return write(context, (project) => operations.newAdr(project, kind, title));
}

export function runNewBrief(context: Context, adr: string, title: string): Promise<CommandOutput> {
  return write(context, (project) => operations.newBrief(project, adr, title));
}

/** Prints the new file's path and nothing else, so that a script can open it. */
async function write(
  context: Context,
  author: (project: Project) => Promise<ProjectEdit>,
): Promise<CommandOutput> {
  const project = context.open(context.root, { skipsUnchanged: false });
  const { create, thresholds, edits } = await author(project);
  for (const [path, inFile] of edits) {
    const file = project.file(path);
    if (file) editFile(context.root, file, inFile);
  }
  if (create && !createFile(context.root, create))
    throw new UserError(`${create.path} exists already.`);
  const stderr =
    thresholds && createFile(context.root, thresholds) ? `Created ${thresholds.path}\n` : '';
  return { stdout: create ? `${create.path}\n` : '', stderr, exitCode: ExitCode.ok };
}
