import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { ExitCode } from '../core/findings/exitCode';
import { UserError } from '../core/project/userError';
import { messageOf } from '../core/text/wording';
import type { Context } from './context';
import { defineEngineCommands } from './engineCommands';
import type { CommandOutput } from './output';
import type { ResultsFlag } from './resultsOption';
import { defineToolCommands } from './toolCommands';

const EXIT_CODES = `
Exit codes:
  0  fine
  1  a user or configuration error, or an incomplete ADR
  2  a system error
  3  a policy breach`;

/** Runs one command line and returns its output. Never throws, and prints nothing. */
export async function runCli(args: readonly string[], context: Context): Promise<CommandOutput> {
  const printed = { stdout: '', stderr: '' };
  let output: CommandOutput | undefined;
  const program = new Command('specwarden')
    .description(description)
    .version(version)
    .addHelpText('afterAll', EXIT_CODES)
    .showHelpAfterError('Run with --help for usage.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => (printed.stdout += text),
      writeErr: (text) => (printed.stderr += text),
    })
    .hook('preAction', (_, command) => context.useTestReports(command.opts<ResultsFlag>().results));
  for (const define of [defineEngineCommands, defineToolCommands])
    define(program, context, (result) => (output = result));

  try {
    await program.parseAsync(args, { from: 'user' });
    return output ?? { ...printed, exitCode: ExitCode.ok };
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
