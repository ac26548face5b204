import assert from 'node:assert/strict';
import { commands, window, workspace } from 'vscode';
import { RETURNS_PRD } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import {
  answering,
  diagnosticsIn,
  extension,
  fixTitled,
  lensTitled,
  replaceText,
  resetDemo,
  runCommand,
  show,
  uriOf,
} from './helpers';

const diagnostic = (rule, path = RETURNS_PRD) =>
  diagnosticsIn(path).find(({ code }) => code === `prd/${rule}`);
const activeText = () => window.activeTextEditor.document.getText();

describe('PRDs in VS Code', () => {
  beforeEach(() => eventually(() => diagnostic('change-tracking') !== undefined));
  afterEach(resetDemo);

  it('marks the exact words as they are typed', async () => {
    const document = await replaceText(RETURNS_PRD, 'the locker shall', 'the user shall');
    await eventually(() =>
      assert.equal(document.getText(diagnostic('shall-subject').range), 'the user'),
    );
  });

  it('applies a quick fix, and the verdict follows', async () => {
    assert.match(
      (await lensTitled(RETURNS_PRD, /spec-author/)).title,
      /Block · 0\.\d\d · spec-author · update/,
    );
    const fix = await fixTitled(RETURNS_PRD, diagnostic('change-tracking').range, /^Delete/);
    await workspace.applyEdit(fix.edit);
    await eventually(() => diagnostic('change-tracking') === undefined);
    await eventually(() => lensTitled(RETURNS_PRD, /Revise/));
  });

  it('leads from its lenses to the scorecard and into the Reviews tree', async () => {
    await runCommand(await lensTitled(RETURNS_PRD, /Block/));
    assert.match(activeText(), /^BLOCK[^]*D11 +user context +n\/a[^]*Not checked/);
    await runCommand(await lensTitled(RETURNS_PRD, /1 blocker/));
    await eventually(
      () => extension.exports.trees.reviews.view.selection[0]?.label === 'Parcel returns',
    );
  });

  it('starts a new PRD that needs only writing', async () => {
    const path = 'docs/specs/labels.md';
    await answering({ showInputBox: 'Labels', showSaveDialog: uriOf(path) }, () =>
      commands.executeCommand('specwarden.newPrd'),
    );
    assert.match(activeText(), /^# Labels — Specification/);
    await eventually(() =>
      assert.deepEqual(
        diagnosticsIn(path).map(({ code }) => code),
        ['prd/unwritten'],
      ),
    );
  });

  it('renumbers what is unpublished', async () => {
    const original = (await show(RETURNS_PRD)).document.getText();
    await replaceText(RETURNS_PRD, 'FR-04', 'FR-09');
    await commands.executeCommand('specwarden.renumberRequirements');
    assert.equal(activeText(), original);
  });

  it('drafts an edit audit, which brings D10 into play', async () => {
    await replaceText(RETURNS_PRD, 'a receipt.', 'a photo.');
    await commands.executeCommand('specwarden.draftEditAudit');
    assert.ok(
      JSON.parse(activeText()).edits.some(({ locator }) => locator === 'FR-03 ¶1 sentence 1'),
    );
    await eventually(() =>
      assert.match(diagnostic('unjustified-edit').message, /no justification/),
    );
  });
});
