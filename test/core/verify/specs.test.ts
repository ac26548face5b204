import assert from 'node:assert/strict';
import { checkProject } from '../../../src/core/service/check';
import { depot, FINE_TESTS, FINES, SPEC, verify } from '../../support/changes';
import { nygard } from '../../support/plainAdrs';
import { applyEdits } from '../../support/prds';
import { open } from '../../support/projects';

const OTHER_LIST = 'specs/002-waivers/tasks.md';
const governing = async (sandbox) =>
  (await verify(sandbox)).specs.map(({ id, why }) => `${id} ${why}`);

describe('the specs of a change', () => {
  it('come with its own first, and then those that name or test its code', async () => {
    const sandbox = depot({ [OTHER_LIST]: '- [ ] T001 Change `fine()` in depot/fines.py\n' });
    sandbox
      .replace(FINES, '* 2', '* 3')
      .write({ 'specs/003-rates/tasks.md': '- [ ] T001 Think\n' });
    assert.deepEqual(await governing(sandbox), [
      '003-rates is edited by this change',
      '001-fines has a requirement whose test calls fine',
      '002-waivers has a task that names fine',
    ]);
  });

  it('leave out one that names a function which several files have', async () => {
    const files = { 'docs/adr/0001-oil.md': `${nygard(1)}\nSee \`waive()\`.\n` };
    const edited = (more) => depot({ ...files, ...more }).replace(FINES, '"staff"', '"guest"');
    assert.equal((await governing(edited({}))).length, 1);
    assert.deepEqual(await governing(edited({ 'other.py': 'def waive():\n    pass\n' })), []);
  });

  it('need no new test once the tag confirms the new wording', async () => {
    const sandbox = depot().replace(SPEC, 'MUST cost', 'SHALL cost');
    const rules = async () => (await verify(sandbox)).findings.map(({ rule }) => rule);
    assert.deepEqual(await rules(), ['verify/reworded-requirement']);

    const { findings } = await checkProject(open(sandbox));
    const { edits } = findings.find(({ rule }) => rule === 'trace/stale-tag').fix;
    sandbox.write({ [FINE_TESTS]: applyEdits(sandbox.read(FINE_TESTS), edits) });
    assert.deepEqual(await rules(), []);
  });
});
