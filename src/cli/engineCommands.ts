import { InvalidArgumentError, Option, type Command } from 'commander';
import { specKind } from '../core/project/configSchema';
import * as operations from '../core/service/operations';
import type { CheckFlags } from './commands/check';
import type { DossierFlags } from './commands/dossier';
import type { PrdScoreFlags, PriorFlags } from './commands/prd';
import type { RankFlags } from './commands/rank';
import type { TasksFlags } from './commands/tasks';
import type { TestsFlags } from './commands/tests';
import type { TriageReviewFlags } from './commands/triageReview';
import type { VerifyFlags } from './commands/verify';
import type { Context } from './context';
import { outputOf, type CommandOutput, type JsonFlag } from './output';
import { defineRecordCommands } from './recordCommands';
import { resultsOption } from './resultsOption';

/** The commands that give a verdict. */
export function defineEngineCommands(
  program: Command,
  context: Context,
  finish: (output: CommandOutput) => void,
): void {
  const format = (...more: string[]): Option =>
    new Option('--format <format>', 'how to print the result')
      .choices(['text', 'json', ...more])
      .default('text');

  program
    .command('check')
    .description('print the findings that the editor shows')
    .argument('[paths...]', 'show only the findings in these files and folders')
    .option(
      '--strict',
      'fail on every backfilled tag, on history that cannot be read, and if nothing was checked',
    )
    .addOption(resultsOption())
    .addOption(format('sarif', 'github'))
    .option('--fix', 'apply the safe fixes first')
    .option(
      '--since <rev>',
      'show only the findings that are new since your branch left this revision',
    )
    .addOption(
      new Option(
        '--write-baseline',
        "record today's findings, so that only new ones fail",
      ).conflicts('since'),
    )
    .option('--no-baseline', 'show the findings that the baseline records too')
    .action(async (paths: string[], flags: CheckFlags) => {
      const { runCheck } = await import('./commands/check');
      finish(await runCheck(context, paths, flags));
    });

  program
    .command('verify')
    .description('check what a change claims and does to the tests, and say which tests to run')
    .option('--base <rev>', 'where the change starts (default: HEAD, or the parent of --head)')
    .option('--head <rev>', 'where it ends (default: the working tree)')
    .option('--strict', 'fail on a weakened test too')
    .addOption(resultsOption())
    .addOption(format('markdown', 'github'))
    .action(async (flags: VerifyFlags) => {
      const { runVerify } = await import('./commands/verify');
      finish(await runVerify(context, flags));
    });

  defineRecordCommands(program, context, finish);

  program
    .command('tasks')
    .description('show what stands behind each ticked task of Spec Kit, Kiro, OpenSpec and BMAD')
    .argument('[paths...]', 'judge only the task lists in these files and folders')
    .option('--all', 'print every task with its evidence, not only those that need a look')
    .addOption(resultsOption())
    .option('--json', 'print the result as JSON')
    .action(async (paths: string[], flags: TasksFlags) => {
      const { runTasks } = await import('./commands/tasks');
      finish(await runTasks(context, paths, flags));
    });

  program
    .command('tests')
    .description('list the tests, and say whether each one runs and can fail')
    .argument('[paths...]', 'list only the tests in these files and folders')
    .addOption(resultsOption())
    .option('--json', 'print the result as JSON')
    .action(async (paths: string[], flags: TestsFlags) => {
      const { runTests } = await import('./commands/tests');
      finish(await runTests(context, paths, flags));
    });

  program
    .command('foundation')
    .description('work with foundations: ADRs numbered 0.0.x, which features depend on')
    .command('rank')
    .description('rank the Draft and Proposed foundations by the evidence that they are needed')
    .option('--foundation-root <dir>', 'rank the ADRs in this folder instead')
    .option('--insights <file>', 'count the notes in this insights file instead')
    .addOption(format())
    .action(async (flags: RankFlags) => {
      const { runRank } = await import('./commands/rank');
      finish(await runRank(context, flags));
    });

  const prd = program.command('prd').description('work with product requirements documents (PRDs)');
  prd
    .command('score')
    .description('score a PRD on the eleven dimensions of the rubric')
    .argument('<file>', 'the PRD')
    .addOption(new Option('--prior <file>', 'score it as an update of this file').conflicts('base'))
    .option('--base <rev>', 'score it as an update of its version at this git revision')
    .addOption(
      new Option(
        '--spec-kind <kind>',
        'the kind of spec, which decides whether it may name implementation details',
      ).choices(specKind.options),
    )
    .option('--state <file>', "the drafting session's state.json")
    .option('--edit-audit <file>', 'the account of what was edited, and why')
    .option('--section-decisions <file>', 'the reasons for including or omitting gated sections')
    .option('--threshold <score>', 'the least mean score that passes (default: 0.7)', parseScore)
    .option('--json', 'print the result as JSON')
    .action(async (file: string, flags: PrdScoreFlags) => {
      const { runPrdScore } = await import('./commands/prd');
      finish(await runPrdScore(context, file, flags));
    });
  prd
    .command('draft-audit')
    .description("list a PRD's edits in the edit audit beside it, for you to justify")
    .argument('<file>', 'the PRD')
    .addOption(new Option('--prior <file>', 'list the edits since this file').conflicts('base'))
    .option('--base <rev>', 'list the edits since its version at this git revision')
    .action(async (file: string, flags: PriorFlags) => {
      const { runDraftAudit } = await import('./commands/prd');
      finish(await runDraftAudit(context, file, flags));
    });

  program
    .command('triage')
    .description('work with triage reports, which rank open issues and propose a sprint')
    .command('review')
    .description(
      'check a triage report and its sprint for hidden urgent issues, duplicates and too much work',
    )
    .argument('<report>', 'the triage report')
    .option('--sprint <file>', 'the sprint proposal (default: the one beside or inside the report)')
    .addOption(
      new Option('--issues <file>', "the tracker's open issues, as JSON").conflicts('github'),
    )
    .option(
      '--github [repository]',
      'get the open issues from GitHub: owner/name or host/owner/name',
    )
    .option('--api-url <url>', "GitHub's API address (default: GITHUB_API_URL, or that of origin)")
    .option('--strict', 'do not approve if any check lacked its input')
    .addOption(new Option('--json', 'print the result as JSON').conflicts('markdown'))
    .option('--markdown', 'print the result as markdown')
    .action(async (report: string, flags: TriageReviewFlags) => {
      const { runTriageReview } = await import('./commands/triageReview');
      finish(await runTriageReview(context, report, flags));
    });

  const dossier = program
    .command('dossier')
    .description('work with dossiers, which gather what to know about code before changing it');
  const dossierCommand = (name: string): Command =>
    dossier
      .command(name)
      .argument(
        '<target>',
        'a symbol, PATH, PATH:LINE, document id, or diff:working|staged|REV|A..B',
      )
      .option(
        '--out <file>',
        'where to write it, or - to print it (default: under .specwarden/dossiers)',
      )
      .option('--json', 'print the result as JSON')
      .action(async (target: string, flags: DossierFlags) => {
        const { runDossier } = await import('./commands/dossier');
        finish(await runDossier(context, target, flags));
      });
  dossierCommand('generate')
    .description('write what to know about some code before changing it')
    .option('--compose-bluf', 'also write verdict-prompt.md, for a model to answer');
  dossierCommand('splice-overlay')
    .description("write the dossier with a model's bottom line and notes")
    .requiredOption('--response <file>', "the model's answer to verdict-prompt.md");

  dossier
    .command('index')
    .description('build the code graph ahead of time, and list the files that it leaves out')
    .option('--json', 'print the result as JSON')
    .action(async (flags: JsonFlag) => {
      finish(outputOf(await operations.indexCode(context.open()), flags));
    });
}

function parseScore(argument: string): number {
  const score = Number.parseFloat(argument) === Number(argument) ? Number(argument) : NaN;
  if (score >= 0 && score <= 1) return score;
  throw new InvalidArgumentError('Expected a number from 0 to 1, such as 0.8.');
}
