import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { commands, env, languages, window, workspace } from 'vscode';
import {
  CLOCK_ADR,
  CODE_TESTS,
  CODES_ADR,
  EXPIRY_BRIEF,
  INSIGHTS,
  REMINDER_TESTS,
  RETURNS_PRD,
  TRIAGE_REPORT,
} from '../support/demoPaths';
import { eventually } from '../support/eventually';
import {
  answering,
  childrenOf,
  demo,
  diagnosticsIn,
  extension,
  fixTitled,
  hoverOver,
  lensTitled,
  marksIn,
  replaceText,
  resetDemo,
  runCommand,
  show,
  uriOf,
} from './helpers';

const BACKFILL = 'audit/covers-backfill@19';
const expectMarks = (path, expected) => eventually(() => assert.deepEqual(marksIn(path), expected));
const activePath = () => workspace.asRelativePath(window.activeTextEditor.document.uri);

describe('Specwarden in VS Code', () => {
  let trees;
  before(async () => {
    await eventually(() => extension.isActive);
    ({ trees } = extension.exports);
  });
  beforeEach(() => expectMarks(CODE_TESTS, [BACKFILL]));
  afterEach(resetDemo);

  it('comes back after its server is killed, with what changed meanwhile', async () => {
    const { client } = extension.exports;
    await replaceText(RETURNS_PRD, 'the locker shall', 'the user shall');
    client._serverProcess.kill('SIGKILL');
    demo.git('rm', TRIAGE_REPORT);
    await eventually(() => assert.deepEqual(marksIn(TRIAGE_REPORT), []));
    await eventually(() => assert.match(marksIn(RETURNS_PRD).join(), /shall-subject/));
    assert.ok((await childrenOf(extension.exports.trees.audit)).length > 0);
  });

  it('shows the findings that `specwarden check` prints, with no file open', async () => {
    const { stdout } = spawnSync(
      process.execPath,
      [join(extension.extensionPath, 'dist', 'cli.js'), 'check', '--format', 'json'],
      {
        cwd: demo.root,
        encoding: 'utf8',
        env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      },
    );
    const printed = JSON.parse(stdout).findings.map((finding) => Object.values(finding).join(' '));
    const shown = () =>
      languages.getDiagnostics().flatMap(([uri]) => {
        const path = workspace.asRelativePath(uri);
        return diagnosticsIn(path).map(({ code, severity, range: { start }, message }) =>
          [
            code,
            ['error', 'warning', 'info', 'info'][severity],
            path,
            start.line + 1,
            start.character + 1,
            message,
          ].join(' '),
        );
      });
    assert.ok(printed.length > 0);
    await eventually(() => assert.deepEqual(shown().sort(), printed.sort()));
  });

  it('warns about a tag as it is typed, and keeps the others on their lines', async () => {
    await replaceText(
      CODE_TESTS,
      '    def test_code_has',
      '    @covers("REQ-0.1.0-02-02")\n    def test_code_has',
    );
    await expectMarks(CODE_TESTS, ['audit/covers-late@9', 'audit/covers-backfill@20']);
    await expectMarks(EXPIRY_BRIEF, []);
  });

  it('clears a tag when its rewritten test is saved and committed, and follows a branch switch', async () => {
    demo.git('switch', '--create', 'rewrite');
    await (await replaceText(CODE_TESTS, '"000000"', 'expired_code()')).save();
    demo.commit('Test expiry for real');
    await expectMarks(CODE_TESTS, []);
    demo.git('switch', 'main');
    await expectMarks(CODE_TESTS, [BACKFILL]);
  });

  it('notices a closed file that changes on disk', async () => {
    demo.replace(REMINDER_TESTS, 'REQ-0.2.0-01-07', 'REQ-0.2.0-01-01');
    await expectMarks(REMINDER_TESTS, ['audit/covers-late@10', 'audit/covers-late@15']);
  });

  it('explains a tag on hover', async () => {
    assert.match(
      await hoverOver(CODE_TESTS, 'REQ-0.1.0-02-01'),
      /Backfilled[^]*Make the audit pass[^]*Gap: 0 commits and 0 days[^]*A code is refused/,
    );
  });

  it('leads from the audit lens to the report, and from the report to the tag', async () => {
    await runCommand(await lensTitled(CODES_ADR, /Audit failed/));
    const { document } = window.activeTextEditor;
    assert.match(document.getText(), /FAIL 1 covers-backfill finding/);
    const [link] = await commands.executeCommand('vscode.executeLinkProvider', document.uri);
    assert.equal(link.target.toString(), uriOf(CODE_TESTS).with({ fragment: 'L19' }).toString());
  });

  it('leads from lenses into both trees', async () => {
    await runCommand(await lensTitled(CLOCK_ADR, /Rank 1 of 3/));
    await eventually(() => trees.ranking.view.selection[0]?.label === '1. ADR-0.0.3');
    await runCommand(await lensTitled(EXPIRY_BRIEF, /Complete/));
    await eventually(() => trees.audit.view.selection[0]?.label === 'OBPI-0.1.0-02');
  });

  it('selects the node of a lens although a check ends meanwhile', async () => {
    const targets = [
      [trees.ranking, await lensTitled(CLOCK_ADR, /Rank 1 of 3/), '1. ADR-0.0.3'],
      [trees.audit, await lensTitled(EXPIRY_BRIEF, /Complete/), 'OBPI-0.1.0-02'],
      [trees.audit, await lensTitled(CODES_ADR, /OBPIs complete/), 'ADR-0.1.0'],
    ];
    for (const delay of [0, 10, 40])
      for (const [tree, lens, label] of targets) {
        // A view that is hidden has a refresh of its own to make as it opens.
        if (delay > 0) await commands.executeCommand('workbench.action.closeSidebar');
        await Promise.all([runCommand(lens), setTimeout(delay).then(() => tree.refresh())]);
        await eventually(() => tree.view.selection[0]?.label === label);
      }
  });

  it('leads from a REQ to its test, or offers the tag for one', async () => {
    await runCommand(await lensTitled(EXPIRY_BRIEF, /1 test · not run · 1 backfilled tag$/));
    await eventually(() =>
      workspace.textDocuments.some(({ uri }) => uri.path.endsWith(CODE_TESTS)),
    );
    await runCommand(await lensTitled(EXPIRY_BRIEF, /copy tag/));
    assert.equal(await env.clipboard.readText(), '@covers("REQ-0.1.0-02-02")');
  });

  it('opens the very row that a score counts', async () => {
    const dimensions = await childrenOf(trees.ranking, '1. ADR-0.0.3');
    assert.deepEqual(
      dimensions.map(({ description }) => description),
      ['2 × 3 = 6', '2 × 2 = 4', '3 × 5 = 15'],
    );
    const [, second] = await trees.ranking.getChildren(dimensions[0]);
    await runCommand(trees.ranking.getTreeItem(second).command);
    await eventually(() =>
      assert.deepEqual([activePath(), window.activeTextEditor.selection.start.line], [INSIGHTS, 2]),
    );
  });

  it('goes from an ADR down to its tests in the Audit tree', async () => {
    const tests = await childrenOf(trees.audit, 'ADR-0.1.0', 'OBPI-0.1.0-02', 'REQ-0.1.0-02-01');
    assert.deepEqual(
      tests.map(({ label, description }) => [label, description]),
      [['test_unknown_code_is_refused', `not run · 1 backfilled tag · ${CODE_TESTS}:19`]],
    );
  });

  it('re-ranks as an ADR is typed', async () => {
    await replaceText(CLOCK_ADR, 'Proposed', 'Accepted');
    await eventually(async () =>
      assert.deepEqual(
        (await childrenOf(trees.ranking)).map(({ label }) => label),
        ['1. ADR-0.0.2', '2. ADR-0.0.4'],
      ),
    );
  });

  it('offers to create a missing thresholds file', async () => {
    const path = CLOCK_ADR.replaceAll('0.0.3-one-clock', '0.0.1-event-log');
    rmSync(join(demo.root, 'data'), { recursive: true });
    await expectMarks(path, ['audit/thresholds@7']);
    await show(path);
    const fix = await fixTitled(path, diagnosticsIn(path)[0].range, /^Create/);
    await runCommand(fix.command);
    await expectMarks(path, []);
    assert.equal(demo.git('status', '--porcelain'), '');
  });

  it('exempts a tag once it is given a reason', async () => {
    await show(CODE_TESTS);
    const fix = await fixTitled(CODE_TESTS, diagnosticsIn(CODE_TESTS)[0].range, /^Exempt/);
    await answering({ showInputBox: 'pins the refusal' }, () => runCommand(fix.command));
    await expectMarks(CODE_TESTS, []);
  });

  it('audits the open ADR from the palette', async () => {
    await show(CODES_ADR);
    void commands.executeCommand('specwarden.auditAdr');
    await eventually(async () => {
      await commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      assert.match(
        window.activeTextEditor.document.getText(),
        /^FAIL ADR-0.1.0-pickup-codes: Audit failed/,
      );
    });
  });

  it('has a handler for every command that it declares', async () => {
    const registered = await commands.getCommands();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    );
  });
});
