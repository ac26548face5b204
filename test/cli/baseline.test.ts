import assert from 'node:assert/strict';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { receipt } from '../../scripts/sandbox/records';
import { demoProject } from '../support/demo';
import { CODE_TESTS, RETURNS_PRD, SPRINT_PROPOSAL, TRIAGE_REPORT } from '../support/demoPaths';
import { nygard } from '../support/plainAdrs';
import { check, cli, folderWith, THRESHOLDS } from '../support/projects';

const BASELINE = 'specwarden-baseline.json';
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

async function baselined(project = demoProject()) {
  const { exitCode, stderr } = await cli(project, 'check', '--write-baseline', '--strict');
  assert.equal(exitCode, 0, stderr);
  return project;
}

/** Closes the open brief on the strength of a tag put on an old test. */
function backfill(project) {
  project
    .write({ 'tests/test_quiet.py': 'def test_old():\n    assert quiet()\n' })
    .commit('Add a test');
  project
    .wait(30)
    .replace('tests/test_quiet.py', 'def', '@covers("REQ-0.2.0-02-01")\ndef')
    .commit('Tag it');
  project.record(receipt('OBPI-0.2.0-02-quiet-hours', project.head())).commit('Close the brief');
}

describe('a baseline', () => {
  it('turns check green, counts what it holds, and can be set aside', async () => {
    const before = await check(demoProject(), '--strict');
    const project = await baselined();
    const after = await check(project, '--strict');
    assert.deepEqual([before.exitCode, after.exitCode], [3, 0]);
    assert.deepEqual([after.findings, after.baselined], [[], before.findings.length]);
    assert.deepEqual(await check(project, '--strict', '--no-baseline'), before);
  });

  it('lets one newly backfilled tag turn check red', async () => {
    const project = await baselined();
    backfill(project);
    const { findings, exitCode } = await check(project, '--strict', 'tests/test_quiet.py');
    assert.deepEqual([rulesOf({ findings }), exitCode], [['audit/covers-backfill'], 3]);
  });

  it('survives moved lines, other line ends and more commits, and is then written the same', async () => {
    const project = await baselined();
    const written = project.read(BASELINE);
    project.write({ [CODE_TESTS]: `# Codes.\n\n\n${project.read(CODE_TESTS)}` });
    project.write({
      [TRIAGE_REPORT]: `\uFEFF\n\n${project.read(TRIAGE_REPORT)}`.replaceAll('\n', '\r\n'),
    });
    project.replace(RETURNS_PRD, '\n## ', '\n\n\n## ').wait(5).commit('Move lines');
    assert.deepEqual((await check(project, '--strict')).findings, []);
    assert.equal((await baselined(project)).read(BASELINE), written);
  });

  it('follows renamed files, before and after they are committed', async () => {
    const project = await baselined();
    for (const path of [CODE_TESTS, RETURNS_PRD])
      renameSync(join(project.root, path), join(project.root, path.replace('.', '_new.')));
    assert.deepEqual((await check(project, '--strict')).findings, []);
    project.commit('Rename');
    assert.deepEqual((await check(project, '--strict')).findings, []);
  });

  it('follows a renamed file where there is no history', async () => {
    const project = await baselined(
      folderWith({ 'docs/returns.md': demoProject().read(RETURNS_PRD) }),
    );
    renameSync(join(project.root, 'docs/returns.md'), join(project.root, 'docs/parcels.md'));
    const { findings, baselined: hidden } = await check(project);
    assert.deepEqual([findings, hidden > 0], [[], true]);
  });

  it("covers neither a copy, nor a later file that has a deleted one's faults", async () => {
    const project = await baselined();
    const text = project.read(RETURNS_PRD);
    project.write({ 'docs/copy.md': text });
    const inCopy = rulesOf(await check(project, 'docs/copy.md'));
    assert.notDeepEqual(inCopy, []);

    for (const path of [RETURNS_PRD, 'docs/copy.md']) rmSync(join(project.root, path));
    project.commit('Drop returns');
    project.write({ 'docs/copy.md': text });
    assert.deepEqual(rulesOf(await check(project, 'docs/copy.md')), inCopy);
  });

  it('survives edits beside the words at fault, and a rewrapped paragraph', async () => {
    const project = await baselined();
    project
      .replace(SPRINT_PROPOSAL, 'A quick win', 'A very quick win')
      .replace(RETURNS_PRD, ' in Redis', '\nin Redis');
    assert.deepEqual(rulesOf(await check(project, '--strict')), ['prd/hard-wrap']);
  });

  it('does not cover a sprint that has gone further over capacity', async () => {
    const project = demoProject().replace(TRIAGE_REPORT, 'capacity: 5', 'capacity: 2');
    await baselined(project.replace(SPRINT_PROPOSAL, 'Capacity: 5', 'Capacity: 2'));
    project.replace(
      SPRINT_PROPOSAL,
      '| 34 ',
      '| 33 | Print return labels at the locker | P1 | 5 | 1.5 | Next |\n| 34 ',
    );
    assert.ok(rulesOf(await check(project)).includes('triage/over-capacity'));
  });

  it('lets no mended finding hide a new one of the same rule', async () => {
    const path = 'doc/adr/0001-oil.md';
    const project = await baselined(folderWith({ [path]: nygard(1).replace('Doors jam.', '') }));
    project.write({ [path]: nygard(1).replace('They open.', '') });
    assert.deepEqual(rulesOf(await check(project)), ['adr/empty-section']);
  });

  it('accounts for as many of the same finding as it recorded, and no more', async () => {
    const row = '| 36 | Oil the hinges | bug | P9 | 2 | |\n';
    const project = await baselined(demoProject().replace(TRIAGE_REPORT, '| 35 ', `${row}| 35 `));
    project.replace(TRIAGE_REPORT, row, row + row);
    assert.equal(
      rulesOf(await check(project)).filter((rule) => rule === 'triage/unknown-priority').length,
      1,
    );
  });

  it('is written in spite of a warning about an input', async () => {
    const project = demoProject();
    project.write({ [RETURNS_PRD]: `---\nowner: [\n---\n${project.read(RETURNS_PRD)}` });
    assert.equal((await cli(project, 'check', '--write-baseline')).exitCode, 0);
    assert.deepEqual(
      (await check(project)).findings.map(({ rule, severity }) => [rule, severity]),
      [['prd/invalid-input', 'warning']],
    );
  });

  it('is not written while a check cannot be made', async () => {
    const project = demoProject();
    rmSync(join(project.root, THRESHOLDS));
    const { stderr, exitCode } = await cli(project, 'check', '--write-baseline');
    assert.match(stderr, /^No baseline was written[^]*audit_thresholds\.json/);
    assert.deepEqual([exitCode, existsSync(join(project.root, BASELINE))], [1, false]);
  });

  for (const [fault, text, cause] of [
    ['cut short', '{"version": 1, "findings": [', /expected/i],
    ['of a later version', '{"version": 2, "findings": []}', /later|newer/],
  ])
    it(`is an error, and hides nothing, when ${fault}`, async () => {
      const { findings, baselined, exitCode } = await check(
        demoProject().write({ [BASELINE]: text }),
      );
      const { file, message } = findings.find(({ rule }) => rule === 'project/invalid-baseline');
      assert.match(message, cause);
      assert.deepEqual([file, baselined, exitCode], [BASELINE, 0, 1]);
    });
});

describe('check --since', () => {
  it('takes everything as new before the first commit', async () => {
    const project = folderWith({ 'adr/0001-a.md': nygard(1, 'Acepted') }).init();
    const { findings, exitCode } = await check(project, '--since', 'HEAD');
    assert.deepEqual([findings.map(({ rule }) => rule), exitCode], [['adr/status'], 0]);
  });

  it('shows what a branch brought in, committed or not, and nothing older', async () => {
    const project = demoProject();
    project.git('switch', '--create', 'work');
    assert.deepEqual((await check(project, '--since', 'main')).findings, []);
    backfill(project);
    project.replace(RETURNS_PRD, 'the locker shall', 'the user shall');
    const result = await check(project, '--strict', '--since', 'main');
    const backfills = result.findings.filter(({ rule }) => rule === 'audit/covers-backfill');
    assert.deepEqual(
      backfills.map(({ file }) => file),
      ['tests/test_quiet.py'],
    );
    assert.ok(rulesOf(result).includes('prd/shall-subject'));
    assert.ok(!rulesOf(result).some((rule) => rule.startsWith('triage/')));
    assert.equal(result.exitCode, 3);
  });

  it('blames nothing old on the change that sets Specwarden up', async () => {
    const project = demoProject();
    project.git('rm', '--cached', THRESHOLDS, 'specwarden.json');
    project.git('commit', '--message', 'Before the set-up');
    assert.deepEqual((await check(project, '--since', 'HEAD')).findings, []);
  });

  it('takes no renamed file for a new one', async () => {
    const project = demoProject();
    project.git('mv', CODE_TESTS, 'tests/test_pickup_codes.py');
    project.commit('Rename the tests');
    assert.deepEqual((await check(project, '--since', 'HEAD~1')).findings, []);
  });

  it('refuses what is no revision, and takes none for an option', async () => {
    for (const revision of ['nowhere', '--output=x']) {
      const { stderr, exitCode } = await cli(demoProject(), 'check', `--since=${revision}`);
      assert.deepEqual(
        [stderr, exitCode],
        [`${revision}: there is no such revision in this repository.\n`, 1],
      );
    }
  });
});
