import assert from 'node:assert/strict';
import { join } from 'node:path';
import { repositoryRoot, wasmFolder } from '../../scripts/paths';
import { syntaxPool } from '../../src/node/syntaxPool';
import { runtime } from '../support/projects';

const QUERY = '(function_definition name: (_) @name)';
/** Enough for a second thread, and each of another length. */
const TEXTS = Array.from({ length: 60 }, (_, n) => `def f${n}():\n    return 1\n`.repeat(400 + n));

describe('the pool of parsers', () => {
  const matchAll = (syntax) =>
    Promise.all(TEXTS.map((text) => syntax.match('python', QUERY, text)));

  it('gives each query its own matches when they share a parse', async () => {
    const pool = syntaxPool(wasmFolder, 'unused');
    const ask = (syntax) =>
      Promise.all(
        [QUERY, '(integer) @number'].map((query) => syntax.match('python', query, TEXTS[0])),
      );
    assert.deepEqual(await ask(pool), await ask(runtime.syntax));
  });

  for (const [when, script] of [
    ['with a second thread', 'syntaxWorker.js'],
    ['when that thread cannot start', 'missing.js'],
  ])
    it(`gives each text its own matches ${when}`, async () => {
      const pool = syntaxPool(wasmFolder, join(repositoryRoot, 'dist', script));
      const expected = await matchAll(runtime.syntax);
      assert.deepEqual(await matchAll(pool), expected);
      assert.deepEqual(await matchAll(pool), expected);
    });
});
