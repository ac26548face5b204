import { UserError } from '../../core/project/userError';
import { joinPath } from '../../core/text/paths';
import { asLines } from '../../core/text/wording';
import { findCheckout } from './repository';
import { Git } from './run';

/** Some files of a project at a revision that the user named. Undefined for those that it lacks. */
export async function readAtRevision(
  root: string,
  revision: string,
  paths: readonly string[],
): Promise<(string | undefined)[]> {
  const { top, projectFolder } = await findCheckout(root);
  // Names go through standard input, where none can pass for an option.
  const names = [
    `${revision}^{commit}`,
    ...paths.map((path) => `${revision}:${joinPath(projectFolder, path)}`),
  ];
  const [commit, ...files] = /[\n\r]/.test(names.join('')) ? [] : await new Git(top).objects(names);
  if (commit === undefined)
    throw new UserError(`${revision}: there is no such revision in this repository.`);
  return files;
}

/** The id of each commit, or undefined. The names go through standard input here too. */
export async function resolveCommits(
  git: Git,
  revisions: readonly string[],
): Promise<(string | undefined)[]> {
  if (/[\n\r]/.test(revisions.join(''))) return [];
  const names = asLines(revisions.map((revision) => `${revision}^{commit}`));
  const answers = await git.text(['cat-file', '--batch-check=%(objectname)'], names);
  return answers.split('\n').map((answer) => /^[\da-f]{40,64}$/.exec(answer)?.[0]);
}

/** Where two commits parted. `names` is how the user wrote them. */
export async function mergeBase(
  git: Git,
  commits: readonly string[],
  names: readonly string[],
): Promise<string> {
  const base = (await git.text(['merge-base', ...commits])).trim();
  if (base === '')
    throw new UserError(
      `${names.join(' and ')} have no commit in common. Is this a shallow clone?`,
    );
  return base;
}
