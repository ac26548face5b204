import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { dossier, shop } from '../../support/dossiers';
import { cli, folderWith } from '../../support/projects';

const linesOf = ({ summary, items, note }) => [summary, ...items, ...(note ? [note] : [])];

describe("a dossier's answers", () => {
  it('come first, in order, and link to the code, the tests, the specs and the tiers', async () => {
    const markdown = (await dossier(shop(), 'price')).markdown();
    const headings = markdown.match(/(?<=^## ).*/gm);
    assert.deepEqual(headings.slice(0, 6), [
      'What may break',
      'Which tests to run',
      'Whom to ask',
      'Which specs govern it',
      'What to watch out for',
      'What it consists of (objective-symbols)',
    ]);
    const opening = markdown.slice(0, markdown.indexOf(headings[5]));
    for (const link of [
      '[total](../../../shop/cart.py#L5)',
      '[test_price](../../../tests/test_cart.py#L6)',
      '[OBPI-0.1.0-02-price](../../../docs/adr/OBPI-0.1.0-02-price.md#L1)',
      '[Who wrote it](#who-wrote-it-ownership)',
    ])
      assert.ok(opening.includes(link), link);
    const anchors = headings.map((each) =>
      each.toLowerCase().replace(/[()]/g, '').replaceAll(' ', '-'),
    );
    for (const anchor of opening.match(/(?<=\]\(#)[^)]+/g))
      assert.ok(anchors.includes(anchor), anchor);
  });

  it('are what the command prints, as plain text', async () => {
    const { stdout } = await cli(shop(), 'dossier', 'generate', 'price');
    assert.match(stdout, /^What may break\n.*\n {2}- total calls it \(shop\/cart.py\)\n/);
    assert.match(stdout, /\n {2}- test_price \(tests\/test_cart.py\)\n/);
  });

  it('name the direct tests, then the near ones, then the safe set with its command', async () => {
    const repo = shop().write({
      'pytest.ini': '[pytest]\n',
      'tests/test_table.py':
        'from shop import prices\n\n\ndef test_any():\n    getattr(prices, "price")(1)\n',
      'tests/test_other.py': 'def test_sum():\n    assert 1 + 1 == 2\n',
    });
    const { answers, tests } = await dossier(repo, 'price');
    assert.deepEqual(linesOf(answers.tests_to_run), [
      '1 test calls it directly.',
      '`tests/test_cart.py#test_price` (tests/test_cart.py)',
      '`tests/test_cart.py#test_total` (tests/test_cart.py, 2 calls away)',
      'To be safe, run 2 of the 3 test files:',
    ]);
    assert.deepEqual(tests.files.map(({ path }) => path).sort(), [
      'tests/test_cart.py',
      'tests/test_table.py',
    ]);
    assert.match(
      answers.tests_to_run.commands.join(),
      /pytest tests\/test_cart.py tests\/test_table.py$/,
    );
  });

  it('start with the distant tests whose titles speak of the target', async () => {
    const titles = ['sends a body', 'follows a redirect', 'merges two sets of headers'];
    const { tests, answers } = await dossier(
      folderWith({
        'a.ts': `function mergeHeaders() {}\nconst c = () => mergeHeaders(), b = () => c(), a = () => b();\nexport const send = () => a();`,
        'a.test.ts': `import { send } from './a';\n${titles.map((title) => `it('${title}', () => send());`).join('\n')}`,
      }),
      'mergeHeaders',
    );
    assert.deepEqual(
      tests.named.map(({ symbol, depth }) => `${symbol} ${depth}`),
      [2, 0, 1].map((index) => `a.test.ts#${titles[index]} 5`),
    );
    assert.deepEqual(answers.watch_out.items, []);
  });

  it('warn of what no test reaches, and of a copy', async () => {
    const { answers } = await dossier(shop(), 'load');
    assert.deepEqual(linesOf(answers.tests_to_run), [
      'No test was found to reach it, in 1 test file.',
    ]);
    assert.deepEqual(answers.watch_out.items, [
      'No test is known to reach `shop/prices.py#load`.',
      '`shop/cart.py#burden` is 100% like `shop/prices.py#load`, and may need the same change.',
    ]);
  });

  it('judge change by its rank in the repository, and call nothing new a hotspot', async () => {
    const repo = shop();
    assert.match(
      (await dossier(repo, 'total')).answers.watch_out.items[0],
      /is a hotspot: it ranks 1st of 6 in the repository .* 4 commits/,
    );
    assert.match(
      (await dossier(repo, 'cents')).tiers.churn.verdict,
      /no hotspot: it ranks 5th of 6/,
    );
    const fresh = folderWith({ 'a.py': 'def one(): pass\n' }).init();
    fresh.commit('Start');
    assert.match(
      (await dossier(fresh, 'one')).tiers.churn.verdict,
      /no hotspot.* 1st of 1 .*only 1 commit/,
    );
  });

  describe('name someone who is still active', () => {
    const code = (one, two) => `def one():\n    return ${one}\n\n\ndef two():\n    return ${two}\n`;
    async function ask(...commits) {
      const repo = folderWith({}).init();
      for (const [author, days, files] of commits) {
        repo.wait(days).write(files).commit('Work');
        repo.git('commit', '--amend', '--no-edit', '--author', `${author} <${author}@example.com>`);
      }
      return linesOf((await dossier(repo, 'one')).answers.whom_to_ask).map((line) =>
        line.replace(/\d{4}-\d\d-\d\d/, 'DAY'),
      );
    }
    const EARLY = [
      ['Ada', 0, { 'a.py': code(1, 1) }],
      ['Ada', 1, { 'a.py': code(2, 1) }],
    ];
    const LEFT = 'Ada made the most commits to it, but none to the repository since DAY.';

    it('among its authors, though their recent work is elsewhere', async () => {
      assert.deepEqual(
        await ask(...EARLY, ['Bo', 1, { 'a.py': code(3, 1) }], ['Bo', 400, { 'notes.txt': 'x' }]),
        ['Ask Bo.', 'Bo: 1 commit to it, last active on DAY', LEFT],
      );
    });

    it("or else among its file's", async () => {
      assert.deepEqual(await ask(...EARLY, ['Cy', 400, { 'a.py': code(2, 2) }]), [
        'Ask Cy.',
        'Cy: 1 commit to its file, last active on DAY',
        LEFT,
      ]);
    });

    it("or else the repository's, but never a bot", async () => {
      assert.deepEqual(
        await ask(...EARLY, ['Di', 400, { 'b.py': '' }], ['fixer[bot]', 1, { 'a.py': code(4, 1) }]),
        ['Ask Di.', 'Di: 1 commit to the repository of late, last active on DAY', LEFT],
      );
    });
  });

  it('do not pass for clean where history is missing', async () => {
    const repo = shop();
    rmSync(join(repo.root, '.git'), { recursive: true });
    const { answers } = await dossier(repo, 'total');
    assert.match(answers.whom_to_ask.summary, /^This is not known: .*not in a git repository/);
    assert.deepEqual(linesOf(answers.watch_out), [
      'Nothing stands out in the little that is known.',
      '3 of the 8 checks behind this answer lacked their input.',
    ]);
  });

  for (const [target, cause] of [
    ['shop/rates.py', 'the file defines no function or class'],
    ['door.c', 'no file of the target is source that could be parsed'],
    ['diff:HEAD', 'the change touches no function or class'],
    ['ADR-0.2.0', 'it names no function, class or source file that exists'],
  ])
    it(`say first that ${target} has no symbols`, async () => {
      const repo = shop().write({
        'shop/rates.py': 'VAT = 20\n',
        'door.c': 'int main() {}\n',
        'docs/adr/ADR-0.2.0-later.md': '---\nstatus: Draft\n---\n# ADR-0.2.0: Later\n',
      });
      repo.commit('Add the rates');
      const notice = `This target has no symbols: ${cause}.`;
      const result = await dossier(repo, target);
      assert.ok(result.notice.startsWith(notice), result.notice);
      assert.ok(result.markdown().split('\n\n')[1].startsWith(`**${notice}`));
      assert.ok((await cli(repo, 'dossier', 'generate', target)).stdout.startsWith(notice));
      assert.match(result.answers.may_break.summary, /not known/);
    });

  it('list what the graph cannot follow as a gap, at its place', async () => {
    const project = folderWith({
      'a.ts': `export function tick(then) {\n  then();\n  TABLE[then]();\n}
export function start() {\n  setInterval(tick, 5);\n}
export class A { stop() {} }\nexport class B { stop() {} }
export function halt(it) {\n  it.stop();\n}`,
    });
    const gapsOf = ({ tiers }) =>
      tiers['coverage-gaps'].rows
        .filter(({ kind }) => kind === 'call')
        .map(({ reason, count, line }) => `${reason} ${count}@${line}`);
    const tick = await dossier(project, 'tick');
    assert.deepEqual(gapsOf(tick), [
      'tick is passed or stored as a value, and may be called from wherever that leads 1@6',
      'tick calls a function that is only known at run time 2@2',
    ]);
    assert.deepEqual(linesOf(tick.answers.may_break).slice(1), [
      '`a.ts#start` passes or stores it (a.ts)',
      'There may be more: in 1 place, a use of it could not be followed.',
    ]);
    assert.deepEqual(gapsOf(await dossier(project, 'A.stop')), [
      'A.stop may be meant by calls of that name on values of unknown type 1@11',
    ]);
  });

  it('reach the callers of a function through a member of the object that it returns', async () => {
    const { rows } = await dossier(
      folderWith({
        'a.ts':
          'function load() {}\nfunction make() { return { run: () => load() }; }\nfunction boot() { register(make()); }',
      }),
      'load',
    );
    assert.deepEqual(rows('blast-radius', 'symbol', 'relation'), [
      'a.ts#make.run call',
      'a.ts#make contains',
      'a.ts#boot call',
    ]);
  });

  it('find no surprise within a package or on a beaten path, but one against the flow', async () => {
    const calling = (module, callee, ...names) =>
      `from ${module} import ${callee}\n${names.map((name) => `def ${name}(): ${callee}()\n`).join('')}`;
    const { rows } = await dossier(
      folderWith({
        'web/views.py': calling('store.rows', 'fetch', 'index', 'show', 'edit'),
        'web/forms/login.py': calling('web.views', 'show', 'submit'),
        'store/rows.py': 'def fetch(): pass\n',
        'store/cache.py': calling('store.rows', 'fetch', 'warm'),
        'store/hooks.py': calling('web.views', 'index', 'changed'),
      }),
      '.',
    );
    assert.deepEqual(rows('surprises', 'caller', 'reasons'), [
      'store/hooks.py#changed the only call from store to web, while 3 go the other way',
    ]);
  });
});
