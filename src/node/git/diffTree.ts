import { asLines } from '../../core/text/wording';
import { type Git } from './run';

/** A commit and one of its parents. A first commit has none. */
export interface Step {
  readonly commit: string;
  readonly parent: string | undefined;
}

export interface DiffEntry extends Step {
  /** `A`, `M`, `D`, `R`, … */
  readonly status: string;
  readonly blob: string;
  readonly oldPath: string;
  readonly path: string;
}

/**
 * What changed in each step, from one process. `diff-tree` is plumbing, so no setting of the
 * user's changes its output, and it runs no external diff or text conversion.
 */
export async function diffSteps(
  git: Git,
  steps: readonly Step[],
  options: readonly string[],
  pathspecs: readonly string[],
): Promise<DiffEntry[]> {
  const args = ['diff-tree', '--stdin', '--always', '--root', '-r', '-z', '--raw', ...options];
  const input = asLines(
    steps.map(({ commit, parent }) => (parent ? `${commit} ${parent}` : commit)),
  );
  const fields = (await git.text([...args, '--', ...pathspecs], input)).split('\0').values();
  const next = (): string => fields.next().value ?? '';

  const entries: DiffEntry[] = [];
  let index = -1;
  for (const field of fields) {
    // `--always` prints the commit for every step, so counting those says which parent is meant.
    if (!field.startsWith(':')) {
      index++;
      continue;
    }
    const [, , , blob = '', [status = ''] = ''] = field.split(' ');
    const oldPath = next();
    const path = status === 'R' ? next() : oldPath;
    const step = steps[index];
    if (step)
      entries.push({ commit: step.commit, parent: step.parent, status, blob, oldPath, path });
  }
  return entries;
}
