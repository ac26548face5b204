import assert from 'node:assert/strict';
import fc from 'fast-check';
import { CommitGraph } from '../../../src/core/history/commitGraph';
import { openRepository } from '../../../src/node/git/repository';
import { Git } from '../../../src/node/git/run';
import { folderWith } from '../../support/projects';

describe('the commit graph', () => {
  let repo, ids, graph;

  before('a history with merges and clock skew', async () => {
    repo = folderWith().init();
    ids = [repo.commit('root')];
    const tree = repo.git('rev-parse', 'HEAD^{tree}');
    const shapes = fc.sample(
      fc.tuple(fc.array(fc.nat(), { minLength: 1, maxLength: 2 }), fc.integer({ min: -1, max: 3 })),
      14,
    );
    for (const [picks, days] of shapes) {
      const parents = new Set(picks.map((pick) => ids[pick % ids.length]));
      ids.push(
        repo
          .wait(days)
          .git(
            'commit-tree',
            tree,
            '-m',
            `${ids.length}`,
            ...[...parents].flatMap((id) => ['-p', id]),
          ),
      );
    }
    repo.git(
      'reset',
      repo.git('commit-tree', tree, '-m', 'top', ...ids.flatMap((id) => ['-p', id])),
    );

    graph = new CommitGraph(await openRepository(new Git(repo.root)));
  });

  it('follows first parents as git does', () => {
    for (const start of ids) {
      const line = repo.git('rev-list', '--first-parent', start).split('\n');
      for (const among of fc.sample(fc.subarray(ids.map((id) => graph.resolve(id).id)), 20))
        assert.equal(
          graph.firstOnMainLine(graph.resolve(start), among)?.id,
          line.find((id) => among.includes(id)),
        );
    }
  });

  it('counts divergence as git does', () => {
    const history = new Map(ids.map((id) => [id, repo.git('rev-list', id).split('\n')]));
    const only = (a, b) => history.get(a).filter((id) => !history.get(b).includes(id)).length;
    for (const [a, b] of ids.flatMap((a) => ids.map((b) => [a, b]))) {
      assert.deepEqual(graph.diverge(graph.resolve(a), graph.resolve(b)), {
        ahead: only(a, b),
        behind: only(b, a),
      });
    }
  });
});
