import { statSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../core/collections';
import { formatRanking, rankFoundations } from '../../core/engines/ranking';
import { ExitCode } from '../../core/findings/exitCode';
import { frontMatterOf } from '../../core/markdown/frontMatter';
import { Listing } from '../../core/project/listing';
import type { Project } from '../../core/project/project';
import { formatProblem, UserError } from '../../core/project/userError';
import { isAdrPath } from '../../core/specs/gzkit/adr';
import { catalogOf } from '../../core/specs/gzkit/catalog';
import { toJson } from '../../core/text/json';
import type { Problem } from '../../core/text/problem';
import type { SourceFile } from '../../core/text/sourceFile';
import { diskFiles } from '../../node/files';
import { toProjectPath } from '../../node/roots';
import type { Context, Outcome } from '../context';

export interface RankFlags {
  readonly foundationRoot?: string;
  readonly insights?: string;
  readonly format: 'text' | 'json';
}

export function runRank(context: Context, flags: RankFlags): Outcome {
  const project = context.open();
  const open = (path: string): SourceFile | undefined =>
    project.file(toProjectPath(context.root, path));
  const backlog =
    flags.foundationRoot === undefined
      ? undefined
      : adrPathsIn(context, flags.foundationRoot).flatMap((path) => open(path) ?? []);
  const insights =
    flags.insights === undefined ? undefined : open(context.resolveExisting(flags.insights));

  const ranking = rankFoundations(project, { backlog, insights });
  const errors = [...project.config().problems, ...project.unreadable()];
  const problems = [...errors, ...frontMatterProblems(project, backlog)];
  return {
    stdout:
      flags.format === 'json'
        ? toJson({ rank_input: ranking.map(({ entry }) => entry) })
        : formatRanking(project, ranking),
    stderr: problems.map((problem) => `${formatProblem(problem)}\n`).join(''),
    exitCode: errors.length > 0 ? ExitCode.userError : ExitCode.ok,
  };
}

function adrPathsIn(context: Context, typed: string): string[] {
  const folder = context.resolveExisting(typed);
  if (!statSync(folder).isDirectory()) throw new UserError(`${typed}: this is not a folder.`);
  return new Listing(diskFiles(folder), []).find(isAdrPath).map((path) => join(folder, path));
}

function frontMatterProblems(project: Project, backlog: readonly SourceFile[] = []): Problem[] {
  const files = unique([...catalogOf(project).adrs.map(({ file }) => file), ...backlog]);
  return files.flatMap((file) => frontMatterOf(file).problem ?? []);
}
