import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { receipt } from '../../../scripts/sandbox/records';
import {
  backfilled,
  close,
  FILE,
  OTHER,
  pass,
  tag,
  TAG,
  TEST,
  verdicts,
  withOldTest,
} from '../../support/backfill';
import { audit, BRIEF_FILE, check, cli, folderWith, OBPI, REQ } from '../../support/projects';

const ELSEWHERE = 'tests/unit/test_elsewhere.py';
const COPY = TEST.replace('test_finds', 'test_copy');
const SECOND_REQ = 'REQ-0.1.0-01-02';

/** Commits a change a day before the receipt, which would excuse a new test. */
function closedAfter(repo, files) {
  repo.write(files).commit('Work');
  return close(pass(repo, 1, 1));
}

function remove(repo, path) {
  rmSync(join(repo.root, path));
  repo.commit('Remove');
  return repo;
}

/** An old test that was tagged 19 days and 5 commits before its receipt, on the branch `work`. */
function honestBranch() {
  const repo = withOldTest();
  repo.git('switch', '--create', 'work');
  tag(repo);
  return close(pass(repo, 5, 19));
}

/** Moves main on, and replays `work` on it after some days. */
function rebased(repo, days) {
  repo.git('switch', 'main');
  repo.wait(days).write({ 'notes.txt': 'main' }).commit('Other work');
  repo.git('switch', 'work');
  repo.git('rebase', '--keep-empty', 'main');
  return repo;
}

function squashed(repo) {
  repo.git('switch', 'main');
  repo.git('merge', '--squash', 'work');
  repo.wait(1).commit('Squash');
  return repo;
}

describe('a backfilled tag is still one after', () => {
  const laundered = {
    'a second receipt': () => close(pass(backfilled(), 5, 20)),
    'a second receipt of another form': () => {
      const repo = withOldTest();
      tag(repo);
      repo.record({ ...receipt(OBPI, repo.head()), receipt_event: undefined }).commit('Close');
      return close(pass(repo, 5, 20));
    },
    'a copy of the test': () => closedAfter(withOldTest(), { [FILE]: `${TEST}\n${TAG}\n${COPY}` }),
    'a copy in another file': () => closedAfter(withOldTest(), { [ELSEWHERE]: `${TAG}\n${COPY}` }),
    'a copy under a tag on its new file': () =>
      closedAfter(withOldTest(), { [ELSEWHERE]: `"""@covers ${REQ}"""\n${COPY}` }),
    'a copy added under a tag on its old file': () =>
      closedAfter(withOldTest(), { [FILE]: `"""@covers ${REQ}"""\n${TEST}\n${COPY}` }),
    'a move in two commits': () => {
      const repo = withOldTest().write({ [FILE]: OTHER });
      repo.commit('Take the test out');
      return closedAfter(repo, { [ELSEWHERE]: `${TAG}\n${COPY}` });
    },
    'a later move': () => {
      const repo = pass(backfilled(), 5, 20);
      repo.write({ [FILE]: OTHER, [ELSEWHERE]: `import os\n\n${TAG}\n${COPY}` }).commit('Move');
      return repo;
    },
    'a deletion and its revert': () => {
      const repo = remove(pass(backfilled(), 5, 20), FILE);
      repo.git('revert', '--no-edit', 'HEAD');
      return repo;
    },
    'taking the tag off, and putting it back later': () => {
      const repo = backfilled().write({ [FILE]: TEST });
      repo.commit('Untag');
      tag(pass(repo, 5, 20));
      return repo;
    },
    'a change outside the window that is changed back': () => {
      const repo = backfilled();
      repo.replace(FILE, '[1]', '[2]').commit('Change');
      pass(repo, 5, 20).replace(FILE, '[2]', '[3]').commit('Change');
      repo.replace(FILE, '[3]', '[2]').commit('Change back');
      return repo;
    },
    'pointing an old tag at another REQ': () => {
      const repo = withOldTest();
      tag(repo, 'Tag', TAG.replace(REQ, SECOND_REQ));
      return closedAfter(pass(repo, 5, 20), { [FILE]: `${TAG}\n${TEST}` });
    },
    'a rebase long afterwards': () => {
      const repo = withOldTest();
      repo.git('switch', '--create', 'work');
      tag(repo);
      return rebased(close(pass(repo, 5, 0)), 20);
    },
    'a rebase of a new test in the commit of its receipt': () => {
      const repo = withOldTest();
      repo.git('switch', '--create', 'work');
      repo.write({ [ELSEWHERE]: `${TAG}\n${OTHER}` }).commit('Add a test');
      return rebased(close(repo), 2);
    },
  };
  for (const [name, make] of Object.entries(laundered))
    it(name, async () => assert.deepEqual(await verdicts(make()), ['backfill']));

  for (const [name, ts, anchor] of [
    ['in the future', '2108-01-01T00:00:00Z', 'HEAD'],
    ['before its anchor', '2026-03-02T10:00:00Z', 'HEAD'],
    ['back, with an old anchor', '2026-03-02T10:00:00Z', 'HEAD~11'],
  ]) {
    it(`a receipt that is dated ${name}`, async () => {
      const repo = pass(withOldTest(), 5, 0);
      tag(repo);
      pass(repo, 5, 0).record({ ...receipt(OBPI, repo.git('rev-parse', anchor)), ts });
      repo.commit('Close');
      const [{ rule, message }] = (await check(repo, FILE)).findings;
      assert.equal(rule, 'audit/covers-backfill');
      assert.match(message, /contradicts the receipt's date, so it counts as 2026-04-01\./);
    });
  }

  it("a setting that names a missing file of blame's", async () => {
    const repo = withOldTest();
    tag(repo);
    repo.record(receipt(OBPI)).commit('Close');
    repo.git('config', 'blame.ignoreRevsFile', '.git-blame-ignore-revs');
    assert.deepEqual(await verdicts(repo), ['backfill']);
  });
});

describe('honest work is not accused after', () => {
  it('a rebase', async () => assert.deepEqual(await verdicts(rebased(honestBranch(), 1)), []));

  it('a cherry-pick', async () => {
    const repo = honestBranch().wait(2);
    repo.git('switch', 'main');
    repo.git('cherry-pick', '--allow-empty', 'main..work');
    assert.deepEqual(await verdicts(repo), []);
  });

  it('the start of a merge', async () => {
    const repo = honestBranch();
    repo.git('switch', 'main');
    repo.write({ 'notes.txt': 'main' }).commit('Other work');
    repo.git('merge', '--no-commit', 'work');
    assert.deepEqual([await verdicts(repo), (await check(repo, '--strict')).exitCode], [[], 0]);
  });

  it('a move of its test into the commit of a second receipt', async () => {
    const repo = pass(honestBranch(), 5, 20);
    repo.write({ [FILE]: OTHER, [ELSEWHERE]: `import os\n\n${TAG}\n${TEST}` }).commit('Move');
    assert.deepEqual(await verdicts(close(repo)), []);
  });

  it('a new id for its REQ, committed or not', async () => {
    const repo = honestBranch();
    for (const path of [BRIEF_FILE, FILE]) repo.replace(path, REQ, 'REQ-0.1.0-01-07');
    assert.deepEqual(await verdicts(repo), []);
    repo.commit('Renumber');
    assert.deepEqual(await verdicts(repo), []);
  });

  it('a squash, which leaves the tag unchecked until it is exempted', async () => {
    const repo = squashed(honestBranch());
    const { covers_backfill_unresolvable: unchecked, exitCode } = await audit(repo);
    assert.deepEqual([await verdicts(repo), exitCode], [['unresolvable'], 0]);
    assert.match(unchecked[0], /a squash merge has removed the commits/);
    assert.equal((await cli(repo, 'check', '--write-baseline')).exitCode, 0);
    repo.replace(FILE, TAG, `${TAG}  # audit-exempt: regression-invariant-overlay reviewed`);
    assert.deepEqual(await verdicts(repo), ['marker']);
  });

  it('a squash of the commits between its tag and its receipt', async () => {
    const repo = withOldTest();
    tag(repo);
    repo.git('switch', '--create', 'work');
    assert.deepEqual(await verdicts(squashed(close(pass(repo, 5, 19)))), ['unresolvable']);
  });
});

describe('following the advice', () => {
  const remedyOf = async (repo) => (await audit(repo)).covers_backfill_findings[0].remedy;
  const rewrite = (repo) => repo.replace(FILE, '== [1]', '== [1, 4]');

  it('clears a tag on the named day after the named commits, and no sooner', async () => {
    assert.match(
      await remedyOf(backfilled()),
      /on or after 2026-04-09 \(UTC\), after 2 more commits/,
    );
    const after = (commits, days) => {
      const repo = rewrite(pass(backfilled(), commits, days));
      repo.commit('Re-derive');
      return verdicts(repo);
    };
    assert.deepEqual(await Promise.all([after(2, 8), after(1, 8), after(2, 7)]), [
      ['cleared'],
      ['backfill'],
      ['backfill'],
    ]);
  });

  it('needs only the commit once the test is rewritten and the window has passed', async () => {
    assert.match(await remedyOf(rewrite(backfilled())), /^To clear it, commit the rewritten test/);
    assert.match(await remedyOf(rewrite(pass(backfilled(), 2, 8))), /only the commit is missing/);
  });

  it('completes a partial clone', async () => {
    const origin = backfilled();
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const clone = folderWith();
    clone.git('clone', '--filter=blob:none', pathToFileURL(origin.root).href, '.');
    const [cause] = (await audit(clone)).covers_backfill_unresolvable;
    clone.git(.../partial clone.*run "git (.*)"/.exec(cause)[1].split(' '));
    assert.deepEqual(await verdicts(clone), ['backfill']);
  });
});
