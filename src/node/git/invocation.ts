/** How every git process is started, so that all of them see the same repository and settings. */

import { spawnSync } from 'node:child_process';
import { dirname, isAbsolute, relative } from 'node:path';

// A partial clone would fetch what it lacks, and a file monitor is a program to run.
const SETTINGS = ['protocol.allow=never', 'core.fsmonitor=false', 'core.quotePath=false'];

/**
 * The variables that hold the user's configuration, such as `safe.directory`, or that say where git
 * and repositories may be found. The other `GIT_` variables change git's output, or point at one
 * repository: git sets those for its hooks.
 */
const KEPT_VARIABLE =
  /^GIT_(?:CONFIG_\w+|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM|EXEC_PATH)$/i;

export interface GitInvocation {
  readonly args: readonly string[];
  readonly options: { cwd: string; env: NodeJS.ProcessEnv; windowsHide: true };
}

export function invocationOf(folder: string, args: readonly string[]): GitInvocation {
  const index = pendingIndexOf(folder);
  return invoke(folder, args, index === undefined ? {} : { GIT_INDEX_FILE: index });
}

function invoke(folder: string, args: readonly string[], added: NodeJS.ProcessEnv): GitInvocation {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_/i.test(name) || KEPT_VARIABLE.test(name),
  );
  return {
    args: ['-C', folder, ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args],
    options: {
      // Windows looks for a program in the working folder first, so that is never the project's.
      cwd: dirname(process.execPath),
      // Git's messages are matched in English.
      env: { ...Object.fromEntries(inherited), LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', ...added },
      windowsHide: true,
    },
  };
}

/** In a hook of `git commit -a`, a temporary index holds what is staged, for that repository only. */
function pendingIndexOf(folder: string): string | undefined {
  const index = process.env.GIT_INDEX_FILE;
  if (index === undefined || !isAbsolute(index)) return undefined;
  const { args, options } = invoke(folder, ['rev-parse', '--absolute-git-dir'], {});
  const { status, stdout } = spawnSync('git', args, { ...options, encoding: 'utf8' });
  return status === 0 && relative(stdout.trimEnd(), dirname(index)) === '' ? index : undefined;
}
