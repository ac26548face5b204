import type { Change, Diffs, FileDiff } from '../../core/project/ports';
import { asLines } from '../../core/text/wording';
import { PATCH_OPTIONS, readPatch } from './patch';
import { mergeBase, resolveCommits } from './revision';
import { Git } from './run';

/** Runs in the project's root, so that paths are the project's and nothing outside it is read. */
export function gitDiffs(root: string): Diffs {
  const git = new Git(root);
  const options = [...PATCH_OPTIONS, '--relative'];

  async function ofSteps(
    steps: readonly (readonly string[])[],
    pathspecs: readonly string[],
  ): Promise<FileDiff[][]> {
    const args = [
      'diff-tree',
      '--stdin',
      '--always',
      '--root',
      '-r',
      ...options,
      '--',
      ...pathspecs,
    ];
    return (await readPatch(git, args, asLines(steps.map((ids) => ids.join(' '))))).slice(1);
  }

  async function ofChange(
    change: Change,
    pathspecs: readonly string[],
  ): Promise<FileDiff[] | undefined> {
    if (change === 'working' || change === 'staged') {
      const where = change === 'staged' ? ['--cached'] : [];
      return (
        await readPatch(git, ['diff-index', ...where, ...options, 'HEAD', '--', ...pathspecs])
      ).flat();
    }
    const names = [change.from ?? `${change.to}^`, change.to];
    const [from, to] = await resolveCommits(git, names);
    if (to === undefined || (from === undefined && change.from !== undefined)) return undefined;
    const base = from && change.isFromMergeBase ? await mergeBase(git, [from, to], names) : from;
    return (await ofSteps([base ? [to, base] : [to]], pathspecs)).flat();
  }

  async function lastChanges(pathspecs: readonly string[]): Promise<[string, number][]> {
    const options = [
      '--format=%x01%ct',
      '--name-only',
      '-z',
      '--no-renames',
      '--no-show-signature',
      '--relative',
    ];
    const log = await git.text(['log', ...options, 'HEAD', '--', ...pathspecs]);
    const times = new Map<string, number>();
    for (const entry of log.split('\x01').slice(1)) {
      const [time, ...paths] = entry.split(/\0\n?/).filter(Boolean);
      for (const path of paths)
        times.set(path, Math.max(times.get(path) ?? 0, Number(time) * 1000));
    }
    return [...times];
  }

  async function untracked(pathspecs: readonly string[]): Promise<string[]> {
    const paths = await git.text([
      'ls-files',
      '-z',
      '--others',
      '--exclude-standard',
      '--',
      ...pathspecs,
    ]);
    return paths.split('\0').filter(Boolean);
  }

  return { ofSteps, ofChange, lastChanges, untracked };
}
