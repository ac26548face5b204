import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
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
  taggedLate,
  TEST,
  verdicts,
  withOldTest,
} from '../../support/backfill';
import {
  audit,
  check,
  cli,
  folderWith,
  marks,
  OBPI,
  plannedProject,
  REQ,
  thresholds,
  THRESHOLDS,
} from '../../support/projects';

describe('the backfill window', () => {
  it('flags a tag in the commit that its receipt is anchored to', async () => {
    const repo = withOldTest();
    const sha = tag(repo);
    const report = await audit(close(repo));
    assert.deepEqual(report.covers_backfill_findings, [
      {
        req_id: REQ,
        file: FILE,
        line: 1,
        introducing_commit_sha: sha,
        closing_receipt_id: `obpi_receipt_emitted:${OBPI}:2026-04-01T10:00:00.000Z`,
        gap_commits: 0,
        gap_days: 0,
        direction: 'same',
        severity: 'warning',
        remedy:
          "To clear it, rewrite the test's checks to match the REQ, and commit that on or after 2026-04-09 (UTC), after 2 more commits.",
      },
    ]);
    assert.equal(report.passed, true);
  });

  for (const [commits, days, expected] of [
    [3, 8, ['backfill']],
    [4, 7, ['backfill']],
    [4, 8, []],
  ]) {
    it(`gives [${expected}] at ${commits} commits and ${days} days before the receipt`, async () => {
      const repo = withOldTest();
      tag(repo);
      assert.deepEqual(await verdicts(close(pass(repo, commits, days))), expected);
    });
  }

  it('measures the distance after the receipt too', async () => {
    const repo = pass(close(withOldTest()), 1, 20);
    tag(repo);
    const [{ gap_commits, gap_days, direction }] = (await audit(repo)).covers_backfill_findings;
    assert.deepEqual([gap_commits, gap_days, direction], [3, 20, 'after']);
  });

  it('counts days between UTC dates, whatever zone the receipt is written in', async () => {
    const repo = withOldTest();
    tag(repo);
    repo.record({ ...receipt(OBPI, repo.head()), ts: '2026-04-01T20:30:00.123456-05:00' });
    assert.equal((await audit(repo)).covers_backfill_findings[0].gap_days, 1);
  });

  it('takes its size from the thresholds file', async () => {
    const repo = withOldTest().write({ [THRESHOLDS]: thresholds(0, 0) });
    tag(repo);
    assert.deepEqual(await verdicts(close(pass(repo, 1, 1))), []);
  });

  it('has nothing to measure against until the OBPI is closed, or after it is repudiated', async () => {
    const repo = withOldTest();
    tag(repo);
    assert.deepEqual(await verdicts(repo), []);
    close(repo).record({ event: 'obpi_completion_repudiated', id: OBPI });
    assert.deepEqual(await verdicts(repo), []);
  });

  it('leaves the tags of a withdrawn OBPI alone', async () => {
    const repo = backfilled().record({ event: 'obpi_withdrawn', id: OBPI });
    assert.deepEqual(await verdicts(repo), []);
    assert.deepEqual(await marks(repo), []);
  });

  it('measures against a later receipt too, under whatever name it was recorded', async () => {
    const repo = withOldTest();
    tag(repo);
    close(pass(repo, 5, 20));
    assert.deepEqual(await verdicts(repo), []);
    repo.record(
      { event: 'artifact_renamed', id: OBPI, new_id: 'OBPI-0.1.0-01-indexer' },
      {
        ...receipt('OBPI-0.1.0-01-indexer', repo.git('rev-parse', 'HEAD~6')),
        receipt_id: 'second',
      },
    );
    assert.equal((await audit(repo)).covers_backfill_findings[0].closing_receipt_id, 'second');
  });

  for (const anchor of [undefined, 'abcdef0', '--output=x']) {
    it(`takes the commit of the ledger row when the anchor is ${anchor}`, async () => {
      const repo = withOldTest();
      tag(repo);
      pass(repo, 1, 0).record(receipt(OBPI, anchor)).commit('Close');
      pass(repo.record({ event: 'note', id: 'x' }), 6, 0);
      const [{ gap_commits, direction }] = (await audit(repo)).covers_backfill_findings;
      assert.deepEqual([gap_commits, direction], [2, 'before']);
    });
  }
});

describe('the severity matrix', () => {
  for (const [name, options, flags, severity, exitCode] of [
    ['a lite feature', {}, [], 'warning', 0],
    ['a lite feature under --strict', {}, ['--strict'], 'blocking', 3],
    ['the heavy lane', { lane: 'Heavy' }, [], 'blocking', 3],
    ['a foundation', { version: '0.0.4' }, [], 'blocking', 3],
  ]) {
    it(`is ${severity} for ${name}, in the audit and in check`, async () => {
      const repo = backfilled(options);
      const report = await audit(repo, ...flags);
      assert.deepEqual(
        [report.covers_backfill_findings[0].severity, report.exitCode],
        [severity, exitCode],
      );
      assert.equal((await check(repo, ...flags)).exitCode, exitCode);
    });
  }

  it('heeds a heavy lane in the ledger or in the body', async () => {
    const inLedger = backfilled().record({
      event: 'adr_created',
      id: 'ADR-0.1.0-search',
      lane: 'heavy',
    });
    const inBody = backfilled().replace(
      'docs/design/adr/ADR-0.1.0-search.md',
      '## Check',
      '**Lane:** Heavy\n\n## Check',
    );
    assert.deepEqual([(await audit(inLedger)).exitCode, (await audit(inBody)).exitCode], [3, 3]);
  });

  it('prints the finding with its gap', async () => {
    const repo = withOldTest();
    const sha = tag(repo);
    const { stdout } = await cli(close(pass(repo, 2, 1)), 'adr', 'audit-check', '0.1.0');
    assert.match(stdout, /^Backfill 1 covers-backfill warning\(s\):$/m);
    assert.ok(stdout.includes(`${FILE}:1 REQ ${REQ} introduced @ ${sha} (2c / 1d before receipt `));
  });
});

describe('late tags', () => {
  it('warn, and leave the exit code alone even under --strict', async () => {
    const report = await audit(taggedLate(), '--strict');
    const [{ gap_commits, gap_days, direction, severity }] = report.covers_late_findings;
    assert.deepEqual([gap_commits, gap_days, direction, severity], [7, 20, 'after', 'warning']);
    assert.deepEqual([report.covers_backfill_findings, report.exitCode], [[], 0]);
  });

  it('block when the project raises the rule', async () => {
    const repo = taggedLate().write({
      'specwarden.json': '{"rules": {"audit/covers-late": "error"}}',
    });
    assert.deepEqual([(await audit(repo)).exitCode, (await check(repo)).exitCode], [3, 3]);
  });

  it('are not what a new test gets, with or without exemptions', async () => {
    const repo = pass(close(withOldTest()), 5, 20);
    repo.write({ [FILE]: `${TEST}\n${TAG}\n${OTHER}` }).commit('Add a test');
    assert.deepEqual(await verdicts(repo), ['block-created']);
    assert.deepEqual(await verdicts(repo, '--no-exemptions'), []);
  });
});

describe('the remedy', () => {
  const rewrite = (repo) => repo.replace(FILE, '== [1]', '== [1, 4]').commit('Re-derive');

  for (const [name, make] of Object.entries({ backfilled, late: taggedLate })) {
    it(`clears a ${name} tag once the body is rewritten outside the window`, async () => {
      const repo = pass(make(), 4, 10);
      const sha = rewrite(repo);
      assert.deepEqual(await verdicts(repo, '--no-exemptions'), ['cleared']);
      assert.equal((await audit(repo)).covers_backfill_cleared[0].rewriting_commit_sha, sha);
    });
  }

  it('is met by new rows for a parametrised test, but not by another decorator', async () => {
    const cases = '@pytest.mark.parametrize("word", ["a"])';
    const repo = pass(close(withOldTest().write({ [FILE]: `${cases}\n${TEST}` })), 5, 20);
    tag(repo);
    repo.replace(FILE, TAG, `${TAG}\n@pytest.mark.slow`).commit('Mark');
    assert.deepEqual(await verdicts(repo), ['late']);
    repo.replace(FILE, '["a"]', '["Cat", "CAT"]').commit('Re-derive');
    assert.deepEqual(await verdicts(repo), ['cleared']);
  });

  it('accepts a late tag that comes with its rewrite', async () => {
    const repo = pass(close(withOldTest()), 5, 20).replace(FILE, '== [1]', '== [1, 4]');
    tag(repo);
    assert.deepEqual(await verdicts(repo), ['cleared']);
  });

  it('is not met inside the window, before a commit, or by a rewrite that was undone', async () => {
    const early = backfilled();
    rewrite(early);
    const uncommitted = taggedLate().replace(FILE, '== [1]', '== [1, 4]');
    const undone = taggedLate();
    rewrite(undone);
    undone.git('revert', '--no-edit', 'HEAD');
    assert.deepEqual(
      await Promise.all([early, uncommitted, undone].map((repo) => verdicts(repo))),
      [['backfill'], ['late'], ['late']],
    );
  });

  it('is not met by formatting, comments, a new name or a change to another test', async () => {
    const repo = taggedLate();
    const body = `    """Finds."""\n    # Really.\n    assert find(\n        'cat',\n    ) == [1]\n`;
    repo.write({ [FILE]: `${TAG}\ndef test_finds_a_word():\n${body}\n${OTHER}` }).commit('Tidy');
    assert.deepEqual(await verdicts(repo), ['late']);
  });
});

describe('exemptions', () => {
  const withNewFile = () => {
    const repo = withOldTest();
    repo.write({ 'tests/test_new.py': `${TAG}\n${OTHER}` }).commit('Add a test');
    return repo;
  };

  it('excuse a tag that came with its file or its test', async () => {
    assert.deepEqual(await verdicts(close(pass(withNewFile(), 1, 0))), ['file-created']);
    const repo = withOldTest();
    repo.write({ [FILE]: `${TAG}\n${OTHER}\n${TEST}` }).commit('Add a test');
    assert.deepEqual(await verdicts(close(pass(repo, 1, 0))), ['block-created']);
  });

  it('do not excuse test, tag and receipt in one stroke, unless the receipt is a day later', async () => {
    assert.deepEqual(await verdicts(close(withNewFile())), ['backfill']);
    assert.deepEqual(await verdicts(close(withNewFile().wait(1))), ['file-created']);
  });

  it('excuse a new test although a squash merge has put its receipt in the same commit', async () => {
    const repo = withOldTest();
    repo.git('switch', '--create', 'work');
    repo.write({ [FILE]: `${TEST}\n${TAG}\n${OTHER}` }).commit('Add a test');
    close(repo.wait(1)).git('switch', 'main');
    repo.git('merge', '--squash', 'work');
    repo.commit('Squash');
    assert.deepEqual(await verdicts(repo), ['block-created']);
  });

  it('excuse a tag that came with a Go subtest', async () => {
    const test = (body) => ({
      'a_test.go': `package a\nfunc TestA(t *testing.T) {\n\tsetUp()\n${body}}\n`,
    });
    const repo = withOldTest().write(test(''));
    repo.commit('Add a test');
    repo
      .write(test(`\t// @covers ${REQ}\n\tt.Run("new", func(t *testing.T) { check(t) })\n`))
      .commit('Add a subtest');
    assert.deepEqual(await verdicts(close(pass(repo, 1, 0))), ['block-created']);
  });

  it('excuse a tag on a file that gained a test with it', async () => {
    const repo = withOldTest();
    repo.write({ [FILE]: `"""@covers ${REQ}"""\n${TEST}\n${OTHER}` }).commit('Add a test');
    assert.deepEqual(await verdicts(close(pass(repo, 1, 0))), ['block-created']);
  });

  for (const [message, expected] of [
    ['Sync (gz git-sync)', 'ceremony-subject'],
    ['Close out (ADR-closeout)', 'ceremony-subject'],
    ['Reconcile\n\nCeremony: obpi-reconcile', 'ceremony-trailer'],
    ['Mention (gz git-sync) in passing', 'backfill'],
    ['Reconcile\n\nCeremony: coffee', 'backfill'],
  ]) {
    it(`give ${expected} for the message ${JSON.stringify(message)}`, async () => {
      const repo = withOldTest();
      tag(repo, message);
      assert.deepEqual(await verdicts(close(repo)), [expected]);
    });
  }

  it('know only the ceremonies that a project lists', async () => {
    const repo = withOldTest().write({ 'specwarden.json': '{"audit": {"ceremonies": []}}' });
    tag(repo, 'Sync (gz git-sync)');
    assert.deepEqual(await verdicts(close(repo)), ['backfill']);
  });

  it('accept a marker only with a reason, and pass the reason on', async () => {
    const marker = `${TAG}  # audit-exempt: regression-invariant-overlay —`;
    const repo = backfilled().replace(FILE, TAG, marker);
    assert.deepEqual(await verdicts(repo), ['backfill']);
    repo.replace(FILE, marker, `${marker} pins the 2025 outage`);
    const [{ reason, detail }] = (await audit(repo)).covers_backfill_excused;
    assert.deepEqual(
      [reason, detail],
      ['marker', 'its marker gives a reason: pins the 2025 outage'],
    );
  });

  it('are all off under --no-exemptions', async () => {
    assert.deepEqual(await verdicts(close(pass(withNewFile(), 1, 0)), '--no-exemptions'), [
      'backfill',
    ]);
  });
});

describe('the origin of a tag', () => {
  const lateOrigin = async (repo) =>
    (await audit(repo)).covers_late_findings.map(({ file, line, introducing_commit_sha }) => [
      file,
      line,
      introducing_commit_sha,
    ]);
  const MOVED = 'test/unit/test_moved é.py';
  const move = (repo) => {
    mkdirSync(join(repo.root, 'test/unit'), { recursive: true });
    renameSync(join(repo.root, FILE), join(repo.root, MOVED));
  };

  for (const [change, text, line] of [
    ['lines added above it', `import os\n\n${TAG}\n${TEST}`, 3],
    ['other quotes', `@covers('${REQ}')\n${TEST}`, 1],
    ['CRLF and a byte order mark', `\uFEFF${TAG}\n${TEST}`.replaceAll('\n', '\r\n'), 1],
    ['a move into the docstring', TEST.replace(':\n', `:\n    """@covers ${REQ}"""\n`), 2],
    ['a move into a class', `class T:\n    ${TAG}\n    ${TEST.replace('\n', '\n    ')}`, 2],
  ]) {
    it(`survives ${change}, committed or not`, async () => {
      const repo = taggedLate();
      const expected = [[FILE, line, repo.head()]];
      assert.deepEqual(await lateOrigin(repo.write({ [FILE]: text })), expected);
      repo.commit('Tidy');
      assert.deepEqual(await lateOrigin(repo), expected);
    });
  }

  it('survives a move of the file, committed or not', async () => {
    const repo = taggedLate();
    const expected = [[MOVED, 1, repo.head()]];
    move(repo);
    assert.deepEqual(await lateOrigin(repo), expected);
    repo.commit('Move');
    assert.deepEqual(await lateOrigin(repo), expected);
  });

  it('is not swapped with an identical tag on a new test above it', async () => {
    const repo = taggedLate();
    const sha = repo.head();
    repo.write({ [FILE]: `${TAG}\n${OTHER}\n${TAG}\n${TEST}` }).commit('Add a test');
    assert.deepEqual(await lateOrigin(repo), [[FILE, 5, sha]]);
    assert.deepEqual(await verdicts(repo), ['late', 'block-created']);
  });

  it('is new for an id added to an old tag, and for a tag on a test renamed with it', async () => {
    const listed = withOldTest();
    tag(listed);
    pass(close(pass(listed, 5, 20)), 5, 20)
      .replace(FILE, TAG, `@covers("${REQ}", "REQ-0.1.0-01-02")`)
      .commit('More');
    assert.deepEqual(
      (await audit(listed)).covers_late_findings.map(({ req_id }) => req_id),
      ['REQ-0.1.0-01-02'],
    );

    const renamed = pass(close(withOldTest()), 5, 20);
    renamed.replace(FILE, 'def test_finds', `${TAG}\ndef test_requirement`).commit('Rename');
    assert.deepEqual(await verdicts(renamed), ['late']);
  });

  it('is the commit on the branch, not the merge', async () => {
    const repo = pass(close(withOldTest()), 5, 20);
    repo.git('switch', '--create', 'tags');
    const sha = tag(repo);
    repo.git('switch', 'main');
    repo.write({ [FILE]: `${TEST}\n\n\n${OTHER}` }).commit('Add a test');
    repo.git('merge', '--no-edit', 'tags');
    assert.deepEqual(await lateOrigin(repo), [[FILE, 1, sha]]);
  });

  it('is "uncommitted" for a tag that was only just typed', async () => {
    const repo = pass(close(withOldTest()), 5, 0).write({ [FILE]: `${TAG}\n${TEST}` });
    assert.deepEqual(await lateOrigin(repo), [[FILE, 1, 'uncommitted']]);
  });

  it('is found for a project below the top of its repository', async () => {
    const repo = taggedLate();
    const sha = repo.head();
    mkdirSync(join(repo.root, 'app'));
    repo.git('mv', 'docs', 'data', 'tests', '.gzkit', 'app');
    repo.write({ 'app/specwarden.json': '{}' }).commit('Make room for a second project');
    assert.deepEqual(await lateOrigin({ root: join(repo.root, 'app') }), [[FILE, 1, sha]]);
  });

  for (const [file, test] of Object.entries({
    'src/index.test.ts':
      "describe('index', () => {\n  it('finds', () => {\n    expect(find('cat')).toBe(1);\n  });\n});\n",
    'index/index_test.go':
      'package index\n\nfunc TestFinds(t *testing.T) {\n\tcheck(t, Find("cat"), 1)\n}\n',
    'src/lib.rs':
      '#[cfg(test)]\nmod tests {\n    #[test]\n    fn finds() {\n        assert_eq!(find("cat"), 1);\n    }\n}\n',
    'src/test/java/IndexTest.java':
      'class IndexTest {\n  @Test\n  void finds() {\n    assertEquals(find("cat"), 1);\n  }\n}\n',
  })) {
    it(`is traced, and cleared by a rewrite, in ${file}`, async () => {
      const repo = pass(close(withOldTest().write({ [file]: test })), 5, 20);
      const tagged = test.replace(/^\s*(it\(|func |#\[test|@Test)/m, `// @covers ${REQ}\n$&`);
      repo.write({ [file]: tagged }).commit('Tag');
      assert.deepEqual(await verdicts(repo), ['late']);
      repo.replace(file, 'cat', 'dog').commit('Re-derive');
      assert.deepEqual(await verdicts(repo), ['cleared']);
    });
  }
});

describe('history that cannot be read', () => {
  const excusable = () => {
    const repo = withOldTest();
    tag(repo, 'Sync (gz git-sync)', `${TAG}  # audit-exempt: regression-invariant-overlay old`);
    return close(repo);
  };
  const damage = {
    'shallow clone': (repo) => {
      const clone = folderWith();
      clone.git('clone', '--depth=1', pathToFileURL(repo.root).href, '.');
      return clone;
    },
    'not in a git repository': (repo) => {
      rmSync(join(repo.root, '.git'), { recursive: true });
      return repo;
    },
    'no commits yet': (repo) => damage['not in a git repository'](repo).init(),
    'is missing from this clone': (repo) => {
      const blob = repo.git('rev-parse', `HEAD~2:${FILE}`);
      rmSync(join(repo.root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
      return repo;
    },
  };

  for (const [cause, spoil] of Object.entries(damage)) {
    it(`is unresolvable and never excused: ${cause}`, async () => {
      const repo = spoil(excusable());
      const report = await audit(repo);
      assert.deepEqual(await verdicts(repo), ['unresolvable']);
      assert.ok(
        report.covers_backfill_unresolvable[0].startsWith(
          `${FILE}:1 REQ ${REQ} introducing commit unresolvable (`,
        ),
      );
      assert.ok(
        report.covers_backfill_unresolvable[0].includes(cause),
        report.covers_backfill_unresolvable[0],
      );
      const exitCodes = [
        report,
        await audit(repo, '--strict'),
        await check(repo),
        await check(repo, '--strict'),
      ];
      assert.deepEqual(
        exitCodes.map(({ exitCode }) => exitCode),
        [0, 2, 0, 2],
      );
    });
  }

  it('is one finding in check, however many tags there are', async () => {
    const repo = plannedProject()
      .record(receipt(OBPI))
      .write({ [FILE]: `${TAG}\n${TEST}\n${TAG}\n${OTHER}` });
    assert.deepEqual(await marks(repo), [`audit/history-unavailable warning: ${TAG}`]);
  });
});
