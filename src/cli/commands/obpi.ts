import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { checkAnswers, type CompletionAnswers, type LedgerChange } from '../../core/engines/audit';
import { ExitCode } from '../../core/findings/exitCode';
import type { Project } from '../../core/project/project';
import { formatProblem, UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import { toJson } from '../../core/text/json';
import { asLines } from '../../core/text/wording';
import { changeLedger } from '../../node/ledgerFile';
import type { Context } from '../context';
import type { CommandOutput, JsonFlag } from '../output';

export interface CompleteFlags extends CompletionAnswers, JsonFlag {
  readonly run: string;
}

export interface WithdrawFlags extends JsonFlag {
  readonly reason: string;
}

export async function runComplete(
  context: Context,
  id: string,
  flags: CompleteFlags,
): Promise<CommandOutput> {
  if (flags.run.trim() === '') throw new UserError('--run needs the command that runs the tests.');
  const plan = await operations.planCompletion(context.open(), id);
  const noRows = flags.json ? toJson([]) : '';
  if (plan.isComplete)
    return { stdout: noRows, stderr: `${plan.id} is complete already.\n`, exitCode: ExitCode.ok };
  if (plan.obstacles.length > 0) {
    const lines = [`${plan.id} cannot be completed yet:`, ...plan.obstacles.map(formatProblem)];
    return { stdout: noRows, stderr: asLines(lines), exitCode: ExitCode.userError };
  }
  checkAnswers(plan, flags);

  const failure = await runTests(flags.run, context.root);
  if (failure !== undefined) {
    const stderr = `The tests failed (${failure}), so nothing was recorded.\n`;
    return { stdout: noRows, stderr, exitCode: ExitCode.policyBreach };
  }
  const run = { command: flags.run, commit: plan.commit };
  const output = await record(context, `Completed ${plan.id}.`, flags, (project) =>
    operations.completeBrief(project, id, run, flags),
  );
  return { ...output, stderr: asLines(plan.warnings.map(formatProblem)) };
}

export function runWithdraw(
  context: Context,
  id: string,
  flags: WithdrawFlags,
): Promise<CommandOutput> {
  return record(context, `Withdrew ${id}.`, flags, (project) =>
    operations.withdrawBrief(project, id, flags.reason),
  );
}

async function record(
  context: Context,
  headline: string,
  { json }: JsonFlag,
  decide: (project: Project) => Promise<LedgerChange>,
): Promise<CommandOutput> {
  const open = (): Project => context.open(context.root, { skipsUnchanged: false });
  const { adrId, rows, edits } = await changeLedger(context.root, open, decide);
  if (json) return { stdout: toJson(rows), exitCode: ExitCode.ok };

  const project = open();
  const written = [project.config().paths.ledger, ...edits.map(({ file }) => file.path)];
  const lines = [
    rows.length > 0 ? `${headline} Commit ${written.join(', ')}.` : 'Another run got there first.',
    await operations.describeAdr(project, adrId),
  ];
  return { stdout: asLines(lines), exitCode: ExitCode.ok };
}

/** In the user's shell, with its output on stderr. Returns how it failed, if it did. */
async function runTests(command: string, root: string): Promise<string | undefined> {
  const child = spawn(command, { cwd: root, shell: true, stdio: ['inherit', 2, 2] });
  const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
  if (code === null) return `stopped by ${signal}`;
  return code === 0 ? undefined : `exit code ${code}`;
}
