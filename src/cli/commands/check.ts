import { join } from 'node:path';
import {
  checkProject,
  combine,
  exitCodeOf,
  obstacleOf,
  type CheckResult,
} from '../../core/check/check';
import { buildCheckReport, formatCheckReport } from '../../core/check/report';
import { unique } from '../../core/collections';
import type { Finding } from '../../core/findings/finding';
import { isInside, toProjectPath } from '../../node/roots';
import { toJson, type Context, type Outcome } from '../context';

export interface CheckFlags {
  readonly strict?: boolean;
  readonly format: 'text' | 'json';
}

/** Projects are always checked whole, as the editor checks them. Paths choose what is shown. */
export async function runCheck(
  context: Context,
  typed: readonly string[],
  flags: CheckFlags,
): Promise<Outcome> {
  const targets =
    typed.length > 0 ? typed.map((path) => context.resolveExisting(path)) : [context.root];
  const roots = unique(targets.map((target) => context.rootOf(target)));
  const base = targets.every((target) => isInside(context.root, target))
    ? context.root
    : (roots[0] ?? context.root);
  const isWanted = (path: string): boolean => targets.some((target) => isInside(target, path));

  const results: CheckResult[] = [];
  const pending = new Set(roots);
  for (const root of pending) {
    const project = context.open(root);
    const { checked, findings } = await checkProject(project, flags);
    const shown = findings.filter(
      (finding) => isWanted(join(root, finding.location.path)) || isObstacle(finding),
    );
    results.push({ checked, findings: shown.map((finding) => rebase(finding, root, base)) });
    const nested = project.nestedRoots().map((folder) => join(root, folder));
    for (const folder of nested.filter(isWanted)) pending.add(folder);
  }

  const result = combine(results);
  return {
    stdout: flags.format === 'json' ? toJson(buildCheckReport(result)) : formatCheckReport(result),
    exitCode: exitCodeOf(result),
  };
}

/** An error that kept a check from being made bears on every path. */
function isObstacle(finding: Finding): boolean {
  return finding.severity === 'error' && obstacleOf(finding) !== undefined;
}

function rebase(finding: Finding, root: string, base: string): Finding {
  const path = toProjectPath(base, join(root, finding.location.path));
  return { ...finding, location: { ...finding.location, path } };
}
