import { asKnown, withoutKnown } from '../findings/identity';
import { changeSince, mergeBase } from '../history/change';
import { CONFIG_FILE } from '../project/config';
import type { Project } from '../project/project';
import { checkProject, type CheckResult, type ProjectCheckOptions } from './check';
import { canBeHidden } from './rules';

/**
 * Keeps the findings that were brought in since HEAD left a revision. Both sides are checked whole,
 * because a change to one file can bring a finding into another.
 */
export async function newSince(
  revision: string,
  project: Project,
  result: CheckResult,
  options: ProjectCheckOptions,
): Promise<CheckResult> {
  const hasNoCommits = revision === 'HEAD' && !(await project.host.revisions.resolve('HEAD'));
  if (hasNoCommits) return result;
  // What the other branch has mended or broken since it parted is no part of this change.
  const commit = await mergeBase(project, revision, 'HEAD');
  // If the base lacked these, the change that sets Specwarden up would bring in every old finding.
  const settings = [CONFIG_FILE, project.config().paths.thresholds];
  const { base, files } = await changeSince(project, commit, settings);

  const currentPaths = new Map(files.map(({ oldPath, path }) => [oldPath, path]));
  const known = (await checkProject(base, options)).findings
    .filter(canBeHidden)
    .map((finding) => asKnown(base, finding))
    .map((each) => ({ ...each, file: currentPaths.get(each.file) ?? each.file }));
  return { ...result, findings: withoutKnown(project, result.findings, known) };
}
