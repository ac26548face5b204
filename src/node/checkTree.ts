import { dirname, join } from 'node:path';
import { unique } from '../core/collections';
import type { Finding } from '../core/findings/finding';
import { identityOf } from '../core/findings/identity';
import type { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import {
  combine,
  type CheckResult,
  type CheckRun,
  type ProjectCheckOptions,
} from '../core/service/check';
import type { FindingSources } from '../core/service/formats';
import * as operations from '../core/service/operations';
import { hasSpecs } from '../core/service/report';
import { ruleOf } from '../core/service/rules';
import type { Location } from '../core/text/position';
import { findCheckout, isInside, toProjectPath } from './roots';

/** What to check, as absolute paths. Whole projects are checked; `targets` filter the findings. */
export interface CheckScope {
  readonly roots: readonly string[];
  readonly targets: readonly string[];
  /** What the paths of the findings are relative to. */
  readonly base: string;
  /** The workspace of a GitHub Actions job. A path in it is relative to its repository instead. */
  readonly jobWorkspace?: string | undefined;
  readonly open: (root: string) => Project;
}

export function isTargeted({ targets }: CheckScope, path: string): boolean {
  return targets.some((target) => isInside(target, path));
}

/** A location in the project at `root`, with its path as the scope shows it. */
export function displayLocation(
  { base, jobWorkspace }: CheckScope,
  root: string,
  location: Location,
): Location {
  const path = join(root, location.path);
  const checkout =
    jobWorkspace && (findCheckout(jobWorkspace, root) ?? findCheckout(jobWorkspace, dirname(path)));
  return { ...location, path: toProjectPath(checkout || base, path) };
}

/** The project that some absolute paths are all in, and the paths relative to its root. */
export function oneProjectOf(
  targets: readonly string[],
  place: { readonly root: string; rootOf(path: string): string },
): { root: string; paths: string[] } {
  const [root = place.root, ...others] = new Set(targets.map((target) => place.rootOf(target)));
  if (others.length > 0)
    throw new UserError('These paths are in different projects. Give one project at a time.');
  return { root, paths: targets.map((target) => toProjectPath(root, target)) };
}

/** The roots, and the projects nested in them that are targeted. */
export function* projectsIn(scope: CheckScope): Iterable<[root: string, project: Project]> {
  const pending = new Set(scope.roots);
  for (const root of pending) {
    const project = scope.open(root);
    yield [root, project];
    for (const nested of project.nestedRoots())
      if (isTargeted(scope, join(root, nested))) pending.add(join(root, nested));
  }
}

/** `narrow` may remove findings from each project's result. */
export async function checkTree(
  scope: CheckScope,
  options: ProjectCheckOptions,
  narrow?: (root: string, project: Project, result: CheckResult) => Promise<CheckResult>,
): Promise<{ result: CheckRun; sources: FindingSources }> {
  const origins = new Map<Finding, readonly [Project, Finding]>();
  const results: CheckResult[] = [];
  let unread = scope.targets.filter((target) => !scope.roots.includes(target));
  for (const [root, project] of projectsIn(scope)) {
    const whole = await operations.check(project, options);
    unread = unread.filter(
      (target) =>
        !holdsAny(target, root, [
          ...whole.paths,
          ...whole.findings.map(({ location }) => location.path),
        ]),
    );
    const { checked, paths, findings, suppressed, baselined } =
      (await narrow?.(root, project, whole)) ?? whole;
    const isShown = ({ location }: Finding): boolean =>
      isTargeted(scope, join(root, location.path));
    const shown = findings
      .filter((finding) => isShown(finding) || isObstacle(finding))
      .map((finding) => {
        const related = finding.related?.map((each) => ({
          ...each,
          location: displayLocation(scope, root, each.location),
        }));
        const moved = {
          ...finding,
          related,
          location: displayLocation(scope, root, finding.location),
        };
        origins.set(moved, [project, finding]);
        return moved;
      });
    results.push({
      checked,
      paths,
      findings: shown,
      suppressed: suppressed.filter(isShown),
      baselined: baselined.filter(isShown),
    });
  }

  const fromOrigin =
    (read: (project: Project, finding: Finding) => string | undefined) =>
    (finding: Finding): string => {
      const origin = origins.get(finding);
      return (origin && read(...origin)) ?? '';
    };
  const lineOf = fromOrigin(
    (project, { location }) => project.file(location.path)?.line(location.range.start.line).text,
  );
  const result = combine(results);
  const skipped = unique(unread.map((target) => toProjectPath(scope.base, target)));
  const checkedNothing = !hasSpecs(result.checked) || unread.length === scope.targets.length;
  return {
    result: { ...result, skipped, checkedNothing },
    sources: { lineOf, identityOf: fromOrigin(identityOf) },
  };
}

function holdsAny(target: string, root: string, paths: readonly string[]): boolean {
  return paths.some((path) => isInside(target, join(root, path)));
}

/** An error that stopped a check is shown whatever the targets are. */
function isObstacle(finding: Finding): boolean {
  return finding.severity === 'error' && ruleOf(finding)?.obstacle !== undefined;
}
