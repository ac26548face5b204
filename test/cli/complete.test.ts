import assert from 'node:assert/strict';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { receipt } from '../../scripts/sandbox/records';
import { LEDGER } from '../../scripts/sandbox/sandbox';
import { FIRST_REQ_TEXT } from '../../src/core/engines/audit/gzkit/authoring/newBrief';
import { audit, check, cli, folderWith } from '../support/projects';

const [ADR, BRIEF, TEST] = [
  'docs/adr/ADR-0.1.0-totals.md',
  'docs/adr/OBPI-0.1.0-01-sum.md',
  'sum.test.mjs',
];
const TAG = '// @covers REQ-0.1.0-01-01\n';
const IMPORTS = `import assert from 'node:assert';\nimport test from 'node:test';\nimport { sum } from './sum.mjs';\n\n`;
const BODY = `test('adds', () => {\n  assert.equal(sum(1, 2), 3);\n});\n`;
/** Fails if the code is wrong, and prints nothing. */
const RUN = `node -e "import('./sum.mjs').then(({ sum }) => process.exit(sum(1, 2) - 3))"`;

/** A repository that was started today, with work that is finished but not committed. */
async function finishedWork(lane = 'lite') {
  const repo = folderWith({
    [ADR]: `---\nid: ADR-0.1.0-totals\nlane: ${lane}\n---\n\n# ADR-0.1.0: Totals\n\n## Checklist\n\n- [ ] OBPI-0.1.0-01: Sum\n`,
    [BRIEF]: `---\nid: OBPI-0.1.0-01-sum\nparent: ADR-0.1.0-totals\nstatus: Draft\n---\n\n# OBPI-0.1.0-01: Sum\n\n## Acceptance Criteria\n\n- [ ] REQ-0.1.0-01-01: Two numbers add up.\n\n## Evidence\n\n### Implementation Summary\n\n### Key Proof\n`,
    'sum.mjs': 'export const sum = (a, b) => a + b;\n',
    [TEST]: IMPORTS + TAG + BODY,
  }).init();
  repo.time = Date.now();
  await cli(repo, 'init');
  return repo;
}

async function committedWork(lane) {
  const repo = await finishedWork(lane);
  repo.commit('Add the sum');
  return repo;
}

const complete = (repo, ...flags) =>
  cli(repo, 'obpi', 'complete', '0.1.0-01', '--run', RUN, '--summary', 'Added sum().', ...flags);
const rowsOf = (repo) =>
  existsSync(join(repo.root, LEDGER)) ? repo.read(LEDGER).trim().split('\n').map(JSON.parse) : [];

describe('obpi complete', () => {
  for (const [form, old, written] of [
    ['leads into a list', 'Two numbers add up.', 'These add up:\n  - Two numbers'],
    [
      'is part of a range',
      'Acceptance Criteria\n\n- [ ] REQ-0.1.0-01-01: Two numbers add up.',
      'REQ Coverage\n\n- REQ-0.1.0-01-01 through REQ-0.1.0-01-02',
    ],
  ])
    it(`takes a REQ that ${form}`, async () => {
      const repo = (await finishedWork()).replace(BRIEF, old, written);
      repo.replace(TEST, TAG, `${TAG}// @covers REQ-0.1.0-01-02\n`).commit('Add the sum');
      const { stderr, exitCode } = await complete(repo);
      assert.equal(exitCode, 0, stderr);
    });

  it('leads from git init to a green ADR, before and after its changes are committed', async () => {
    const repo = await committedWork('heavy');
    const commit = repo.head();
    const { stdout, exitCode } = await complete(repo, '--attestor', 'The team lead');
    assert.equal(exitCode, 0);
    assert.match(stdout, /^Completed OBPI-0.1.0-01\..*\nADR-0.1.0-totals: Audit passed/);

    assert.match(repo.read(ADR), /- \[x\] OBPI-0.1.0-01/);
    assert.match(repo.read(BRIEF), /status: Completed\n[^]*- \[x\] REQ/);
    assert.ok(
      repo
        .read(BRIEF)
        .endsWith(
          `Summary\n\n- Summary: Added sum().\n\n### Key Proof\n\n\`${RUN}\` passed (exit code 0) at commit ${commit}.\n`,
        ),
    );
    for (const step of [() => undefined, () => repo.commit('Complete the brief')]) {
      step();
      const report = await audit(repo, '--strict');
      assert.deepEqual(
        [report.exitCode, report.covers_backfill_excused.map(({ reason }) => reason)],
        [0, ['run-at-receipt']],
      );
      assert.deepEqual((await check(repo, '--strict')).findings, []);
    }
  });

  it('appends the missing row and the receipt, and prints them', async () => {
    const repo = await committedWork();
    const rows = JSON.parse((await complete(repo, '--json')).stdout);
    assert.deepEqual(rows, rowsOf(repo));
    assert.deepEqual(
      rows.map(({ event, id, parent }) => [event, id, parent]),
      ['obpi_created', 'obpi_receipt_emitted'].map((event) => [
        event,
        'OBPI-0.1.0-01-sum',
        'ADR-0.1.0-totals',
      ]),
    );
    assert.deepEqual(rows[1].anchor, { commit: repo.head(), semver: '0.1.0' });
  });

  it('adds one receipt, whether it runs twice in a row or twice at once', async () => {
    const repo = await committedWork();
    await Promise.all([complete(repo), complete(repo)]);
    const written = [LEDGER, BRIEF, ADR].map((path) => repo.read(path));
    const again = await complete(repo, '--json');
    assert.deepEqual([again.exitCode, JSON.parse(again.stdout), rowsOf(repo).length], [0, [], 2]);
    assert.deepEqual(
      [LEDGER, BRIEF, ADR].map((path) => repo.read(path)),
      written,
    );
  });

  it('keeps what the ledger holds, its line ends, and rows that arrive during the run', async () => {
    const row = '{"event":"note","id":"x"}';
    const repo = (await committedWork()).write({ [LEDGER]: `${row}\r\n` });
    repo.write({
      'append.cjs': `require('fs').appendFileSync('${LEDGER}', ${JSON.stringify(row)});`,
    });
    repo.commit('Add another writer');
    await complete(repo, '--run', 'node append.cjs', '--summary', 'Summé.');
    assert.ok(repo.read(LEDGER).startsWith(`${row}\r\n${row}\r\n{`));
    assert.equal(rowsOf(repo).at(-1).evidence.value_narrative, 'Summé.');
  });

  it('keeps a summary as text, and adds the sections that a brief lacks', async () => {
    const repo = await finishedWork();
    repo.write({
      [BRIEF]: repo
        .read(BRIEF)
        .replace(/\n## Evidence[^]*/, '')
        .replaceAll('\n', '\r\n'),
    });
    repo.commit('Add the sum');
    await complete(repo, '--summary', 'Done <!-- so\n## Key Proof');
    assert.match(
      repo.read(BRIEF),
      /\r\n- Summary: Done &lt;!-- so ## Key Proof\r\n\r\n## Key Proof\r\n/,
    );
    assert.equal((await audit(repo)).exitCode, 0);
  });

  it("takes the brief's own summary", async () => {
    const repo = (await committedWork()).replace(BRIEF, 'Summary\n', 'Summary\n\nIt adds.\n');
    await cli(repo, 'obpi', 'complete', 'OBPI-0.1.0-01', '--run', RUN);
    assert.equal(rowsOf(repo)[1].evidence.value_narrative, 'It adds.');
    assert.doesNotMatch(repo.read(BRIEF), /- Summary/);
  });

  it('mends a receipt that lacks its evidence', async () => {
    const repo = await committedWork();
    repo.record(
      { event: 'obpi_created', id: 'OBPI-0.1.0-01-sum' },
      { ...receipt('OBPI-0.1.0-01-sum', repo.head()), evidence: {} },
    );
    await complete(repo);
    assert.deepEqual([rowsOf(repo).length, (await audit(repo)).passed], [3, true]);
  });

  it('still calls a tag on an old test a backfill, and says so', async () => {
    const repo = (await finishedWork()).write({ [TEST]: IMPORTS + BODY });
    repo.commit('Add the sum');
    repo.write({ [TEST]: IMPORTS + TAG + BODY }).commit('Tag');
    assert.match((await complete(repo)).stderr, /^sum.test.mjs:5: .* counts as backfilled/);
    assert.equal((await audit(repo, '--strict')).exitCode, 3);
  });

  it('does not let a run vouch for a weak test', async () => {
    const repo = (await finishedWork()).replace(TEST, 'assert.equal(sum(1, 2), 3)', 'sum(1, 2)');
    repo.commit('Add the sum');
    assert.match(
      (await complete(repo)).stderr,
      /its test is weak, so a passing run proves too little/,
    );
    assert.equal((await audit(repo, '--strict')).exitCode, 3);
  });

  const edit = (path, from, to) => (repo) => repo.replace(path, from, to).commit('Edit');
  for (const [name, spoil, flags, exitCode, message] of [
    [
      'the tests fail',
      edit('sum.mjs', 'a + b', 'a + b + 1'),
      [],
      3,
      /tests failed \(exit code 1\)/,
    ],
    ['no test covers a REQ', edit(TEST, TAG, ''), [], 1, /sum.md:11: REQ-0.1.0-01-01 has no test/],
    ['its test is skipped', edit(TEST, "test('", "test.skip('"), [], 1, /has no test that runs/],
    ['it has no REQ', edit(BRIEF, '- [ ] REQ-0.1.0-01-01:', ''), [], 1, /has no REQ/],
    [
      'a REQ is unwritten',
      edit(BRIEF, 'Two numbers add up.', FIRST_REQ_TEXT),
      [],
      1,
      /a new brief/,
    ],
    [
      'a REQ is only a note to self',
      edit(BRIEF, 'Two numbers add up.', '[doc] TODO'),
      [],
      1,
      /01-01 says nothing yet/,
    ],
    ['the summary says nothing', () => undefined, ['--summary', 'TODO'], 1, /needs a summary/],
    ['nobody attests heavy work', edit(ADR, 'lite', 'heavy'), [], 1, /with --attestor/],
    [
      'code is not committed',
      (repo) => repo.replace('sum.mjs', ';', '; ').write({ 'new.mjs': '', 'run.log': '' }),
      [],
      1,
      /yet:\nnew.mjs:1: .*\nsum.mjs:1: This file has changes that are not committed[^\n]*\n$/,
    ],
    [
      'the run changes the code',
      () => undefined,
      ['--run', `node -e "fs.appendFileSync('sum.mjs', ';')"`],
      1,
      /^sum.mjs changed while the tests ran/,
    ],
    [
      'the brief is read-only',
      (repo) => chmodSync(join(repo.root, BRIEF), 0o444),
      [],
      2,
      /sum.md cannot be written: it is read-only/,
    ],
  ]) {
    it(`records nothing when ${name}`, async () => {
      const repo = await committedWork();
      spoil(repo);
      const before = repo.read(BRIEF);
      const output = await complete(repo, ...flags);
      assert.match(output.stderr, message);
      assert.deepEqual([output.exitCode, rowsOf(repo), repo.read(BRIEF)], [exitCode, [], before]);
    });
  }

  it('says what is missing without a commit, or for an id that does not exist', async () => {
    const repo = await finishedWork();
    assert.match((await complete(repo)).stderr, /but the repository has no commits yet/);
    const { stderr } = await cli(repo, 'obpi', 'complete', '0.1.0-09', '--run', RUN);
    assert.equal(
      stderr,
      'There is no OBPI-0.1.0-09 in this project. Open ones include OBPI-0.1.0-01.\n',
    );
  });
});

describe('obpi withdraw', () => {
  it('takes an OBPI out of the audit, even one that has no brief', async () => {
    const repo = (await committedWork()).replace(ADR, 'Sum\n', 'Sum\n- [ ] OBPI-0.1.0-02: Round\n');
    await complete(repo);
    assert.equal((await audit(repo)).passed, false);
    await cli(repo, 'obpi', 'withdraw', 'OBPI-0.1.0-02', '--reason', 'Nobody needs it.');
    assert.equal((await audit(repo)).passed, true);
  });
});

describe('the command that a finding names', () => {
  const id = 'OBPI-0.1.0-01-sum';
  const withdraw = (repo) => cli(repo, 'obpi', 'withdraw', id, '--reason', 'Nobody needs it.');
  const SECOND_REQ = '- [ ] REQ-0.1.0-01-02: Negative numbers add up too.\n';
  function deleteRequirement(repo) {
    repo.replace(BRIEF, 'add up.\n', `add up.\n${SECOND_REQ}`).commit('Plan');
    repo.record({ event: 'obpi_created', id }, receipt(id, repo.head())).commit('Close');
    repo.replace(BRIEF, SECOND_REQ, '').commit('Drop a REQ');
  }

  for (const [rule, name, cause, remedy] of [
    ['ticked-but-open', 'Complete', (repo) => repo.replace(ADR, '[ ]', '[x]'), complete],
    [
      'status-ahead-of-ledger',
      'Complete',
      (repo) => repo.replace(BRIEF, 'Draft', 'Done'),
      complete,
    ],
    ['deleted-req', 'Complete', deleteRequirement, complete],
    ['ignored-ledger-row', 'Complete', (repo) => repo.record(receipt(id)), complete],
    [
      'ignored-ledger-row',
      'Withdraw',
      (repo) => repo.record({ event: 'obpi_withdrawn', id }),
      withdraw,
    ],
  ])
    it(`ends audit/${rule}, with ${name} Brief`, async () => {
      const repo = await committedWork();
      const found = async () =>
        (await check(repo)).findings.filter((finding) => finding.rule === `audit/${rule}`);
      cause(repo);
      assert.match((await found())[0].message, new RegExp(`${name} Brief`));
      const { stderr } = await remedy(repo);
      assert.deepEqual(await found(), [], stderr);
    });
});
