import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../../scripts/paths';
import { ruleReference } from '../../../src/core/service/reference';
import { RULES } from '../../../src/core/service/rules';
import { demoProject } from '../../support/demo';
import {
  ADR_FILE,
  BRIEF_FILE,
  check,
  cli,
  completedProject,
  folderWith,
} from '../../support/projects';

describe('check', () => {
  it('counts what it looked at, and says so when that is nothing', async () => {
    const project = completedProject().write({ 'tests/a.py': '' });
    assert.deepEqual((await check(project)).checked, {
      adr: 1,
      obpi: 1,
      prd: 0,
      triage: 0,
      tasks: 0,
      tests: 1,
    });
    const { stdout, exitCode } = await cli(
      folderWith({ 'tests/a.py': '# @covers REQ-1.0.0-01-01' }),
      'check',
    );
    assert.match(stdout, /^Nothing was checked/);
    assert.equal(exitCode, 0);
  });

  it('shows only the findings under the given paths', async () => {
    const project = completedProject();
    const count = async (path) => (await check(project, path)).findings.length;
    assert.deepEqual(
      [await count(ADR_FILE), await count(BRIEF_FILE), await count('docs')],
      [0, 2, 2],
    );
    assert.equal((await cli(project, 'check', 'nowhere')).exitCode, 1);
  });

  it('names each given path that it did not read', async () => {
    const project = completedProject().write({ 'notes/plan.md': '# Plan', 'README.md': '# Read' });
    const { skipped, exitCode } = await check(project, '--strict', 'README.md', 'notes', ADR_FILE);
    assert.deepEqual([skipped, exitCode], [['README.md', 'notes'], 0]);
    assert.deepEqual((await check(project, '.gzkit/ledger.jsonl', 'docs')).skipped, []);
    const { stdout } = await cli(project, 'check', 'README.md');
    assert.match(stdout, /^README.md was not checked: .*\nNothing was checked.\n$/);
  });

  it('fails under --strict when it checked nothing', async () => {
    const project = completedProject().write({ 'README.md': '# Read' });
    const exits = async (...args) => (await cli(...args)).exitCode;
    assert.equal(await exits(project, 'check', 'README.md'), 0);
    assert.equal(await exits(project, 'check', '--strict', 'README.md'), 1);
    assert.equal(await exits(folderWith(), 'check', '--strict'), 1);
  });

  it('finds the root from a subfolder, and checks nested projects by their own settings', async () => {
    const outer = completedProject().init();
    const inner = demoProject(join(outer.root, 'services', 'lockers'));
    inner.write({ 'specwarden.json': '{"rules": {"audit/uncovered-req": "off"}}' });
    const { findings, checked } = await check({ root: join(outer.root, 'docs') });
    const filesOf = (name) => findings.filter(({ rule }) => rule === name).map(({ file }) => file);
    assert.deepEqual(filesOf('audit/uncovered-req'), [BRIEF_FILE, BRIEF_FILE]);
    assert.deepEqual(filesOf('audit/covers-backfill'), ['services/lockers/tests/test_codes.py']);
    assert.deepEqual([checked.adr, checked.prd], [9, 2]);
  });

  it('gives the same result with no-break spaces after the markers of headings and lists', async () => {
    const demo = demoProject();
    const clean = await check(demo);
    for (const path of demo.git('ls-files', '*.md').split('\n'))
      demo.write({ [path]: demo.read(path).replace(/^(#+|-) /gm, '$1\u00a0') });
    assert.deepEqual(await check(demo), clean);
  });

  it('gives the same result for files saved with CRLF and a byte order mark', async () => {
    const demo = demoProject();
    const clean = await check(demo);
    for (const path of demo.git('ls-files').split('\n')) {
      demo.write({ [path]: `\uFEFF${demo.read(path).replaceAll('\n', '\r\n')}` });
    }
    assert.deepEqual(await check(demo), clean);
  });

  it('has advice for every rule, and a manual that is their reference (if not, run "npm run schemas")', () => {
    assert.deepEqual(
      RULES.filter(({ advice }) => !advice),
      [],
    );
    assert.equal(readFileSync(join(repositoryRoot, 'docs', 'rules.md'), 'utf8'), ruleReference());
  });
});
