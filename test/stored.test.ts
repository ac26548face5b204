import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../scripts/paths';
import { check, cli, folderWith } from './support/projects';

function stored(name) {
  const project = folderWith();
  cpSync(join(repositoryRoot, 'test', 'fixtures', name), project.root, { recursive: true });
  return project;
}

// Users have files like these. A new format version adds a folder, and none is ever edited.
describe('what users have stored', () => {
  it('opens whole in version 1: configuration, baseline, suppression and model review', async () => {
    const project = stored('stored-v1');
    const { findings, suppressed, baselined } = await check(project);
    const recorded = JSON.parse(project.read('specwarden-baseline.json')).findings;
    assert.deepEqual([findings, suppressed, baselined], [[], 1, recorded.length]);

    const all = (await check(project, '--no-baseline')).findings.map(
      ({ rule, severity }) => `${rule} ${severity}`,
    );
    assert.ok(
      all.includes('adr/date error') && all.includes('triage/model-urgency-inversion error'),
    );
  });

  it('keeps the settings, the suppression in a test and the baseline that 0.2.0 wrote', async () => {
    const project = stored('stored-0.2.0');
    const recorded = JSON.parse(project.read('specwarden-baseline.json')).findings;
    const { suppressed, baselined, exitCode } = await check(project);
    assert.deepEqual([suppressed, baselined, exitCode], [1, recorded.length, 0]);
  });

  it('reads receipts, withdrawals, repudiations, corrections and renames as 0.2.0 did', async () => {
    const project = stored('stored-0.2.0');
    const obpisOf = async (adr) => {
      const { stdout, stderr } = await cli(project, 'adr', 'audit-check', adr, '--json');
      assert.equal(stderr, '');
      const { checked_obpis: checked, complete_obpis: complete } = JSON.parse(stdout);
      return { checked, complete };
    };
    assert.deepEqual(await obpisOf('ADR-0.1.0'), {
      checked: ['OBPI-0.1.0-01-issue-codes', 'OBPI-0.1.0-02-expire-codes'],
      complete: ['OBPI-0.1.0-02-expire-codes'],
    });
    assert.deepEqual(await obpisOf('ADR-0.9.0-nudges'), {
      checked: ['OBPI-0.2.0-01-schedule-reminder'],
      complete: [],
    });
  });
});
