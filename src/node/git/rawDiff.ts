import type { Step } from '../../core/project/ports';
import { asLines } from '../../core/text/wording';
import type { Git } from './run';

export interface RawEntry {
  /** `A`, `M`, `D`, `R`, … */
  readonly status: string;
  readonly blob: string;
  /** The same as `path`, unless the file was renamed. */
  readonly oldPath: string;
  readonly path: string;
}

/** Plumbing heeds none of the user's settings, and runs no external diff or text conversion. */
export const RAW_OPTIONS = ['-z', '--raw'];

/** `diff-tree` then reads steps from its input, and prints the commit's id before each. */
export const DIFF_STEPS = ['diff-tree', '--stdin', '--always', '--root', '-r'];

export function stepLines(steps: readonly Step[]): string {
  return asLines(steps.map(({ commit, parent }) => (parent ? `${commit} ${parent}` : commit)));
}

/** What changed in each step, from one process. */
export async function rawDiffs(
  git: Git,
  steps: readonly Step[],
  options: readonly string[],
  pathspecs: readonly string[],
): Promise<RawEntry[][]> {
  const args = [...DIFF_STEPS, ...RAW_OPTIONS, ...options, '--', ...pathspecs];
  return parseRaw(await git.text(args, stepLines(steps))).slice(1);
}

/** One group of entries for each commit id in the output, after one for what comes before any. */
export function parseRaw(output: string): RawEntry[][] {
  const fields = output.split('\0').slice(0, -1).values();
  const next = (): string => fields.next().value ?? '';
  const groups: RawEntry[][] = [[]];
  for (const field of fields) {
    if (!field.startsWith(':')) {
      groups.push([]);
      continue;
    }
    const [, , , blob = '', [status = ''] = ''] = field.split(' ');
    const oldPath = next();
    groups.at(-1)?.push({ status, blob, oldPath, path: status === 'R' ? next() : oldPath });
  }
  return groups;
}
