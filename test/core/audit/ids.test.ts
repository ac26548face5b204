import assert from 'node:assert/strict';
import { adrText, receipt } from '../../../scripts/sandbox/records';
import { applyFixes } from '../../support/plainAdrs';
import { ADR_FILE, BRIEF_FILE, check, OBPI, plannedProject, REQ } from '../../support/projects';

const messages = async (sandbox, rules) =>
  (await check(sandbox)).findings
    .filter(({ rule }) => rules.test(rule))
    .map(({ message }) => message);
const withAdr = (sandbox, id, frontMatter) =>
  sandbox.write({ [`docs/design/adr/${id}.md`]: adrText({ id, title: 'More', frontMatter }) });

describe('ids', () => {
  const inProse = (text) =>
    plannedProject().replace(BRIEF_FILE, '## Evidence', `${text}\n\n## Evidence`);

  it('that name nothing are reported, with the likeliest one as a fix', async () => {
    const sandbox = withAdr(inProse('It builds on REQ-0.1.0-01-03.'), 'ADR-0.2.0', {
      depends_on: '\n  - ADR-0.1.1',
    });
    assert.deepEqual(await messages(sandbox, /dangling/), [
      'There is no ADR-0.1.1 in this project. Did you mean ADR-0.1.0?',
      'There is no REQ-0.1.0-01-03 in this project. Did you mean REQ-0.1.0-01-02?',
    ]);
    assert.deepEqual(await messages(await applyFixes(sandbox, /dangling/), /^id/), []);
    assert.equal((await messages(inProse('See ADR-0.7.0.'), /dangling/)).length, 1);
  });

  it("are left alone in examples, plans and other projects' names", async () => {
    for (const text of [
      '`ADR-0.9.0`',
      '```\nADR-0.9.0\n```',
      'For example, OBPI-0.1.0-07.',
      'Unlike billing ADR-0.9.0 and its OBPI-7.9.3-21.',
      'See ADR-0.1.0-old-slug.',
    ])
      assert.deepEqual(await messages(inProse(text), /dangling/), [], text);
  });

  it('are suggested for a mistyped tag', async () => {
    const sandbox = plannedProject().write({
      'tests/test_a.py': '# @covers REQ-0.1.0-10-02\ndef test_a(): pass\n',
    });
    assert.match(
      (await applyFixes(sandbox, /unknown-req/)).read('tests/test_a.py'),
      /@covers REQ-0.1.0-01-02\n/,
    );
  });

  it('may be defined only once', async () => {
    const sandbox = withAdr(
      plannedProject().replace(BRIEF_FILE, 'REQ-0.1.0-01-02', REQ),
      'ADR-0.1.0-twin',
    );
    assert.deepEqual(
      (await messages(sandbox, /id\/duplicate/)).map((each) => each.split('. ')[0]),
      [`ADR-0.1.0 is already defined in ${ADR_FILE}`, `${REQ} is already defined above`],
    );
  });

  it('may not depend on one another in a circle', async () => {
    const sandbox = plannedProject();
    for (const [id, on] of [
      [2, 3],
      [3, 4],
      [4, 2],
      [5, 2],
    ])
      withAdr(sandbox, `ADR-0.${id}.0`, { depends_on: `[ADR-0.${on}.0]` });
    const found = await messages(sandbox, /cycle/);
    assert.equal(found.length, 3);
    assert.match(found[0], /ADR-0.2.0 → ADR-0.3.0 → ADR-0.4.0 → ADR-0.2.0/);
  });

  it('may not be called done before the ledger does', async () => {
    const sandbox = plannedProject()
      .replace(BRIEF_FILE, 'parent:', 'status: Completed\nparent:')
      .replace(ADR_FILE, 'lane:', 'status: Validated\nlane:');
    assert.equal((await messages(sandbox, /status-ahead/)).length, 2);
    assert.deepEqual(await messages(sandbox.record(receipt(OBPI)), /status-ahead/), []);
  });
});

describe('a stale requirement', () => {
  const TEST = 'tests/test_search.py';
  function covered() {
    const repo = plannedProject()
      .init()
      .write({ [TEST]: `@covers("${REQ}")\ndef test_finds():\n    assert find("a")\n` });
    repo.commit('Search');
    return repo;
  }
  function reworded(repo = covered(), [from, to] = ['a word', 'a phrase']) {
    repo.replace(BRIEF_FILE, from, to).commit('Reword');
    return repo;
  }
  const stale = (repo) => messages(repo, /stale/);

  it('shows the old and the new text, from the moment that it is typed', async () => {
    assert.match((await stale(covered().replace(BRIEF_FILE, 'a word', 'a phrase')))[0], /just now/);
    const found = await stale(reworded(reworded(), ['a phrase', 'a line']));
    assert.match(
      found.join(),
      /reworded in \w{7}.*said "It finds a word.", and now says "It finds a line."/,
    );
  });

  it('is not made by reflowing, ticking, emphasis, moving, or a change that was undone', async () => {
    const repo = reworded(reworded(), ['a phrase', 'a word']);
    reworded(repo, [`[x] ${REQ}: It finds a word.`, `[ ] **${REQ}**: It\n  finds a *word*`]);
    repo.git('mv', BRIEF_FILE, 'docs/design/adr/OBPI-0.1.0-01-index.md');
    repo.commit('Move');
    assert.deepEqual(await stale(repo), []);
  });

  it("ends when the test's code changes, but not its comments", async () => {
    const repo = reworded();
    repo.replace(TEST, '    assert', '    # still fine\n    assert').commit('Comment');
    assert.equal((await stale(repo)).length, 1);
    assert.deepEqual(await stale(repo.replace(TEST, '"a"', '"a b"')), []);
    repo.commit('Test phrases');
    assert.deepEqual(await stale(repo), []);
  });

  it('does not arise when both change in one commit', async () => {
    assert.deepEqual(await stale(reworded(covered().replace(TEST, '"a"', '"a b"'))), []);
  });

  it('is found when the test changed later, on a branch that never saw the rewording', async () => {
    const repo = covered();
    repo.git('branch', 'side');
    reworded(repo).git('switch', 'side');
    repo.wait(3).replace(TEST, '"a"', '"b"').commit('Another word');
    repo.git('merge', '--no-edit', 'main');
    assert.equal((await stale(repo)).length, 1);
  });

  it('survives a new id for its REQ, even in the change that rewords it', async () => {
    for (const repo of [reworded(), covered().replace(BRIEF_FILE, 'a word', 'a phrase')]) {
      for (const path of [BRIEF_FILE, TEST]) repo.replace(path, REQ, 'REQ-0.1.0-01-07');
      assert.match((await stale(repo)).join(), /^REQ-0.1.0-01-07 was reworded.*"It finds a word."/);
      repo.commit('Renumber');
      assert.equal((await stale(repo)).length, 1);
    }
  });

  for (const gap of ['\n', '\n\n']) {
    it(`covers text that is quoted under the REQ after ${JSON.stringify(gap)}`, async () => {
      const repo = reworded(covered(), ['a word.', `a word:${gap}  > Within 2 s.`]);
      repo.replace(TEST, '"a"', '"b"').commit('Test the time');
      assert.deepEqual(await stale(repo), []);
      const [message] = await stale(reworded(repo, ['2 s', '9 s']));
      assert.match(message, /now says "It finds a word: Within 9 s."/);
      assert.deepEqual(await stale(await applyFixes(repo, /stale/)), []);
    });
  }

  it("keeps a mark that names only the REQ's own line, until the quotation changes", async () => {
    const [mark] = /# wording.*/.exec((await applyFixes(reworded(), /stale/)).read(TEST));
    const repo = reworded(covered(), ['a word.', 'a word.\n  > Within 2 s.']);
    repo.replace(TEST, '"a"', '"b"').commit('Test the time');
    reworded(repo).replace(TEST, ')\n', `)  ${mark}\n`);
    assert.deepEqual(await stale(repo), []);
    assert.equal((await stale(reworded(repo, ['2 s', '9 s']))).length, 1);
  });

  it('can be confirmed, until the next rewording', async () => {
    const repo = await applyFixes(reworded(), /stale/);
    assert.match(repo.read(TEST), /"\) {2}# wording-confirmed: [\da-f]{8}\n/);
    assert.deepEqual(await stale(repo), []);
    assert.equal((await stale(reworded(repo, ['a phrase', 'a line']))).length, 1);
    assert.equal(
      (await applyFixes(repo, /stale/)).read(TEST).match(/wording-confirmed/g).length,
      1,
    );
  });
});
