import { statSync } from 'node:fs';
import { join } from 'node:path';
import { backlogPaths } from '../../core/engines/ranking';
import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import type { SourceFile } from '../../core/text/sourceFile';
import { diskFiles } from '../../node/files';
import { toProjectPath } from '../../node/roots';
import type { Context } from '../context';
import { outputOf, type CommandOutput } from '../output';

export interface RankFlags {
  readonly foundationRoot?: string;
  readonly insights?: string;
  readonly format: 'text' | 'json';
}

export async function runRank(context: Context, flags: RankFlags): Promise<CommandOutput> {
  const project = context.open();
  const open = (path: string): SourceFile | undefined =>
    project.file(toProjectPath(context.root, path));
  const backlog =
    flags.foundationRoot === undefined
      ? undefined
      : adrPathsIn(context, flags.foundationRoot).flatMap((path) => open(path) ?? []);
  const insights =
    flags.insights === undefined ? undefined : open(context.resolveExisting(flags.insights));

  const result = await operations.rank(project, { backlog, insights });
  return outputOf(result, { json: flags.format === 'json' });
}

function adrPathsIn(context: Context, argument: string): string[] {
  const folder = context.resolveExisting(argument);
  if (!statSync(folder).isDirectory()) throw new UserError(`${argument}: this is not a folder.`);
  return backlogPaths(diskFiles(folder)).map((path) => join(folder, path));
}
