import { Option, type Command } from 'commander';
import type { AuditCheckFlags } from './commands/auditCheck';
import type { NewAdrFlags } from './commands/newRecords';
import type { CompleteFlags, WithdrawFlags } from './commands/obpi';
import type { Context } from './context';
import type { CommandOutput } from './output';
import { resultsOption } from './resultsOption';

/** The commands on ADRs and their briefs. */
export function defineRecordCommands(
  program: Command,
  context: Context,
  finish: (output: CommandOutput) => void,
): void {
  const adr = program.command('adr').description('work with architecture decision records (ADRs)');
  adr
    .command('new')
    .description('start an ADR with the next version, and print its path')
    .argument('<title>', 'what was decided')
    .addOption(
      new Option(
        '--kind <kind>',
        'a foundation is groundwork that features depend on, and a plain ADR has no briefs',
      )
        .choices(['feature', 'foundation', 'plain'])
        .default('feature'),
    )
    .action(async (title: string, flags: NewAdrFlags) => {
      const { runNewAdr } = await import('./commands/newRecords');
      finish(await runNewAdr(context, title, flags));
    });
  adr
    .command('audit-check')
    .description(
      'check that an ADR is done, with evidence, and that no @covers tag was added only to pass',
    )
    .argument('[adr-id]', 'for example ADR-0.1.0')
    .option('--all', 'audit every ADR that has a version, such as ADR-0.1.0')
    .option('--json', 'print the result as JSON')
    .option('--strict', 'block on every backfilled tag, and on history that cannot be read')
    .addOption(resultsOption())
    .option(
      '--no-exemptions',
      'flag every tag that was added close to its receipt, even one with a usual excuse',
    )
    .action(async (id: string | undefined, flags: AuditCheckFlags) => {
      const { runAuditCheck } = await import('./commands/auditCheck');
      finish(await runAuditCheck(context, id, flags));
    });

  const obpi = program
    .command('obpi')
    .description('work with briefs (OBPIs), which each describe one piece of work of an ADR');
  obpi
    .command('new')
    .description("start a brief for one piece of an ADR's work, and print its path")
    .argument('<adr-id>', 'for example ADR-0.1.0')
    .argument('<title>', 'the piece of work, or the id of a checklist row that has no brief')
    .action(async (id: string, title: string) => {
      const { runNewBrief } = await import('./commands/newRecords');
      finish(await runNewBrief(context, id, title));
    });
  obpi
    .command('complete')
    .description('run the tests and, if they pass, record that a brief is done')
    .argument('<id>', 'for example OBPI-0.1.0-01')
    .requiredOption('--run <command>', "the project's test command, which a shell runs in its root")
    .option('--summary <text>', "what was built (default: the brief's Implementation Summary)")
    .option(
      '--attestor <name>',
      'who vouches that it is done; needed if the ADR is a foundation or its lane is heavy',
    )
    .option('--attestation <text>', "the attestor's own words")
    .option('--json', 'print the rows that were appended to the ledger')
    .action(async (id: string, flags: CompleteFlags) => {
      const { runComplete } = await import('./commands/obpi');
      finish(await runComplete(context, id, flags));
    });
  obpi
    .command('withdraw')
    .description('record that an OBPI will not be done, which takes it out of the audit for good')
    .argument('<id>', 'for example OBPI-0.1.0-01')
    .requiredOption('--reason <text>', 'why')
    .option('--json', 'print the rows that were appended to the ledger')
    .action(async (id: string, flags: WithdrawFlags) => {
      const { runWithdraw } = await import('./commands/obpi');
      finish(await runWithdraw(context, id, flags));
    });
}
