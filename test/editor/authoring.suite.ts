import assert from 'node:assert/strict';
import { commands, window, workspace } from 'vscode';
import { CODE_TESTS, CODES_ADR, EXPIRY_BRIEF, RETURNS_PRD } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { nygard } from '../support/plainAdrs';
import {
  answering,
  childrenOf,
  demo,
  diagnosticsIn,
  extension,
  fixTitled,
  rangeOf,
  replaceText,
  resetDemo,
  runCommand,
  show,
  uriOf,
} from './helpers';

const at = async (command, path, needle, ...rest) =>
  commands.executeCommand(
    `vscode.${command}`,
    uriOf(path),
    (await rangeOf(path, needle)).start.translate(0, 1),
    ...rest,
  );
const activeText = () => window.activeTextEditor.document.getText();
const picking =
  (...patterns) =>
  (items) => {
    const pattern = patterns.shift();
    return items.find(({ label }) => pattern.test(label));
  };

describe('writing specs in VS Code', () => {
  afterEach(resetDemo);

  it('goes to definitions, finds references and symbols, and completes a tag', async () => {
    const [definition] = await at('executeDefinitionProvider', CODE_TESTS, 'REQ-0.1.0-02-01');
    assert.equal(definition.uri.path, uriOf(EXPIRY_BRIEF).path);
    const references = await at('executeReferenceProvider', EXPIRY_BRIEF, 'REQ-0.1.0-02-01');
    assert.ok(references.some(({ uri }) => uri.path === uriOf(CODE_TESTS).path));
    const symbols = await commands.executeCommand(
      'vscode.executeWorkspaceSymbolProvider',
      'six digits',
    );
    assert.ok(symbols.some(({ name }) => name.startsWith('REQ-0.1.0-01-01')));
    const { items } = await at('executeCompletionItemProvider', CODE_TESTS, 'REQ-0.1.0-02-01');
    const [first] = items.filter(({ label }) => label.label?.startsWith('REQ-'));
    assert.match(first.detail, /^0 tests/);
  });

  it('renames an unpublished id, and says why it will not rename a fixed one', async () => {
    await workspace.applyEdit(
      await at('executeDocumentRenameProvider', RETURNS_PRD, 'FR-04', 'FR-07'),
    );
    assert.match((await show(RETURNS_PRD)).document.getText(), /^### FR-07/m);
    await assert.rejects(at('prepareRename', EXPIRY_BRIEF, 'REQ-0.1.0-02-01'), /ledger has fixed/);
  });

  it('marks a tag as its REQ is reworded, until the test is confirmed', async () => {
    const stale = () => diagnosticsIn(CODE_TESTS).find(({ code }) => code === 'audit/stale-req');
    await replaceText(EXPIRY_BRIEF, '72 hours', '48 hours');
    await eventually(() => assert.match(stale().message, /72 hours.*48 hours/));
    await show(CODE_TESTS);
    await workspace.applyEdit((await fixTitled(CODE_TESTS, stale().range, /^Confirm/)).edit);
    await eventually(() => stale() === undefined);
  });

  it('starts an ADR and a brief with the next ids', async () => {
    await answering({ showQuickPick: picking(/feature/), showInputBox: 'Take returns' }, () =>
      commands.executeCommand('specwarden.newAdr'),
    );
    assert.match(
      window.activeTextEditor.document.uri.path,
      /pre-release\/ADR-0.3.0-take-returns\/ADR-0.3.0-take-returns.md$/,
    );
    await answering({ showQuickPick: picking(/ADR-0.1.0/), showInputBox: 'Resend' }, () =>
      commands.executeCommand('specwarden.newObpi'),
    );
    assert.match(activeText(), /^# OBPI-0.1.0-03: Resend/m);
    assert.match((await show(CODES_ADR)).document.getText(), /- \[ \] OBPI-0.1.0-03: Resend/);
  });

  it('offers the rows that have no brief, and writes one from the quick fix', async () => {
    const rows = '- [ ] OBPI-0.1.0-03: Resend\n- [ ] OBPI-0.1.0-04: Revoke\n';
    const text = demo.read(CODES_ADR).replace('## Checklist\n\n', `$&${rows}`);
    demo.write({ [CODES_ADR]: text });
    const missing = () =>
      diagnosticsIn(CODES_ADR).filter(({ code }) => code === 'audit/missing-brief');
    await eventually(() => assert.equal(missing().length, 2));
    await answering({ showQuickPick: picking(/ADR-0.1.0/, /OBPI-0.1.0-04/) }, () =>
      commands.executeCommand('specwarden.newObpi'),
    );
    assert.match(activeText(), /^# OBPI-0.1.0-04: Revoke/m);
    await eventually(() => assert.equal(missing().length, 1));
    await show(CODES_ADR);
    await runCommand((await fixTitled(CODES_ADR, missing()[0].range, /^Write the brief/)).command);
    assert.match(activeText(), /^# OBPI-0.1.0-03: Resend/m);
    await eventually(() => assert.equal(missing().length, 0));
    assert.equal(demo.read(CODES_ADR), text);
  });

  it('opens completion as the space after @covers is typed in a comment', async () => {
    demo.write({ 'tests/new.test.ts': '// @covers' });
    await show('tests/new.test.ts');
    await commands.executeCommand('cursorBottom');
    await commands.executeCommand('type', { text: ' ' });
    await eventually(async () => {
      await commands.executeCommand('acceptSelectedSuggestion');
      assert.equal(activeText(), '// @covers 001-door-alarm/FR-002');
    });
  });

  it('opens a page of the manual', async () => {
    await answering({ showQuickPick: picking(/^Writing specs/) }, () =>
      commands.executeCommand('specwarden.openManual'),
    );
    await eventually(() =>
      assert.match(window.tabGroups.activeTabGroup.activeTab.label, /writing\.md/),
    );
  });

  it('shows a plain ADR in the tree, and supersedes it on both sides', async () => {
    const path = 'ops/adr/0001-oil.md';
    const described = async () =>
      (await childrenOf(extension.exports.trees.audit)).find(({ label }) => label === 'ADR-0001')
        .description;
    demo.write({ [path]: nygard(1, 'Accepted', 'Oil') });
    await eventually(async () => assert.equal(await described(), 'Accepted · Oil'));
    await answering({ showQuickPick: picking(/ADR-0001/, /New ADR/), showInputBox: 'Wax' }, () =>
      commands.executeCommand('specwarden.supersedeAdr'),
    );
    assert.match(activeText(), /^# 2\. Wax[^]*Supersedes \[1\. Oil\]\(0001-oil.md\)/);
    await eventually(async () => assert.equal(await described(), 'Superseded · Oil'));

    let question;
    const declining = {
      showQuickPick: picking(/ADR-0001/, /New ADR/),
      showInputBox: 'Tar',
      showWarningMessage: (message) => void (question = message),
    };
    await answering(declining, () => commands.executeCommand('specwarden.supersedeAdr'));
    assert.match(question, /superseded by ADR-0002 already/);
    assert.doesNotMatch((await show(path)).document.getText(), /Tar/);
  });
});
