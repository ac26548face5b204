import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Sandbox } from '../../../scripts/sandbox/sandbox';
import { dossier } from '../../support/dossiers';
import { folderWith } from '../../support/projects';

const define = (name, value = 0) =>
  `def ${name}():\n    "${name}"\n    # about ${name}\n    return ${value}\n\n\n`;
const commitsOf = async (repo, target) =>
  (await dossier(repo, target))
    .rows('churn', 'symbol', 'commits')
    .map((row) => row.replace(/.*#/, ''))
    .sort();

describe("a symbol's history", () => {
  function started(path = 'a.py') {
    const repo = folderWith({ [path]: define('first') + define('second') }).init();
    repo.commit('Start');
    return repo;
  }
  const change = (repo, path, name, from, to) =>
    repo.wait(1).replace(path, define(name, from), define(name, to)).commit(`Change ${name}`);

  it('follows its lines as they move, through a rename and uncommitted edits', async () => {
    const [before, after] = ['-old "é".py', 'new name.py'];
    const repo = started(before);
    change(repo, before, 'first', 0, 1);
    change(repo, before, 'first', 1, 2);
    repo.replace(before, 'def first', `${define('intruder')}def first`).commit('Add one above');
    repo.git('mv', '--', before, after);
    repo.commit('Rename');
    repo.replace(after, 'def intruder', `${define('unborn')}def intruder`);
    assert.deepEqual(await commitsOf(repo, after), ['first 3', 'intruder 1', 'second 1']);
  });

  it('is not inherited by a file that reuses a path', async () => {
    const repo = started();
    change(repo, 'a.py', 'first', 0, 1);
    rmSync(join(repo.root, 'a.py'));
    repo.commit('Delete');
    assert.deepEqual(await commitsOf(repo.write({ 'a.py': define('other') }), 'a.py'), []);
    repo.commit('Reuse');
    assert.deepEqual(await commitsOf(repo, 'a.py'), ['other 1']);
  });

  it('takes in both sides of a merge, but not the merge', async () => {
    const repo = started();
    repo.git('switch', '--create', 'side');
    change(repo, 'a.py', 'second', 0, 1);
    change(repo, 'a.py', 'second', 1, 2);
    repo.git('switch', 'main');
    repo.replace('a.py', 'def first', `${define('top')}def first`).commit('Add one above');
    change(repo, 'a.py', 'first', 0, 1);
    repo.git('merge', '--no-edit', 'side');
    assert.deepEqual(await commitsOf(repo, 'a.py'), ['first 2', 'second 3', 'top 1']);
  });

  it('leaves out ignored commits and bots, and heeds .mailmap', async () => {
    const repo = started();
    change(repo, 'a.py', 'first', 0, 1);
    repo.write({
      '.git-blame-ignore-revs': `# a reformatting\n${repo.git('rev-parse', 'HEAD')}\n`,
      '.mailmap': 'Doors team <team@example.com>\n',
    });
    change(repo, 'a.py', 'first', 1, 2);
    repo.git('commit', '--amend', '--no-edit', '--author', 'renovate[bot] <bot@example.com>');
    const { rows } = await dossier(repo, 'first');
    assert.deepEqual(
      [rows('churn', 'commits'), rows('ownership', 'author', 'commits')],
      [['2'], ['Doors team 1']],
    );
  });

  it('is read for a project below the top of its repository, whatever its diff settings', async () => {
    const repo = started('service/a.py').write({
      'service/specwarden.json': '{}',
      '.gitattributes': '*.py -diff\n',
    });
    for (const setting of ['diff.noprefix', 'color.ui']) repo.git('config', setting, 'true');
    change(repo, 'service/a.py', 'second', 0, 1);
    assert.deepEqual(await commitsOf(new Sandbox(join(repo.root, 'service')), 'a.py'), [
      'first 1',
      'second 2',
    ]);
  });

  it('pairs files when no symbols change together, and leaves out sweeps', async () => {
    const repo = started();
    for (const step of [1, 2, 3]) {
      const swept = Array.from({ length: 31 }, (_, index) => [
        `swept/f${index}.py`,
        `x = ${step}\n`,
      ]);
      repo.write({ 'settings.py': `x = ${step}\n` });
      change(repo, 'a.py', 'first', step - 1, step);
      change(repo.write(Object.fromEntries(swept)), 'a.py', 'second', step - 1, step);
    }
    const { rows } = await dossier(repo, 'a.py');
    assert.deepEqual(rows('co-change', 'partner', 'shared_commits', 'level'), [
      'settings.py 3 file',
    ]);
    assert.ok(rows('coverage-gaps', 'tier', 'count').includes('co-change 3'));
  });
});
