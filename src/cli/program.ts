import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { ExitCode } from '../core/findings/exitCode';
import { UserError } from '../core/project/userError';
import { messageOf } from '../core/text/wording';
import type { Context, Outcome } from './context';
import { defineEngineCommands } from './engineCommands';
import { defineToolCommands } from './toolCommands';

const EXIT_CODES = `
Exit codes:
  0  fine
  1  a user or configuration error, or an incomplete ADR
  2  a system error
  3  a policy breach`;

/** Runs one command line and says what came of it. Never throws, and prints nothing. */
export async function runCli(args: readonly string[], context: Context): Promise<Outcome> {
  const printed = { stdout: '', stderr: '' };
  let outcome: Outcome | undefined;
  const program = new Command('specwarden')
    .description(description)
    .version(version)
    .addHelpText('afterAll', EXIT_CODES)
    .showHelpAfterError('Run with --help for usage.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => (printed.stdout += text),
      writeErr: (text) => (printed.stderr += text),
    });
  // Each command is loaded when it runs, so that none pays for setting up another's engine.
  for (const define of [defineEngineCommands, defineToolCommands])
    define(program, context, (result) => (outcome = result));

  try {
    await program.parseAsync(args, { from: 'user' });
    return outcome ?? { ...printed, exitCode: ExitCode.ok };
  } catch (error) {
    if (error instanceof CommanderError) {
      return { ...printed, exitCode: error.exitCode === 0 ? ExitCode.ok : ExitCode.userError };
    }
    const exitCode = error instanceof UserError ? ExitCode.userError : ExitCode.systemError;
    return { stdout: '', stderr: `${messageOf(error)}\n`, exitCode };
  } finally {
    context.close();
  }
}
