import { folderWith } from './projects';

/** A repository that was started just now, and holds nothing. */
export function emptyRepository() {
  const repo = folderWith().init();
  repo.time = Date.now();
  return repo;
}

export const REQ_TEXT = 'Two numbers add up.';
export const TEST_COMMAND = 'node sum.test.mjs';

/** The work for a brief's first REQ. */
export const FINISHED_WORK = {
  'sum.mjs': 'export const sum = (a, b) => a + b;\n',
  'sum.test.mjs': `import assert from 'node:assert';
import test from 'node:test';
import { sum } from './sum.mjs';

// @covers REQ-0.1.0-01-01
test('adds', () => {
  assert.equal(sum(1, 2), 3);
});
`,
};
