import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../scripts/paths';
import { check, folderWith } from './support/projects';

// Users have files like these. A new format version adds a folder, and none is ever edited.
describe('what users have stored', () => {
  it('opens whole in version 1: configuration, baseline, suppression and model review', async () => {
    const project = folderWith();
    cpSync(join(repositoryRoot, 'test', 'fixtures', 'stored-v1'), project.root, {
      recursive: true,
    });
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
});
