import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../scripts/paths';
import { scratchRoot } from '../support/scratch';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export function median(values) {
  return percentile(values, 0.5);
}

/** Runs a command, and gives its wall time in milliseconds. Its output must begin as expected. */
export function timeCommand([program, ...args], options, beginning = '{') {
  const started = performance.now();
  const { stdout, stderr, error } = spawnSync(program, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const milliseconds = performance.now() - started;
  // A command that failed early would look very fast.
  if (error || !stdout.startsWith(beginning))
    throw new Error(`${program} did not run as expected: ${error ?? stderr + stdout}`);
  return { milliseconds, stdout, stderr };
}

/** Node's options for a process to print its peak memory as it ends, which `peakMemory` reads. */
export const PRINT_PEAK_MEMORY = [
  '--import',
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))',
];

export function peakMemory({ stderr }) {
  return `${Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024)} MB`;
}

/** The built command in a project, with a cache of its own that `cold` empties first. */
export function commandIn(cwd) {
  const cache = mkdtempSync(join(scratchRoot, 'cache-'));
  const warm = (args, nodeOptions = []) =>
    timeCommand(
      [process.execPath, ...nodeOptions, join(repositoryRoot, 'dist', 'cli.js'), ...args],
      { cwd, env: { ...process.env, SPECWARDEN_CACHE_DIR: cache } },
    );
  const cold = (...args) => {
    rmSync(cache, { recursive: true, force: true });
    return warm(...args);
  };
  return { cold, warm };
}

/** The median of each figure over several rounds, in which the things compared take turns. */
export function mediansOf(rounds, measure) {
  const all = Array.from({ length: rounds }, (_, round) => measure(round));
  return Object.fromEntries(
    Object.keys(all[0]).map((key) => [key, median(all.map((each) => each[key]))]),
  );
}
