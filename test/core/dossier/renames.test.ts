import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { dossier } from '../../support/dossiers';
import { folderWith } from '../../support/projects';

const FINE = (name, rate = 2) => `def ${name}(days):
    late = max(days - 14, 0)
    if late > 30:
        return 60
    return late * ${rate}
`;
const caller = (name, callee, module = 'fines') =>
  `from ${module} import ${callee}\n\n\ndef ${name}():\n    return ${callee}(3)\n`;

function library(more = {}) {
  const repo = folderWith({
    'fines.py': `${FINE('fine')}\n\ndef waive():\n    return 0\n`,
    'desk.py': caller('settle', 'fine'),
    'mail.py': caller('remind', 'fine'),
    ...more,
  }).init();
  repo.commit('Start');
  return repo;
}

async function changeIn(repo, target = 'diff:working') {
  const { rows, answers } = await dossier(repo, target);
  return {
    symbols: rows('objective-symbols', 'symbol', 'via'),
    callers: rows('callers', 'caller', 'broken'),
    answers,
  };
}

describe('a dossier of a diff', () => {
  it('takes a renamed function for one, and names the caller that was not updated', async () => {
    const repo = library({ 'tests/test_fines.py': caller('test_fine', 'fine') });
    repo
      .replace('fines.py', FINE('fine'), FINE('penalty', 3))
      .write({ 'desk.py': caller('settle', 'penalty') });
    const { symbols, callers, answers } = await changeIn(repo);
    assert.deepEqual(symbols, ['desk.py#settle changed', 'fines.py#penalty renamed from fine']);
    assert.deepEqual(callers, ['mail.py#remind true', 'desk.py#settle false']);
    assert.match(answers.may_break.summary, /^1 caller was not updated\./);
    assert.match(
      answers.may_break.items[0],
      /^`mail.py#remind` .* not updated for `fines.py#penalty`, which was renamed from fine$/,
    );
    assert.match(answers.tests_to_run.items[0], /test_fine/);

    repo.commit('Rename');
    assert.deepEqual((await changeIn(repo, 'diff:HEAD')).callers, callers);
    repo.write({ 'mail.py': caller('remind', 'penalty') });
    assert.deepEqual((await changeIn(repo, 'diff:HEAD')).callers, [
      'mail.py#remind false',
      'desk.py#settle false',
    ]);
  });

  for (const [how, move] of [
    ['with git', (repo) => repo.git('mv', 'fines.py', 'fees.py')],
    [
      'by hand',
      (repo) => {
        repo.write({ 'fees.py': repo.read('fines.py') });
        rmSync(join(repo.root, 'fines.py'));
      },
    ],
  ])
    it(`follows a file that is moved ${how}`, async () => {
      const repo = library();
      move(repo);
      const { symbols, callers } = await changeIn(
        repo.write({ 'desk.py': caller('settle', 'fine', 'fees') }),
      );
      assert.deepEqual(symbols, [
        'fees.py#fine moved from fines.py',
        'fees.py#waive moved from fines.py',
      ]);
      assert.deepEqual(callers, ['mail.py#remind true', 'desk.py#settle false']);
    });

  it('follows the methods of a renamed class', async () => {
    const code = (name) =>
      `export class ${name} {\n  lend() { return 1; }\n  take() { return 1; }\n}\n`;
    const repo = library({ 'a.ts': code('Desk') }).write({ 'a.ts': code('Counter') });
    assert.deepEqual((await changeIn(repo)).symbols, [
      'a.ts#Counter renamed from Desk',
      'a.ts#Counter.lend renamed from Desk.lend',
      'a.ts#Counter.take renamed from Desk.take',
    ]);
  });

  it("finds an earlier commit's functions in a file that was renamed since", async () => {
    const repo = library().replace('fines.py', '* 2', '* 3');
    repo.commit('Raise the fine');
    repo.git('mv', 'fines.py', 'fees.py');
    repo.write({ 'desk.py': caller('settle', 'fine', 'fees') }).commit('Move');
    const { symbols, callers } = await changeIn(repo, 'diff:HEAD~1');
    assert.deepEqual([symbols, callers], [['fees.py#fine changed'], ['desk.py#settle false']]);
  });

  it('names the callers of a deleted function, and takes no other new one for it', async () => {
    const repo = library().replace(
      'fines.py',
      FINE('fine'),
      'def greet(name):\n    print("Hello", name)\n',
    );
    const { symbols, callers } = await changeIn(repo);
    assert.deepEqual(symbols.sort(), ['fines.py#fine deleted', 'fines.py#greet added']);
    assert.deepEqual(callers, ['desk.py#settle true', 'mail.py#remind true']);
  });

  for (const [what, files] of [
    ['an alias', { 'fines.py': `${FINE('penalty')}\n\nfine = penalty\n` }],
    ['a re-export', { 'fines.py': 'from fees import fine\n', 'fees.py': FINE('fine') }],
    ["a library's function", { 'fines.py': 'from tariffs import fine\n' }],
    [
      "a library's, imported anew",
      { 'fines.py': '', 'desk.py': caller('settle', 'fine', 'tariffs'), 'mail.py': '' },
    ],
    ['a value', { 'fines.py': 'import tariffs\n\nfine = tariffs.daily(2)\n' }],
  ])
    it(`accuses no caller where the old name lives on as ${what}`, async () => {
      const { callers, answers } = await changeIn(library().write(files));
      assert.deepEqual(
        callers.filter((row) => row.endsWith('true')),
        [],
      );
      assert.doesNotMatch(answers.may_break.summary, /not updated/);
    });

  it('guesses no successor among two copies', async () => {
    const repo = library().replace('fines.py', FINE('fine'), `${FINE('one')}\n\n${FINE('two')}`);
    assert.deepEqual((await changeIn(repo)).symbols.sort(), [
      'fines.py#fine deleted',
      'fines.py#one added',
      'fines.py#two added',
    ]);
  });
});
