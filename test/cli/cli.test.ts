import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../scripts/paths';
import { adrText } from '../../scripts/sandbox/records';
import { demoProject } from '../support/demo';
import {
  ADR,
  check,
  cli,
  completedProject,
  folderWith,
  OBPI,
  thresholds,
  THRESHOLDS,
} from '../support/projects';
import { scratchFolder } from '../support/scratch';

const auditCheck = (project, ...args) => cli(project, 'adr', 'audit-check', ...args);

describe('adr audit-check', () => {
  it('takes the id bare, slugged or without its prefix, and reports the one the ledger knows', async () => {
    const project = completedProject();
    for (const id of ['ADR-0.1.0', ADR, '0.1.0', 'adr-0.1.0']) {
      const { stdout, exitCode } = await auditCheck(project, id);
      assert.ok(
        stdout.startsWith(
          `PASS ${ADR}: Audit passed · 1/1 OBPI complete · 0/2 REQs covered\n` +
            `ADR audit-check: ${ADR}\nPASS All linked OBPIs are completed with evidence.\n  - ${OBPI}\n`,
        ),
      );
      assert.equal(exitCode, 0);
    }
  });

  it('refuses what it cannot audit, on stderr alone', async () => {
    const others = ['ADR-pool.idea', 'ADR-0.2.0-a', 'ADR-0.2.0-b'].map((id) => [
      `docs/design/adr/${id}.md`,
      adrText({ id, title: 'T' }),
    ]);
    const project = completedProject().write(Object.fromEntries(others));
    for (const [args, message] of [
      [['ADR-0.1.1'], /^ADR not found: ADR-0.1.1/],
      [['ADR-0.1'], /^ADR not found/],
      [['ADR-0.1.0-other'], /^ADR not found/],
      [['ADR-pool.idea'], /^Pool ADRs cannot be audit-checked: ADR-pool.idea\./],
      [['0.2.0'], /more than one ADR[^]*0-a\.md[^]*0-b\.md/],
      [[], /either an ADR id/],
      [['0.1.0', '--all'], /either an ADR id/],
      [['0.1.0', '--strcit'], /unknown option/],
    ]) {
      const { stdout, stderr, exitCode } = await auditCheck(project, ...args, '--json');
      assert.deepEqual([stdout, exitCode], ['', 1]);
      assert.match(stderr, message);
    }
  });

  for (const [text, message] of [
    ['', ':1: "max_covers_backfill_commits" is missing.'],
    [thresholds(3, undefined), ':1: "max_covers_backfill_days" is missing.'],
    [
      thresholds(-1, 7),
      ':2: "max_covers_backfill_commits" is not valid: expected a whole number, 0 or more.',
    ],
    [
      thresholds(3, 1.5),
      ':3: "max_covers_backfill_days" is not valid: expected a whole number, 0 or more.',
    ],
    [
      thresholds('3', 7),
      ':2: "max_covers_backfill_commits" is not valid: expected a whole number, 0 or more.',
    ],
    [thresholds(3, 7).replace('7', '7,\n"extra": 1'), ':4: "extra" is not a known key.'],
    [
      thresholds(3, 7).replace('7', '7,'),
      ':4: This is not valid JSON: no comma may stand before a closing bracket.',
    ],
  ]) {
    it(`exits 1 for thresholds where ${message.slice(4)}`, async () => {
      const { stdout, stderr, exitCode } = await auditCheck(
        completedProject().write({ [THRESHOLDS]: text }),
        ADR,
        '--json',
      );
      assert.deepEqual([stdout, stderr.split('\n')[0], exitCode], ['', THRESHOLDS + message, 1]);
    });
  }
});

describe('init', () => {
  it('writes the thresholds file that the audit cannot do without', async () => {
    const project = completedProject();
    rmSync(join(project.root, 'data'), { recursive: true });
    const refused = await auditCheck(project, ADR);
    assert.deepEqual(
      [refused.exitCode, refused.stderr.includes(`${THRESHOLDS} is missing`)],
      [1, true],
    );
    const { findings } = await check(project);
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['audit/thresholds', 'audit/uncovered-req', 'audit/uncovered-req'],
    );

    await cli(project, 'init');
    assert.equal(project.read(THRESHOLDS), `${thresholds(3, 7)}\n`);
    assert.equal((await auditCheck(project, ADR)).exitCode, 0);
  });

  it('overwrites nothing', async () => {
    const project = folderWith({ [THRESHOLDS]: 'mine' });
    assert.deepEqual(
      [(await cli(project, 'init')).exitCode, project.read(THRESHOLDS)],
      [0, 'mine'],
    );
  });
});

describe('the built command', () => {
  let demo;
  before(() => (demo = demoProject()));
  const run = (args, env = {}) =>
    spawnSync(process.execPath, [join(repositoryRoot, 'dist', 'cli.js'), ...args], {
      cwd: demo.root,
      encoding: 'utf8',
      env: { ...process.env, ...env },
    });

  it('gives each ADR its exit code, and --all the worst', () => {
    const statuses = ['0.0.1', '0.1.0', '0.2.0', '--all'].map(
      (target) => run(['adr', 'audit-check', target]).status,
    );
    assert.deepEqual(statuses, [0, 3, 1, 1]);
  });

  it('prints the same with a cold cache, a warm one and in another time zone, and changes no file', () => {
    const cache = { SPECWARDEN_CACHE_DIR: scratchFolder() };
    const args = ['adr', 'audit-check', '--all', '--json'];
    const [cold, ...others] = [cache, cache, { TZ: 'Pacific/Kiritimati' }].map(
      (env) => run(args, env).stdout,
    );
    assert.equal(JSON.parse(cold).audits.length, 6);
    assert.deepEqual(others, [cold, cold]);
    assert.equal(demo.git('status', '--porcelain', '--ignored'), '');
  });

  it('says so when git is not installed', () => {
    const { stdout, status } = run(['adr', 'audit-check', '0.0.1', '--strict'], {
      PATH: scratchFolder(),
    });
    assert.match(stdout, /unresolvable \(git is not installed/);
    assert.equal(status, 2);
  });
});
