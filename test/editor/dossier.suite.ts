import assert from 'node:assert/strict';
import { commands, window } from 'vscode';
import { CODES_ADR, CODES_SOURCE } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import {
  answering,
  demo,
  extension,
  lensTitled,
  rangeOf,
  resetDemo,
  runCommand,
  scriptModel,
  uriOf,
  withModel,
} from './helpers';

const shown = () => extension.exports.dossiers.rendered;
const openFor = (path) => commands.executeCommand('specwarden.openDossierForPath', uriOf(path));

describe('dossiers in VS Code', () => {
  afterEach(resetDemo);

  it('opens for the symbol at the cursor, a folder and an ADR, in one panel', async () => {
    await window.showTextDocument(uriOf(CODES_SOURCE), {
      selection: await rangeOf(CODES_SOURCE, '_issued.pop'),
    });
    await commands.executeCommand('specwarden.openDossierAtCursor');
    assert.equal(shown().name, 'lockers/codes.py#Codes.redeem');
    assert.match(shown().html, /Which specs govern it[^]*OBPI-0.1.0-02[^]*What it consists of/);
    await openFor('lockers');
    assert.match(shown().markdown, /^folder · /m);
    assert.match(shown().html, /aria-label="Hotspot scores"/);
    await runCommand(await lensTitled(CODES_ADR, /^Dossier$/));
    assert.match(shown().markdown, /Codes.issue.*code span|allowed path/);
    const tabs = () =>
      window.tabGroups.all.flatMap((group) => group.tabs).map(({ label }) => label);
    await eventually(() =>
      assert.deepEqual(
        tabs().filter((label) => label.startsWith('Dossier')),
        ['Dossier: ADR-0.1.0-pickup-codes'],
      ),
    );
  });

  it('keeps its symbol on a refresh, when another function has taken its lines', async () => {
    const selection = await rangeOf(CODES_SOURCE, '_issued.pop');
    await window.showTextDocument(uriOf(CODES_SOURCE), { selection });
    await commands.executeCommand('specwarden.openDossierAtCursor');
    const lineOf = () => Number(/#L(\d+)/.exec(shown().markdown)[1]);
    const before = lineOf();
    const added = `def intruder():\n${'    pass\n'.repeat(selection.start.line + 5)}`;
    demo.write({ [CODES_SOURCE]: added + demo.read(CODES_SOURCE) });
    await commands.executeCommand('specwarden.refreshDossier');
    assert.equal(shown().name, 'lockers/codes.py#Codes.redeem');
    assert.equal(lineOf(), before + selection.start.line + 6);
  });

  it('offers candidates for a mistyped target', async () => {
    await answering(
      {
        showQuickPick: (items) => items.find(({ label }) => /Another|redeem/.test(label)),
        showInputBox: 'redem',
      },
      () => commands.executeCommand('specwarden.openDossier'),
    );
    assert.equal(shown().name, 'lockers/codes.py#Codes.redeem');
  });

  withModel('gains a summary from a model, and loses it when the code changes', async () => {
    await openFor(CODES_SOURCE);
    await scriptModel((prompt) => `BLUF: <b>${prompt.match(/^VERDICT/gm).length}</b> verdicts.`);
    await commands.executeCommand('specwarden.summarizeDossier');
    await commands.executeCommand('specwarden.refreshDossier');
    assert.match(shown().html, /&lt;b&gt;15&lt;\/b&gt; verdicts[^]*Written by a language model/);
    demo.replace(CODES_SOURCE, 'class Codes', 'def spare(): pass\nclass Codes');
    await commands.executeCommand('specwarden.refreshDossier');
    assert.match(shown().markdown, /spare/);
    assert.equal(shown().hasOverlay, false);
  });

  withModel('stays as it is when the model says nothing, refuses or fails', async () => {
    await openFor(CODES_SOURCE);
    const { markdown } = shown();
    for (const answer of [
      () => '',
      () => 'I cannot help with that.',
      () => assert.fail('blocked'),
    ]) {
      const warnings = [];
      await scriptModel(answer);
      await answering({ showWarningMessage: (message) => void warnings.push(message) }, () =>
        commands.executeCommand('specwarden.summarizeDossier'),
      );
      assert.deepEqual([shown().markdown, warnings.length], [markdown, 1]);
    }
  });

  it('saves as markdown and as a page that needs nothing else', async () => {
    await openFor(CODES_SOURCE);
    for (const [index, path] of ['docs/codes.md', 'docs/codes.html'].entries())
      await answering({ showQuickPick: (items) => items[index], showSaveDialog: uriOf(path) }, () =>
        commands.executeCommand('specwarden.saveDossier'),
      );
    assert.equal(demo.read('docs/codes.md'), shown().markdown.replaceAll('](./', '](../'));
    assert.match(
      demo.read('docs/codes.html'),
      /default-src 'none'[^]*<style>[^]*href="\.\.\/lockers\/codes.py#L/,
    );
  });
});
