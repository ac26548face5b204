import { setFlagsFromString } from 'node:v8';
import { ExitCode } from '../core/findings/exitCode';
import { bundledRuntime } from '../node/host';
import { Context } from './context';
import { runCli } from './program';

// With memory to spare, V8 would let garbage grow to several times what a large project needs.
setFlagsFromString('--heap-growing-percent=40');

// A reader such as `head` may leave early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const context = new Context(process.cwd(), bundledRuntime(__filename));
void runCli(process.argv.slice(2), context).then(({ stdout, stderr = '', exitCode }) => {
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = exitCode;
  // Parsing that was queued would otherwise go on to its end.
  if (exitCode === ExitCode.interrupted) process.exit();
});
