import { ExitCode } from '../core/findings/exitCode';
import { tuneV8 } from '../node/v8Flags';
import { bundledRuntime } from '../node/host';
import { Context } from './context';
import { runCli } from './program';

tuneV8();

// A reader such as `head` may close the pipe early. That is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const context = new Context(process.cwd(), bundledRuntime(__filename));
void runCli(process.argv.slice(2), context).then(({ stdout, stderr = '', exitCode }) => {
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = exitCode;
  // Exit now, or queued parsing would keep the process alive.
  if (exitCode === ExitCode.interrupted) process.exit();
});
