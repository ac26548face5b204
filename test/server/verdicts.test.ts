import assert from 'node:assert/strict';
import { adrText, briefText, obpiCreated, receipt } from '../../scripts/sandbox/records';
import { demoProject } from '../support/demo';
import { LanguageClient } from '../support/languageClient';
import {
  ADR,
  ADR_FILE,
  BRIEF,
  BRIEF_FILE,
  cli,
  folderWith,
  OBPI,
  plannedProject,
  REQ,
  thresholds,
  THRESHOLDS,
} from '../support/projects';

const TEST_FILE = 'tests/test_index.py';
const testTagged = (tag) => `${tag}\ndef test_finds():\n    assert search("cat") == ["a cat"]\n`;
const rules = (levels) => ({ 'specwarden.json': JSON.stringify({ rules: levels }) });

/** The test was tagged long before the receipt. */
function earnedProject(tag = `@covers("${REQ}")`) {
  const project = plannedProject()
    .init()
    .write({ [THRESHOLDS]: thresholds(0, 0), [TEST_FILE]: testTagged(tag) });
  project.commit('Test the index');
  project.wait(9).record(receipt(OBPI, project.commit('Build the index')));
  project.commit('Close the index');
  return project;
}

function backfilledProject() {
  const project = plannedProject({ lane: 'heavy' })
    .init()
    .write({ [TEST_FILE]: testTagged('') });
  project.commit('Test the index');
  project.write({ [TEST_FILE]: testTagged(`@covers("${REQ}")`) });
  project.record(receipt(OBPI, project.commit('Tag the test')));
  project.commit('Close the index');
  return project;
}

const reworded = (project) => project.replace(BRIEF_FILE, 'a word', 'a phrase');

const loneAdr = (status, checklist = []) =>
  folderWith({
    [THRESHOLDS]: thresholds(3, 7),
    [ADR_FILE]: adrText({ id: ADR, title: 'Search', frontMatter: { status }, checklist }),
  });

describe('the verdict on an ADR', () => {
  let client;
  afterEach(() => client.stop());

  const firstLine = async (project, id) => {
    const { stdout, exitCode } = await cli(project, 'adr', 'audit-check', id);
    return { line: stdout.split('\n')[0], stdout, exitCode };
  };
  const nodesAt = async (...keys) => (await client.tree('audit', client.uri(''), ...keys)).nodes;

  for (const [name, make, word, verdict, icon, exitCode] of [
    ['earned work', earnedProject, 'PASS', 'Audit passed', 'pass', 0],
    [
      'a stale tag',
      () => reworded(earnedProject()),
      'WARN',
      'Passed with warnings · 1 tag on a reworded REQ',
      'warning',
      0,
    ],
    [
      'a warning that the project raises',
      () => reworded(earnedProject()).write(rules({ 'audit/stale-req': 'error' })),
      'FAIL',
      'Audit failed · 1 tag on a reworded REQ',
      'error',
      3,
    ],
    [
      'a warning that the project switches off',
      () => reworded(earnedProject()).write(rules({ 'audit/stale-req': 'off' })),
      'PASS',
      'Audit passed',
      'pass',
      0,
    ],
    [
      'a tag on a REQ of an OBPI that does not exist',
      () => earnedProject('@covers("REQ-0.1.0-07-01")'),
      'WARN',
      'Passed with warnings · 1 tag on an unknown REQ',
      'warning',
      0,
    ],
    [
      'a rule that has no name of its own here',
      () => earnedProject().replace(ADR_FILE, 'lane: lite', `depends_on: ${ADR}`),
      'WARN',
      'Passed with warnings · 1 warning',
      'warning',
      0,
    ],
    [
      'a hollow test',
      () => earnedProject().replace(TEST_FILE, 'search("cat") == ["a cat"]', 'True'),
      'WARN',
      'Passed with warnings · 1 tag without a real test',
      'warning',
      0,
    ],
    [
      'a malformed tag',
      () => earnedProject('@covers("REQ-0.1.0-01")'),
      'WARN',
      'Passed with warnings · 1 unread tag',
      'warning',
      0,
    ],
    ['a tag that blocks', backfilledProject, 'FAIL', 'Audit failed · 1 backfilled tag', 'error', 3],
    [
      'an error in the baseline',
      async () => {
        const project = backfilledProject();
        await cli(project, 'check', '--write-baseline');
        return project;
      },
      'FAIL',
      'Known faults · 1 hidden error',
      'eye-closed',
      3,
    ],
    ['a blank draft', () => loneAdr('Draft'), 'FAIL', 'In progress', 'circle-large-outline', 1],
    [
      'a draft whose briefs are still to write',
      () => loneAdr('Draft', ['[ ] OBPI-0.1.0-01: Index']),
      'FAIL',
      'In progress · 1 missing brief',
      'warning',
      1,
    ],
    [
      'a Completed status over open work',
      () => plannedProject().replace(ADR_FILE, 'lane: lite', 'status: Completed'),
      'FAIL',
      'In progress · 1 done status without a receipt',
      'warning',
      1,
    ],
    [
      'a Completed status over no work at all',
      () => loneAdr('Completed'),
      'FAIL',
      'In progress · 1 done status without a receipt',
      'warning',
      1,
    ],
  ]) {
    it(`is the same in the tree, the lens and the first line, for ${name}`, async () => {
      const project = await make();
      client = await LanguageClient.start([project.root]);
      const [node] = await nodesAt();
      const [lens, progress] = await client.ask('codeLens', ADR_FILE);
      const run = await firstLine(project, ADR);
      assert.deepEqual(
        [node.icon.id, lens.command.title, run.line, run.exitCode],
        [
          icon,
          `$(${icon}) ${verdict}`,
          `${word} ${ADR}: ${verdict} · ${progress.command.title}`,
          exitCode,
        ],
      );
      const severities = client.findings().map(({ severity }) => severity);
      const worst = ['error', 'warning'].find((severity) => severities.includes(severity));
      assert.equal(worst, ['error', 'warning'].includes(icon) ? icon : undefined);
    });
  }

  it('counts no hollow tag in a lens, and says why in its hover', async () => {
    const project = earnedProject().replace(TEST_FILE, 'search("cat") == ["a cat"]', 'True');
    client = await LanguageClient.start([project.root]);
    const [brief, requirement] = await client.ask('codeLens', BRIEF_FILE);
    const hover = await client.ask('hover', TEST_FILE, { position: { line: 0, character: 12 } });
    assert.match(brief.command.title, /1 tag without a real test · 0\/2 REQs covered/);
    assert.match(requirement.command.title, /0 tests · 1 tag without a real test/);
    assert.match(hover.contents.value, /Covers nothing.*cannot fail/);
    assert.match(
      (await firstLine(project, ADR)).line,
      /^WARN .*1 tag without a real test .*0\/2 REQs covered/,
    );
  });

  it('marks the way down to a finding, and only the REQ that it names', async () => {
    const project = reworded(earnedProject(`@covers("${REQ}", "REQ-0.1.0-01-02")`));
    client = await LanguageClient.start([project.root]);
    const icons = async (...keys) => (await nodesAt(ADR_FILE, ...keys)).map(({ icon }) => icon.id);
    assert.deepEqual(await icons(), ['warning']);
    assert.deepEqual(await icons(OBPI), ['warning', 'pass']);
    assert.deepEqual(await icons(OBPI, REQ), ['warning']);
    assert.match(
      (await firstLine(project, ADR)).stdout,
      /test_index.py:1:\d+: warning: .*reworded/,
    );
  });

  it('is the same for an ADR audited alone as among all, though it names other records', async () => {
    const other = { ...BRIEF, id: 'OBPI-0.9.0-01-rank', parent: 'ADR-0.9.0-rank' };
    const project = demoProject()
      .write({
        'docs/design/adr/ADR-0.9.0-rank.md': adrText({
          id: other.parent,
          title: 'Rank',
          frontMatter: { depends_on: 'ADR-0.9.1' },
          decision: 'See REQ-0.1.0-01-01, OBPI-0.2.0-01 and REQ-0.1.0-01-77.',
        }),
        'docs/design/adr/ADR-0.9.1-sort.md': adrText({
          id: 'ADR-0.9.1-sort',
          title: 'Sort',
          frontMatter: { depends_on: 'ADR-0.9.0' },
        }),
        'docs/design/adr/obpis/OBPI-0.9.0-01-rank.md': briefText(other),
      })
      .record(obpiCreated(other));
    client = await LanguageClient.start([project.root]);
    const report = async (id) =>
      JSON.parse((await cli(project, 'adr', 'audit-check', id, '--json')).stdout);
    const { audits } = await report('--all');
    const tooltips = (await nodesAt()).map(({ tooltip }) => tooltip.split('\n')[1]);
    for (const [index, { adr, verdict }] of audits.entries()) {
      assert.deepEqual((await report(adr)).verdict, verdict);
      assert.equal(tooltips[index], verdict.summary);
    }
    assert.match(audits.at(-2).verdict.summary, /^In progress · 1 warning · 1 unknown id/);
  });
});
