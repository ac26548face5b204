import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { repositoryRoot } from '../scripts/paths';
import { emitSchemas } from '../scripts/schemas';
import { demoProject } from './support/demo';
import { cli } from './support/projects';

const folder = join(repositoryRoot, 'schemas');
const read = (name) => readFileSync(join(folder, name), 'utf8');

describe('the JSON Schemas', () => {
  it('are what the models emit (if not, run "npm run schemas")', () => {
    assert.deepEqual(new Map(readdirSync(folder).map((name) => [name, read(name)])), emitSchemas());
  });

  it('accept a real ranking, and refuse prose and empty evidence', async () => {
    const isValid = new Ajv().compile(JSON.parse(read('foundation_triage_rank_input.json')));
    const { stdout } = await cli(demoProject(), 'foundation', 'rank', '--format', 'json');
    const [entry] = JSON.parse(stdout).rank_input;
    const candidates = [entry, { ...entry, rationale: 'because' }, { ...entry, evidence: [] }];
    assert.deepEqual(
      candidates.map((candidate) => isValid(candidate)),
      [true, false, false],
    );
  });
});
