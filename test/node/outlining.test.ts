import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { repositoryRoot } from '../../scripts/paths';
import { selectTestsFor } from '../../src/core/evidence/selection';
import { Project } from '../../src/core/project/project';
import { bundledRuntime, createHost } from '../../src/node/host';
import { folderWith, runtime } from '../support/projects';

describe('outlining on a second thread', () => {
  async function select(name, change = {}) {
    const { root } = folderWith({
      'a.py': `def ${name}(): pass\n`,
      'tests/test_a.py': `from a import ${name}\n\n\ndef test_it():\n    ${name}()\n`,
    });
    let parses = 0;
    const syntax = { match: (...args) => (parses++, runtime.syntax.match(...args)) };
    const built = bundledRuntime(join(repositoryRoot, 'dist', 'cli.js'));
    const host = createHost(root, { ...built, syntax, ...change });
    await host.startOutlining()();
    await selectTestsFor(new Project(host), []);
    const parsed = parses;
    const chosen = await selectTestsFor(new Project(host), [{ path: 'a.py' }]);
    assert.deepEqual(
      chosen.files.map(({ path }) => path),
      ['tests/test_a.py'],
    );
    return parsed;
  }

  it('leaves this thread no file to outline', async function () {
    if (availableParallelism() < 2) this.skip();
    assert.equal(await select('threaded'), 0);
  });

  it('costs only time when the thread cannot start', async () => {
    assert.equal(await select('alone', { outlineWorker: join(repositoryRoot, 'missing.js') }), 2);
  });
});
