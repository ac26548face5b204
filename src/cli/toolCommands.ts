import { createRequire } from 'node:module';
import type { Command } from 'commander';
import * as operations from '../core/service/operations';
import type { Context } from './context';
import { outputOf, type CommandOutput, type JsonFlag } from './output';
import { resultsOption } from './resultsOption';

/** The commands that give no verdict: setup, rule help, reports and servers. */
export function defineToolCommands(
  program: Command,
  context: Context,
  finish: (output: CommandOutput) => void,
): void {
  program
    .command('init')
    .description('write the thresholds file that the audit of @covers tags needs, unless it exists')
    .action(async () => {
      const { runInit } = await import('./commands/init');
      finish(await runInit(context));
    });

  program
    .command('rules')
    .description('list every rule')
    .option('--json', 'print the result as JSON')
    .action(async (flags: JsonFlag) => finish(outputOf(await operations.listRules(), flags)));

  program
    .command('explain')
    .description('say what a rule finds, and what to do about it')
    .argument('<rule>', 'for example audit/covers-backfill')
    .option('--json', 'print the result as JSON')
    .action(async (id: string, flags: JsonFlag) =>
      finish(outputOf(await operations.explainRule(id), flags)),
    );

  program
    .command('report')
    .description('write one HTML page with the traceability matrix, the ranking and the verdicts')
    .option('--out <file>', 'where to write it, or - to print it', 'specwarden-report.html')
    .addOption(resultsOption())
    .action(async (flags: { out: string }) => {
      const { runReport } = await import('./commands/report');
      finish(await runReport(context, flags));
    });

  const review = program
    .command('model-review')
    .description('have a model check what needs judgement');
  review
    .command('prompt')
    .description('write the prompt for a PRD or a triage report')
    .argument('<file>', 'the document')
    .option('--out <file>', 'where to write it, or - to print it', 'review-prompt.md')
    .action(async (file: string, flags: { out: string }) => {
      const { runReviewPrompt } = await import('./commands/modelReview');
      finish(await runReviewPrompt(context, file, flags));
    });
  review
    .command('apply')
    .description("store a model's findings, except any that do not quote the document")
    .argument('<file>', 'the document')
    .requiredOption('--response <file>', "the model's answer to the prompt")
    .option('--json', 'print the result as JSON')
    .action(async (file: string, flags: JsonFlag & { response: string }) => {
      const { runReviewApply } = await import('./commands/modelReview');
      finish(await runReviewApply(context, file, flags));
    });

  program
    .command('mcp')
    .description('run the MCP server for a coding agent, over stdio')
    .action(() => serve('./mcp.js'));

  program
    .command('lsp')
    .description('run the language server for another editor')
    .requiredOption('--stdio', 'talk over standard input and output')
    .option('--clientProcessId <id>', 'exit when the process with this id does')
    .action(() => serve('./server.js'));
}

/** Loads a server from its own bundle, beside this one. The server keeps the process alive. */
function serve(bundle: string): void {
  createRequire(__filename)(bundle);
}
