import { spawnSync } from 'node:child_process';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export function median(values) {
  return percentile(values, 0.5);
}

/** Runs a command that prints JSON, and gives its wall time in milliseconds. */
export function timeCommand([program, ...args], options) {
  const started = performance.now();
  const { stdout, stderr, error } = spawnSync(program, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const milliseconds = performance.now() - started;
  // A command that failed early would look very fast.
  if (error || !stdout.startsWith('{'))
    throw new Error(`${program} printed no JSON: ${error ?? stderr + stdout}`);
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
