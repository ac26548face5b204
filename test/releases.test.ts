import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { repositoryRoot } from '../scripts/paths';
import { publicInterface } from '../scripts/publicInterface';

const folder = join(repositoryRoot, 'test', 'fixtures', 'releases');

// A release adds its file with "npm run record-release", and none is ever edited.
describe('the public interface', function () {
  this.timeout(120_000);
  let today;
  before(async () => (today = new Set(await publicInterface(repositoryRoot))));

  for (const name of readdirSync(folder))
    it(`keeps the commands, flags, JSON keys, rule ids and settings of ${basename(name, '.txt')}`, () => {
      const released = readFileSync(join(folder, name), 'utf8').trim().split(/\r?\n/);
      assert.deepEqual(
        released.filter((line) => !today.has(line)),
        [],
      );
    });
});
