import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { ensurePrograms, findProgram } from '../../scripts/editor/programs';
import { withWorkbench } from '../../scripts/editor/workbench';
import { repositoryRoot } from '../../scripts/paths';
import { demoProject } from '../support/demo';
import { eventually } from '../support/eventually';
import { gitStandIn } from '../support/gitStandIn';
import { emptyRepository, FINISHED_WORK, REQ_TEXT, TEST_COMMAND } from '../support/newProject';
import { nygard } from '../support/plainAdrs';
import { check, completedProject, folderWith } from '../support/projects';
import { scratchFolder } from '../support/scratch';
import { userActions } from './userActions';

const openDossier = (page) => page.locator('.codelens-decoration').getByText('Dossier').click();
const dossierIn = (page) => page.frameLocator('iframe.webview').frameLocator('#active-frame');

describe('the .vsix', () => {
  const vsix = join(scratchFolder(), 'specwarden.vsix');
  const programs = ensurePrograms();
  // Only code-server can be clicked through from outside.
  const inEditor = programs ? it : it.skip;

  before(() =>
    createVSIX({
      cwd: repositoryRoot,
      packagePath: vsix,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    }),
  );

  it('is under 3 MB, and holds no source, test or command line', async () => {
    assert.ok(statSync(vsix).size < 3_000_000);
    const files = await listFiles({ cwd: repositoryRoot, packageManager: PackageManager.None });
    assert.deepEqual(
      files.filter((path) => /\.ts$|\.map$|^(?:node_modules|test)\/|^dist\/cli/.test(path)),
      [],
    );
  });

  inEditor('starts no git in Restricted Mode, and does everything once it is trusted', async () => {
    const git = gitStandIn();
    // VS Code's own git extension would be counted too.
    const options = {
      vsix,
      asksForTrust: true,
      path: git.PATH,
      settings: { 'git.enabled': false, 'security.workspace.trust.startupPrompt': 'never' },
    };
    await withWorkbench(programs, options, async ({ page, open }) => {
      const adr = page.getByRole('treeitem').filter({ hasText: 'ADR-0.1.0' });
      page.setDefaultTimeout(60_000);

      const project = demoProject();
      await open(project.root);
      await page.locator('.statusbar').getByText('Specs').click();
      await adr.first().click();
      await page
        .locator('.codelens-decoration')
        .getByText(/not fully checked/i)
        .waitFor();
      await openDossier(page);
      await dossierIn(page)
        .getByText(/until you trust this workspace/)
        .first()
        .waitFor();
      assert.equal(git.calls(), 0);

      await page.locator('.statusbar').getByText('Restricted Mode').click();
      await page
        .getByRole('button', { name: /^Trust\b/ })
        .first()
        .click();
      await page.locator('.statusbar').getByText('Restricted Mode').waitFor({ state: 'detached' });
      await adr.getByText('1 backfilled tag').waitFor();
      assert.ok(git.calls() > 0);
    });
  });

  inEditor('says that it is reading history, and opens its sidebar meanwhile', async () => {
    const gate = join(scratchFolder(), 'gate');
    const git = gitStandIn(
      `case "$*" in *rev-parse*) until [ -e "${gate}" ]; do sleep 0.1; done;; esac\nexec "${findProgram('git')}" "$@"`,
    );
    const options = { vsix, path: git.PATH, settings: { 'git.enabled': false } };
    await withWorkbench(programs, options, async ({ page, open }) => {
      const project = completedProject().init();
      project.commit('Complete');
      page.setDefaultTimeout(60_000);
      await open(project.root);
      await page.locator('.statusbar').getByText('Specs: reading history').click();
      await page
        .locator('.sidebar')
        .getByText(/^Specwarden/)
        .first()
        .waitFor();
      writeFileSync(gate, '');
      await page.getByRole('treeitem').filter({ hasText: 'ADR-0.1.0' }).first().waitFor();
    });
  });

  inEditor('opens its walkthrough at the first try in a new profile', async () => {
    await withWorkbench(programs, { vsix }, async ({ page, open }) => {
      page.setDefaultTimeout(60_000);
      await open(demoProject().root);
      await page.locator('.statusbar').getByText('Specs').waitFor();
      await userActions(page).runCommand('Get Started');
      const steps = page.locator('.gettingStartedSlideDetails');
      await steps.getByText('Record a decision').waitFor();
      assert.match(await steps.textContent(), /Break it into briefs/);
    });
  });

  inEditor('leads from a Nygard ADR to a brief, its tag and the manual', async () => {
    await withWorkbench(programs, { vsix }, async ({ page, open }) => {
      const project = folderWith({
        'docs/adr/0001-oil.md': nygard(1),
        'test_codes.py': '',
        'codes.ts': '',
      });
      const { runCommand, choose, openFile, answer } = userActions(page);
      page.setDefaultTimeout(60_000);
      await open(project.root);
      await page.locator('.statusbar').getByText('Specs').waitFor();

      await runCommand('New OBPI');
      await choose('A feature ADR');
      await answer('What was decided?', 'Use codes');
      await answer('What is the piece?', 'Issue codes');
      await page.locator('.codelens-decoration').getByText('copy tag').click();
      await page.locator('.statusbar').getByText('Copied # @covers REQ-0.1.0-01-01').waitFor();
      assert.match(
        project.read('docs/design/adr/ADR-0.1.0-use-codes/ADR-0.1.0-use-codes.md'),
        /- \[ \] OBPI-0.1.0-01: Issue codes/,
      );

      for (const [file, comment] of [
        ['test_codes.py', '#'],
        ['codes.ts', '//'],
      ]) {
        const editor = await openFile(file);
        await page.keyboard.type(`${comment} @covers `, { delay: 60 });
        await page.locator('.suggest-widget.visible').getByText('REQ-0.1.0-01-01').waitFor();
        await page.keyboard.press('Tab');
        await editor.getByText(/@covers\sREQ-0.1.0-01-01/).waitFor();
      }

      await runCommand('Open Manual');
      await answer('Specwarden Manual', 'In the editor');
      await dossierIn(page).getByText('claims that do not hold').click();
      await dossierIn(page).getByText('audit/missing-brief').first().waitFor();
    });
  });

  inEditor('leads from git init to a green ADR', async () => {
    await withWorkbench(programs, { vsix }, async ({ page, open }) => {
      const repo = emptyRepository();
      const { prompt, runCommand, choose, openFile, lens, answer } = userActions(page);
      page.setDefaultTimeout(60_000);
      await open(repo.root);
      // The palette lists the extension's commands once its icon is there.
      await page.locator('.activitybar').getByLabel('Specwarden').first().waitFor();

      await runCommand('New ADR');
      await choose('A feature ADR');
      await answer('What was decided?', 'Add numbers');
      await lens('In progress').waitFor();
      await runCommand('New OBPI');
      await choose('ADR-0.1.0');
      await answer('What is the piece?', 'Write the sum');
      await lens('Complete Brief').waitFor();

      await page.locator('.view-line').getByText('What must hold').click({ clickCount: 3 });
      await page.keyboard.insertText(`- [ ] REQ-0.1.0-01-01: ${REQ_TEXT}\n`);
      repo.commit('Plan the sum');
      await lens('Complete Brief').click();
      await prompt.getByText('REQ-0.1.0-01-01 has no test').waitFor();
      await page.keyboard.press('Escape');

      repo.write(FINISHED_WORK).commit('Add the sum');
      await lens('1 test').waitFor();
      await lens('Complete Brief').click();
      await answer('Which command', TEST_COMMAND);
      await answer('What was built?', 'Added sum.');
      await page.locator('.notifications-toasts').getByText('OBPI-0.1.0-01 is complete').waitFor();

      await openFile('ADR-0.1.0-add-numbers.md');
      await lens('Audit passed').waitFor();
      repo.commit('Complete the brief');
      assert.deepEqual((await check(repo, '--strict')).findings, []);
    });
  });

  inEditor("sorts and shows all of a dossier's rows, and fits a narrow pane", async () => {
    await withWorkbench(programs, { vsix }, async ({ page, open }) => {
      const names = Array.from({ length: 60 }, (_, index) => `step_${index + 1}`);
      const { root } = folderWith({
        'steps.py': names.map((name) => `def ${name}(): pass\n`).join(''),
        'docs/adr/ADR-0.1.0-steps.md':
          '---\nstatus: Accepted\n---\n# ADR-0.1.0: Steps\n\nThey are in `steps.py`.\n',
      });
      page.setDefaultTimeout(60_000);
      await open(root);
      await page.locator('.statusbar').getByText('Specs').click();
      await page.getByRole('treeitem').filter({ hasText: 'ADR-0.1.0' }).first().click();
      await openDossier(page);

      const tier = dossierIn(page).locator('#objective-symbols');
      const shows = (expected) =>
        eventually(async () =>
          assert.deepEqual(
            await tier.locator('tbody tr:visible > :first-child').allTextContents(),
            expected,
          ),
        );
      const byName = tier.getByRole('button', { name: 'definition' });
      await byName.click();
      await shows(names.slice(0, 10));
      await byName.click();
      await shows(names.toReversed().slice(0, 10));
      await tier.getByRole('button', { name: 'Show all 60 rows' }).click();
      await shows(names.toReversed());

      await page.setViewportSize({ width: 760, height: 860 });
      await eventually(async () => {
        const [width, overflows] = await tier.evaluate(({ ownerDocument: page }) => [
          page.documentElement.clientWidth,
          [...page.querySelectorAll('html, .rows')].some(
            (box) => box.scrollWidth > box.clientWidth,
          ),
        ]);
        assert.deepEqual([width < 450, overflows], [true, false]);
      });
    });
  });

  inEditor('saves a dossier as a page that sorts its tables in a browser', async () => {
    await withWorkbench(programs, { vsix }, async ({ page, open }) => {
      const { root } = demoProject();
      page.setDefaultTimeout(60_000);
      await open(root);
      await page.locator('.statusbar').getByText('Specs').click();
      await page.getByRole('treeitem').filter({ hasText: 'ADR-0.1.0' }).first().click();
      await openDossier(page);
      await dossierIn(page).getByText('Save As…').click();
      await userActions(page).choose('HTML');
      const saved = join(root, 'dossier.html');
      await eventually(async () => {
        // The dialog ignores a click while it is still listing the folder.
        const accept = page.getByRole('button', { name: 'OK' });
        if (await accept.isVisible()) await accept.click({ timeout: 2000 });
        assert.match(readFileSync(saved, 'utf8'), /<\/html>/);
      });

      await page.goto(pathToFileURL(saved).href);
      const table = page.locator('table').first();
      const names = () => table.locator('tbody tr > :first-child').allTextContents();
      await table.getByRole('button').first().click();
      const ascending = await names();
      await table.getByRole('button').first().click();
      assert.ok(ascending.length > 1);
      assert.deepEqual(await names(), ascending.toReversed());
    });
  });
});
