import { join } from 'node:path';
import { unique } from '../../core/collections';
import { BASELINE_FILE } from '../../core/findings/baseline';
import { UserError } from '../../core/project/userError';
import type { CheckFormat } from '../../core/service/formats';
import * as operations from '../../core/service/operations';
import { explainSkipped, summarize } from '../../core/service/report';
import { asLines, count } from '../../core/text/wording';
import { checkTree, displayLocation, projectsIn, type CheckScope } from '../../node/checkTree';
import { isInside, toProjectPath } from '../../node/roots';
import { writeFile } from '../../node/write';
import type { Context } from '../context';
import type { CommandOutput } from '../output';
import { applySafeFixes } from './fix';

export interface CheckFlags {
  readonly strict?: boolean;
  readonly format: CheckFormat;
  readonly fix?: boolean;
  readonly since?: string;
  readonly baseline: boolean;
  readonly writeBaseline?: boolean;
}

export async function runCheck(
  context: Context,
  paths: readonly string[],
  flags: CheckFlags,
): Promise<CommandOutput> {
  if (flags.writeBaseline && paths.length > 0)
    throw new UserError('A baseline is of the whole project, so --write-baseline takes no paths.');
  const scope = scopeOf(context, paths, flags);
  const notes = [
    ...(flags.fix ? await applySafeFixes(scope, flags) : []),
    ...(flags.writeBaseline ? await writeBaselines(scope, flags) : []),
  ];
  const { since } = flags;
  const { result, sources } = await checkTree(
    scope,
    flags,
    since === undefined
      ? undefined
      : (_, project, result) => operations.narrowSince(since, project, result, flags),
  );
  const { text, exitCode } = await operations.reportCheck(result, sources, flags);
  // The other formats say so in their summary.
  if (flags.format === 'json' || flags.format === 'sarif')
    notes.push(...(result.checkedNothing ? [summarize(result)] : explainSkipped(result)));
  return {
    stdout: text(),
    stderr: asLines(
      since === undefined ? notes : [...notes, `Only what is new since ${since} is shown.`],
    ),
    exitCode,
  };
}

function scopeOf(
  context: Context,
  paths: readonly string[],
  { format, fix }: CheckFlags,
): CheckScope {
  const targets =
    paths.length > 0 ? paths.map((path) => context.resolveExisting(path)) : [context.root];
  const roots = unique(targets.map((target) => context.rootOf(target)));
  // GitHub needs paths relative to the repository, which may be below its workspace and above the project.
  const jobWorkspace =
    format === 'github' || format === 'sarif' ? process.env.GITHUB_WORKSPACE : undefined;
  const base = [jobWorkspace, context.root].find(
    (folder) => folder && targets.every((target) => isInside(folder, target)),
  );
  return {
    roots,
    targets,
    base: base ?? roots[0] ?? context.root,
    jobWorkspace,
    // A fix must know the very text that its findings came from.
    open: (root) => context.open(root, { skipsUnchanged: !fix }),
  };
}

async function writeBaselines(scope: CheckScope, { strict }: CheckFlags): Promise<string[]> {
  const files = [];
  for (const [root, project] of projectsIn(scope)) {
    const baseline = await operations.baseline(project, {
      strict,
      showLocation: (location) => displayLocation(scope, root, location),
    });
    files.push({ path: join(root, BASELINE_FILE), ...baseline });
  }
  for (const { path, text } of files)
    writeFile(path, text, { name: toProjectPath(scope.base, path) });
  return files.map(
    ({ path, findingCount }) =>
      `Recorded ${count(findingCount, 'finding')} in ${toProjectPath(scope.base, path)}.`,
  );
}
