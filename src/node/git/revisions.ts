import {
  INDEX,
  WORKING_TREE,
  type FileDiff,
  type PathChange,
  type Revisions,
  type Step,
} from '../../core/project/ports';
import { batched } from './batched';
import { PATCH_OPTIONS, readPatch } from './patch';
import { DIFF_STEPS, parseRaw, RAW_OPTIONS, rawDiffs, stepLines, type RawEntry } from './rawDiff';
import { openRepository } from './repository';
import type { Git } from './run';

const PATCH = [...PATCH_OPTIONS, '--relative'];
const PATHS = ['-M', '--relative', '--ignore-submodules'];
/** Users' words go to git on standard input, one a line, where none can pass for an option. */
const LINE_BREAK = /[\n\r]/;

/** `git` runs in the project's root, so paths are the project's and nothing outside it is read. */
export function gitRevisions(git: Git): Revisions {
  // The index can change at any time, so nothing is kept.
  const objects = batched((names: readonly string[]) => git.objects(names), { cache: false });

  async function resolve(revision: string): Promise<string | undefined> {
    if (LINE_BREAK.test(revision)) return undefined;
    const args = ['cat-file', '--batch-check=%(objectname)'];
    return /^[\da-f]{40,64}$/m.exec(await git.text(args, `${revision}^{commit}\n`))?.[0];
  }

  async function mergeBase(first: string, second: string): Promise<string | undefined> {
    return (await git.text(['merge-base', first, second])).trim() || undefined;
  }

  async function read(version: string, path: string): Promise<string | undefined> {
    if (LINE_BREAK.test(path)) return undefined;
    return objects.load(`${version === INDEX ? '' : version}:./${path}`);
  }

  async function diff(
    from: string | undefined,
    to: string,
    pathspecs: readonly string[],
  ): Promise<FileDiff[]> {
    if (to !== WORKING_TREE && to !== INDEX)
      return (await diffSteps([{ commit: to, parent: from }], pathspecs)).flat();
    const options = to === INDEX ? ['--cached', ...PATCH] : PATCH;
    return (
      await readPatch(git, ['diff-index', ...options, from ?? 'HEAD', '--', ...pathspecs])
    ).flat();
  }

  async function diffSteps(
    steps: readonly Step[],
    pathspecs: readonly string[],
  ): Promise<FileDiff[][]> {
    const args = [...DIFF_STEPS, ...PATCH, '--', ...pathspecs];
    return (await readPatch(git, args, stepLines(steps))).slice(1);
  }

  async function changedSince(commit: string): Promise<PathChange[]> {
    const output = await git.text(['diff-index', ...RAW_OPTIONS, ...PATHS, commit, '--']);
    return parseRaw(output).flat().map(toPathChange);
  }

  async function changedIn(step: Step): Promise<PathChange[]> {
    return (await rawDiffs(git, [step], PATHS, [])).flat().map(toPathChange);
  }

  async function untracked(pathspecs: readonly string[]): Promise<string[]> {
    const options = ['-z', '--others', '--exclude-standard'];
    const output = await git.text(['ls-files', ...options, '--', ...pathspecs]);
    return output.split('\0').filter(Boolean);
  }

  return {
    resolve,
    mergeBase,
    read,
    diff,
    diffSteps,
    changedSince,
    changedIn,
    untracked,
    historyAt: (commit) => openRepository(git, commit),
  };
}

function toPathChange({ status, path, oldPath }: RawEntry): PathChange {
  return { path: status === 'D' ? undefined : path, oldPath: status === 'A' ? undefined : oldPath };
}
