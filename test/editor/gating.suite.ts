import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { commands, workspace } from 'vscode';
import { CODE_TESTS, EXPIRY_BRIEF, RETURNS_PRD, TRIAGE_REPORT } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { report, testCase } from '../support/junit';
import {
  answering,
  demo,
  diagnosticsIn,
  extension,
  fixTitled,
  lensTitled,
  replaceText,
  resetDemo,
  runCommand,
  scriptModel,
  show,
  withModel,
} from './helpers';

const diagnostic = (path, rule) => diagnosticsIn(path).find(({ code }) => code === rule);
const backfill = () => diagnostic(CODE_TESTS, 'audit/covers-backfill');

describe('baselines, suppressions, models and agents in VS Code', () => {
  beforeEach(() => eventually(() => backfill() !== undefined));
  afterEach(resetDemo);

  it("links a diagnostic's code to its entry in the bundled reference", async () => {
    const { entry } = backfill();
    const reference = await workspace.openTextDocument(entry.with({ fragment: '' }));
    assert.match(
      reference.lineAt(Number(entry.fragment.slice(1)) - 1).text,
      /^#+ .*audit\/covers-backfill/,
    );
  });

  it('follows a test report as it is rewritten', async () => {
    const run = (outcome) =>
      report(testCase('tests.test_codes.CodesTest', 'test_unknown_code_is_refused', outcome));
    demo.write({ 'specwarden.json': '{"paths": {"results": ["junit.xml"]}}' });
    for (const outcome of ['passed', 'failed']) {
      demo.write({ 'junit.xml': run(outcome) });
      await eventually(() => lensTitled(EXPIRY_BRIEF, new RegExp(`1 test · ${outcome}`)));
    }
    await eventually(() => diagnostic(CODE_TESTS, 'audit/failing-test') !== undefined);
  });

  it('honours a baseline as soon as it is written', async () => {
    const cli = join(extension.extensionPath, 'dist', 'cli.js');
    execFileSync(process.execPath, [cli, 'check', '--write-baseline'], {
      cwd: demo.root,
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: 'pipe',
    });
    await eventually(() =>
      assert.deepEqual([CODE_TESTS, TRIAGE_REPORT].flatMap(diagnosticsIn), []),
    );
  });

  it('suppresses a finding with the reason that the user gives', async () => {
    const { document } = await show(CODE_TESTS);
    const fix = await fixTitled(CODE_TESTS, backfill().range, /^Suppress .* on this line/);
    await answering({ showInputBox: 'Checked by hand' }, () => runCommand(fix.command));
    assert.match(
      document.getText(),
      /# specwarden-disable-line audit\/covers-backfill -- Checked by hand\n/,
    );
    await eventually(() => backfill() === undefined);
  });

  withModel(
    "shows a model's finding until its text changes, and nothing for a failed answer",
    async () => {
      const rule = 'prd/model-fabrication';
      const warnings = [];
      const review = () =>
        answering({ showWarningMessage: (text) => void warnings.push(text) }, () =>
          commands.executeCommand('specwarden.reviewWithModel'),
        );
      await show(RETURNS_PRD);
      await scriptModel(() => 'I would rather not.');
      await review();
      assert.match(warnings[0], /nothing has changed/);
      assert.equal(demo.git('status', '--porcelain'), '');

      await scriptModel(() =>
        JSON.stringify({ findings: [{ rule, quote: 'on the next round', issue: 'No source.' }] }),
      );
      await review();
      await eventually(() =>
        assert.match(diagnostic(RETURNS_PRD, rule).message, /^A model's finding: No source/),
      );
      await replaceText(RETURNS_PRD, 'The courier', 'A courier');
      await eventually(() => diagnostic(RETURNS_PRD, rule) === undefined);
    },
  );

  it('offers agent mode a server that answers for this folder', async () => {
    const [{ command, args, env }] = extension.exports.agentServers();
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command, args, env }));
    const { structuredContent } = await client.callTool({ name: 'rank', arguments: {} });
    await client.close();
    assert.equal(structuredContent.rank_input.length, 3);
  });
});
