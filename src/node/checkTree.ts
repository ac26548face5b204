import { join } from 'node:path';
import type { Finding } from '../core/findings/finding';
import { identityOf } from '../core/findings/identity';
import type { Project } from '../core/project/project';
import {
  checkProject,
  combine,
  type CheckResult,
  type ProjectCheckOptions,
} from '../core/service/check';
import type { FindingSources } from '../core/service/formats';
import { ruleOf } from '../core/service/rules';
import type { Location } from '../core/text/position';
import { isInside, toProjectPath } from './roots';

/** Absolute paths. Projects are always checked whole, and `targets` choose what is shown. */
export interface Tree {
  readonly roots: readonly string[];
  readonly targets: readonly string[];
  /** What the paths of the findings are relative to. */
  readonly base: string;
  readonly open: (root: string) => Project;
}

export function isTargeted({ targets }: Tree, path: string): boolean {
  return targets.some((target) => isInside(target, path));
}

/** A place in the project at `root`, as it is shown. */
export function rebased({ base }: Tree, root: string, location: Location): Location {
  return { ...location, path: toProjectPath(base, join(root, location.path)) };
}

/** The roots, and the projects nested in them that are targeted. */
export function* projectsIn(tree: Tree): Iterable<[root: string, project: Project]> {
  const pending = new Set(tree.roots);
  for (const root of pending) {
    const project = tree.open(root);
    yield [root, project];
    for (const nested of project.nestedRoots())
      if (isTargeted(tree, join(root, nested))) pending.add(join(root, nested));
  }
}

/** `narrow` may take findings out of each project's result. */
export async function checkTree(
  tree: Tree,
  options: ProjectCheckOptions,
  narrow?: (root: string, project: Project, result: CheckResult) => Promise<CheckResult>,
): Promise<{ result: CheckResult; sources: FindingSources }> {
  const origins = new Map<Finding, readonly [Project, Finding]>();
  const results: CheckResult[] = [];
  for (const [root, project] of projectsIn(tree)) {
    const whole = await checkProject(project, options);
    const { checked, findings, suppressed, baselined } =
      (await narrow?.(root, project, whole)) ?? whole;
    const isShown = ({ location }: Finding): boolean => isTargeted(tree, join(root, location.path));
    const shown = findings
      .filter((finding) => isShown(finding) || isObstacle(finding))
      .map((finding) => {
        const related = finding.related?.map((each) => ({
          ...each,
          location: rebased(tree, root, each.location),
        }));
        const moved = { ...finding, related, location: rebased(tree, root, finding.location) };
        origins.set(moved, [project, finding]);
        return moved;
      });
    results.push({
      checked,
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
  return { result: combine(results), sources: { lineOf, identityOf: fromOrigin(identityOf) } };
}

/** An error that kept a check from being made bears on every path. */
function isObstacle(finding: Finding): boolean {
  return finding.severity === 'error' && ruleOf(finding)?.obstacle !== undefined;
}
