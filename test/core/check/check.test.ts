import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDemo } from '../../../scripts/demo/demo';
import { repositoryRoot } from '../../../scripts/paths';
import { RULES } from '../../../src/core/check/check';
import { runRules } from '../../../src/core/findings/rule';
import { startOfFile } from '../../../src/core/text/position';
import {
  ADR_FILE,
  BRIEF_FILE,
  check,
  cli,
  completedProject,
  folderWith,
  open,
} from '../../support/projects';
import { scratchFolder } from '../../support/scratch';

describe('check', () => {
  it('counts what it looked at, and says so when that is nothing', async () => {
    const project = completedProject().write({ 'tests/a.py': '' });
    assert.deepEqual((await check(project)).checked, {
      adr: 1,
      obpi: 1,
      prd: 0,
      triage: 0,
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

  it('finds the root from a subfolder, and checks nested projects by their own settings', async () => {
    const outer = completedProject().init();
    const inner = createDemo(join(outer.root, 'services', 'lockers'));
    inner.write({ 'specwarden.json': '{"rules": {"audit/uncovered-req": "off"}}' });
    const { findings, checked } = await check({ root: join(outer.root, 'docs') });
    const filesOf = (name) => findings.filter(({ rule }) => rule === name).map(({ file }) => file);
    assert.deepEqual(filesOf('audit/uncovered-req'), [BRIEF_FILE, BRIEF_FILE]);
    assert.deepEqual(filesOf('audit/covers-backfill'), ['services/lockers/tests/test_codes.py']);
    assert.deepEqual([checked.adr, checked.prd], [9, 1]);
  });

  it('gives the same result for files saved with CRLF and a byte order mark', async () => {
    const demo = createDemo(scratchFolder());
    const clean = await check(demo);
    for (const path of demo.git('ls-files').split('\n')) {
      demo.write({ [path]: `\uFEFF${demo.read(path).replaceAll('\n', '\r\n')}` });
    }
    assert.deepEqual(await check(demo), clean);
  });

  it('reports a rule that throws, and runs the others', () => {
    const rule = (id, check) => ({ id, severity: 'warning', summary: '', check });
    const rules = [
      rule('a', () => assert.fail('broken')),
      rule('b', () => [{ location: startOfFile('x'), message: 'found' }]),
    ];
    const findings = runRules(rules, {}, open(folderWith()).config());
    assert.deepEqual(
      findings.map((finding) => finding.rule),
      ['internal/check-failed', 'b'],
    );
  });

  it('has every rule in the manual, at its severity', () => {
    const manual = readFileSync(join(repositoryRoot, 'docs', 'rules.md'), 'utf8');
    const documented = [...manual.matchAll(/^\| `([\w/-]+)` +\| (\w+)/gm)].map(
      ([, id, severity]) => `${id} ${severity}`,
    );
    assert.deepEqual(
      documented,
      RULES.map(({ id, severity }) => `${id} ${severity}`),
    );
  });
});
