import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { DiskCache } from '../../src/node/cache/diskCache';
import { folderWith } from '../support/projects';

describe('the disk cache', () => {
  const usual = process.env.SPECWARDEN_CACHE_DIR;
  let folder;
  beforeEach(() => {
    folder = folderWith();
    process.env.SPECWARDEN_CACHE_DIR = folder.root;
  });
  after(() => (process.env.SPECWARDEN_CACHE_DIR = usual));

  async function run(value, { build = 'one', inputs = ['a', 'b'] } = {}) {
    const cache = new DiskCache('/project', build);
    const result = await cache.remember(inputs, () => value);
    cache.save();
    return result;
  }

  it('keeps a value between runs, for the same inputs and build alone', async () => {
    await run('first\nline');
    assert.equal(await run('second'), 'first\nline');
    assert.equal(await run('third', { inputs: ['ab', ''] }), 'third');
    assert.equal(await run('fourth', { build: 'two' }), 'fourth');
  });

  it('is ignored when it has been tampered with or cut short', async () => {
    for (const spoil of [
      (text) => text.replace('right', 'wrong'),
      (text) => text.slice(0, -3),
      () => '',
    ]) {
      await run('right');
      const [name] = readdirSync(folder.root);
      folder.write({ [name]: spoil(folder.read(name)) });
      assert.equal(await run('right'), 'right');
    }
  });

  it('keeps what was saved before and after a save that was cut short', async () => {
    const [early, torn, late] = ['early', 'torn', 'late'].map((key) => ({ inputs: ['a', key] }));
    await run('a value that is long enough for later ones to be appended'.repeat(9), early);
    await run('cut', torn);
    const [name] = readdirSync(folder.root);
    folder.write({ [name]: folder.read(name).slice(0, -3) });
    await run('kept', late);
    assert.match(await run('lost', early), /^a value/);
    assert.equal(await run('lost', late), 'kept');
    assert.equal(await run('computed again', torn), 'computed again');
  });

  it('does without a folder that it cannot make', async () => {
    process.env.SPECWARDEN_CACHE_DIR = `${folder.write({ file: '' }).root}/file/cache`;
    assert.deepEqual([await run(1), await run(2)], [1, 2]);
  });
});
