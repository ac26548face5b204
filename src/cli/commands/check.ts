import { join } from 'node:path';
import { unique } from '../../core/collections';
import { BASELINE_FILE, baselineText } from '../../core/findings/baseline';
import type { Finding } from '../../core/findings/finding';
import { asKnown, withoutKnown } from '../../core/findings/identity';
import { CONFIG_FILE } from '../../core/project/config';
import { Project } from '../../core/project/project';
import { UserError } from '../../core/project/userError';
import { checkProject, exitCodeOf, type CheckResult } from '../../core/service/check';
import {
  buildSarif,
  formatAnnotations,
  formatText,
  type FindingSources,
} from '../../core/service/formats';
import { buildCheckReport } from '../../core/service/report';
import { canBeHidden, ruleOf } from '../../core/service/rules';
import { toJson } from '../../core/text/json';
import { asLines, count } from '../../core/text/wording';
import { checkTree, projectsIn, rebased, type Tree } from '../../node/checkTree';
import { replaceFile } from '../../node/files';
import { earlierProject } from '../../node/git/change';
import { isInside, toProjectPath } from '../../node/roots';
import type { Context, Outcome } from '../context';
import { applySafeFixes } from './fix';

export interface CheckFlags {
  readonly strict?: boolean;
  readonly format: keyof typeof FORMATS;
  readonly fix?: boolean;
  readonly since?: string;
  readonly baseline: boolean;
  readonly writeBaseline?: boolean;
}

const FORMATS = {
  text: formatText,
  json: (result: CheckResult) => toJson(buildCheckReport(result)),
  sarif: (result: CheckResult, sources: FindingSources) => toJson(buildSarif(result, sources)),
  github: formatAnnotations,
};

export async function runCheck(
  context: Context,
  typed: readonly string[],
  flags: CheckFlags,
): Promise<Outcome> {
  if (flags.writeBaseline && typed.length > 0)
    throw new UserError('A baseline is of the whole project, so --write-baseline takes no paths.');
  const tree = treeOf(context, typed, flags);
  const notes = [
    ...(flags.fix ? await applySafeFixes(tree, flags) : []),
    ...(flags.writeBaseline ? await writeBaselines(tree, flags) : []),
  ];
  const { since } = flags;
  const { result, sources } = await checkTree(
    tree,
    flags,
    since === undefined ? undefined : (...checked) => broughtIn(since, flags, ...checked),
  );
  return {
    stdout: FORMATS[flags.format](result, sources),
    stderr: asLines(
      since === undefined ? notes : [...notes, `Only what is new since ${since} is shown.`],
    ),
    exitCode: exitCodeOf(result),
  };
}

function treeOf(context: Context, typed: readonly string[], { format }: CheckFlags): Tree {
  const targets =
    typed.length > 0 ? typed.map((path) => context.resolveExisting(path)) : [context.root];
  const roots = unique(targets.map((target) => context.rootOf(target)));
  // GitHub wants paths from the top of its checkout, which a project may lie below.
  const checkout =
    format === 'github' || format === 'sarif' ? process.env.GITHUB_WORKSPACE : undefined;
  const base = [checkout, context.root].find(
    (folder) => folder && targets.every((target) => isInside(folder, target)),
  );
  return {
    roots,
    targets,
    base: base ?? roots[0] ?? context.root,
    open: (root) => context.open(root),
  };
}

/** A warning about an input, such as a folder that no check needs, leaves every finding in place. */
function leavesGap(finding: Finding): boolean {
  const obstacle = canBeHidden(finding) ? undefined : ruleOf(finding)?.obstacle;
  return obstacle === 'system' || (obstacle === 'input' && finding.severity === 'error');
}

async function writeBaselines(tree: Tree, flags: CheckFlags): Promise<string[]> {
  const files = [];
  for (const [root, project] of projectsIn(tree)) {
    const { findings } = await checkProject(project, { ...flags, baseline: false });
    // A baseline that lacks the findings of a check would let them all loose once it runs again.
    const obstacles = findings.filter(leavesGap).map(({ location, message }) => ({
      location: rebased(tree, root, location),
      message,
    }));
    if (obstacles.length > 0)
      throw new UserError(
        `No baseline was written, because not every check could be made.\n${UserError.from(obstacles).message}`,
      );
    const recorded = findings.filter(canBeHidden);
    files.push({
      path: join(root, BASELINE_FILE),
      text: baselineText(project, recorded),
      size: recorded.length,
    });
  }
  for (const { path, text } of files) replaceFile(path, text);
  return files.map(
    ({ path, size }) => `Recorded ${count(size, 'finding')} in ${toProjectPath(tree.base, path)}.`,
  );
}

/** Both sides are checked whole, because a change to one file can bring a finding into another. */
async function broughtIn(
  revision: string,
  flags: CheckFlags,
  root: string,
  project: Project,
  result: CheckResult,
): Promise<CheckResult> {
  const settings = [CONFIG_FILE, project.config().paths.thresholds];
  const past = await earlierProject(root, project.host, revision, settings);
  if (!past) return result;
  const { host, renames } = past;
  const earlier = new Project(host);
  const { findings } = await checkProject(earlier, flags);
  const known = findings
    .filter(canBeHidden)
    .map((finding) => asKnown(earlier, finding))
    .map((each) => ({ ...each, file: renames.get(each.file) ?? each.file }));
  return { ...result, findings: withoutKnown(project, result.findings, known) };
}
