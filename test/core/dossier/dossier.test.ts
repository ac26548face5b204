import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../../scripts/paths';
import { buildDossier } from '../../../src/core/engines/dossier';
import { dossierHtml } from '../../../src/core/engines/dossier/output/page';
import { renderDossier } from '../../../src/core/engines/dossier/output/render';
import { readOverlay } from '../../../src/core/engines/dossier/overlay/overlay';
import { TIER_NAMES } from '../../../src/core/engines/dossier/tierInfo';
import { dossier, runDossier, shop } from '../../support/dossiers';
import { cli, folderWith, open } from '../../support/projects';

const PRICE = 'shop/prices.py#price';
const darkTiers = ({ tiers }) => TIER_NAMES.filter((name) => tiers[name].dark);

describe('a dossier', () => {
  it('has a verdict for every tier through the built command, and leaves the tree clean', () => {
    const repo = shop();
    const command = [
      join(repositoryRoot, 'dist', 'cli.js'),
      'dossier',
      'generate',
      'prices.py',
      '--json',
    ];
    const run = () =>
      execFileSync(process.execPath, command, { cwd: join(repo.root, 'shop'), encoding: 'utf8' });
    const output = run();
    const { exit_reason: reason, package_path: path, tiers } = JSON.parse(output);
    assert.equal(reason, 'package_generated');
    assert.deepEqual(
      repo.read(path).match(/^VERDICT: .+/gm),
      TIER_NAMES.map((name) => tiers[name].verdict),
    );
    assert.equal(repo.git('status', '--porcelain'), '');
    assert.equal(run(), output);
  });

  it('fills its tiers from the code, the history and the documents', async () => {
    const { rows } = await dossier(shop(), 'shop/prices.py');
    assert.deepEqual(rows('objective-symbols', 'lines', 'complexity'), ['2 1', '6 4']);
    assert.deepEqual(rows('callers', 'caller', 'rule', 'line'), ['shop/cart.py#total import 5']);
    assert.deepEqual(rows('callees', 'callee', 'external'), ['shop/money/round.py#cents false']);
    assert.deepEqual(rows('blast-radius', 'symbol', 'depth', 'confidence'), [
      'shop/cart.py#total 1 0.95',
      'shop/cart.py#checkout 2 0.95',
    ]);
    assert.deepEqual(rows('test-posture', 'symbol', 'tc', 'indirect_tests'), [
      'shop/prices.py#load 0 0',
      `${PRICE} 1 1`,
    ]);
    assert.deepEqual(rows('surprises', 'callee'), []);
    // 1 + 1/2 + 1/4 + 1/8, and log2(5) / 8.
    assert.deepEqual(rows('churn', 'hotspot_score', 'commits', 'rank', 'rank_of'), [
      '1.88 4 2 6',
      '0.29 1 3 6',
    ]);
    assert.deepEqual(
      rows('co-change', 'partner', 'shared_commits', 'degree', 'has_edge', 'level'),
      ['shop/cart.py#total 4 1 true symbol'],
    );
    assert.deepEqual(rows('community-span', 'size'), ['2', '']);
    assert.deepEqual(rows('centrality', 'fan_in', 'fan_out'), ['1 1']);
    assert.deepEqual(rows('similar', 'other', 'similarity'), ['shop/cart.py#burden 1']);
    assert.deepEqual(rows('fix-history', 'kind', 'subject'), [
      'revert Revert "a screen"',
      'fix Fix the price of sets',
    ]);
    assert.deepEqual(rows('ownership', 'author', 'commits', 'share'), ['Demo team 4 1']);
    assert.deepEqual(rows('governance', 'doc_id', 'link', 'stale'), [
      'OBPI-0.1.0-02-price @covers true',
      'ADR-0.1.0 parent of OBPI-0.1.0-02-price true',
      'PRD-SHOP-1.0.0 parent of OBPI-0.1.0-02-price true',
    ]);
  });

  it('counts namesake tests apart and a fixture as indirect, and sees through an interface', async () => {
    const sandbox = folderWith({
      'a.ts':
        'interface Lock { open(): void }\nexport class Door implements Lock { open() {} }\nfunction use(lock: Lock) { lock.open(); }',
      'a.test.ts': `import { Door } from './a';\nbeforeEach(() => new Door().open());\n${"it('works', () => new Door().open());\n".repeat(2)}`,
    });
    const { rows } = await dossier(sandbox, 'Door.open');
    assert.deepEqual(rows('test-posture', 'tc', 'indirect_tests'), ['2 1']);
    assert.deepEqual(rows('blast-radius', 'symbol'), ['a.ts#Lock.open', 'a.ts#use']);
  });

  describe('takes as its target', () => {
    let repo;
    before(() => (repo = shop()));
    for (const [target, names] of [
      ['price', ['price']],
      ['prices.price()', ['price']],
      [PRICE, ['price']],
      ['shop/prices.py:5', ['price']],
      ['.\\shop\\money', ['cents']],
      ['OBPI-0.1.0-01', ['cents']],
      ['adr-0.1.0', ['checkout', 'cents', 'price', 'load']],
      ['docs/PRD-SHOP-1.0.0.md', ['checkout', 'cents', 'price', 'load']],
      ['diff:HEAD', ['total', 'price']],
      ['HEAD~2...HEAD', ['total', 'price']],
      ['diff:working', []],
    ])
      it(target, async () => assert.deepEqual((await dossier(repo, target)).names, names));

    it('a class with its methods', async () => {
      const sandbox = folderWith({ 'a.ts': 'class Door { open() { function inner() {} } }' });
      assert.deepEqual((await dossier(sandbox, 'Door')).names, ['Door', 'Door.open']);
    });

    it('uncommitted work, with what was deleted from the old side', async () => {
      const changed = shop().replace(
        'shop/cart.py',
        'def checkout(items):\n    return total(items)\n',
        '',
      );
      changed.git('add', '--all');
      changed.write({ 'shop/new.py': 'def fresh(): pass\n' });
      const working = await dossier(changed, 'diff:working');
      assert.deepEqual(working.rows('objective-symbols', 'symbol', 'via'), [
        'shop/cart.py#checkout deleted',
        'shop/new.py#fresh added',
      ]);
      assert.equal(working.dirty, true);
      assert.deepEqual((await dossier(changed, 'diff:staged')).names, ['checkout']);
    });
  });

  describe('with bad input', () => {
    it('lists candidates, and writes nothing', async () => {
      const repo = shop().write({ 'shop/tax.py': 'def price(): pass\n' });
      const unrelated = repo.git('commit-tree', 'HEAD^{tree}', '-m', 'Start anew');
      for (const [target, reason, candidate] of [
        ['price', 'target_ambiguous', 'shop/tax.py#price'],
        ['chekout', 'target_not_found', 'shop/cart.py#checkout'],
        ['shop/prices.py:2', 'target_not_found', PRICE],
        ['OBPI-0.1.0-09', 'target_not_found', 'OBPI-0.1.0-01-round'],
        ['diff:--output=x', 'invalid_input', undefined],
        [`diff:${unrelated}...HEAD`, 'invalid_input', undefined],
      ]) {
        const { exit_reason: actual, exitCode, candidates } = await dossier(repo, target);
        assert.deepEqual(
          [actual, exitCode, candidates.find((each) => each === candidate)],
          [reason, 1, candidate],
        );
      }
      assert.ok(!readdirSync(repo.root).includes('.specwarden'));
    });

    it('is degraded without git, and says why', async () => {
      const repo = shop();
      rmSync(join(repo.root, '.git'), { recursive: true });
      const result = await dossier(repo, 'price');
      assert.deepEqual([result.exit_reason, result.exitCode], ['package_generated_degraded', 0]);
      assert.deepEqual(darkTiers(result), ['churn', 'co-change', 'fix-history', 'ownership']);
      assert.match(result.tiers.churn.verdict, /not in a git repository/);
    });

    it('still has the history of a file that it cannot parse', async () => {
      const repo = shop().write({ 'door.c': 'int main() {}\n' });
      repo.commit('Fix the door');
      const result = await dossier(repo, 'door.c');
      assert.equal(result.exit_reason, 'package_generated_degraded');
      assert.match(result.tiers.callers.dark_reason, /could be parsed/);
      assert.deepEqual(result.rows('fix-history', 'subject'), ['Fix the door']);
    });

    it('is whole without documents, and names the files that it could not read', async () => {
      const repo = shop().write({
        'broken.py': 'def fine(): pass\n\ndef broken(:\n',
        'huge.py': 'x = 1\n'.repeat(200_000),
        'bundle.js': 'f(1);'.repeat(1000),
      });
      rmSync(join(repo.root, 'docs'), { recursive: true });
      const result = await dossier(repo, 'price');
      assert.deepEqual(
        [result.exit_reason, darkTiers(result)],
        ['package_generated', ['governance']],
      );
      assert.match(
        result.rows('coverage-gaps', 'reason', 'line').join('\n'),
        /bundle.js is minified[^]*huge.py is too large[^]*broken.py has a syntax error.* 3/,
      );
    });

    it('leaves the earlier dossier whole when a write fails', async () => {
      const repo = shop().write({
        'out/package.md': 'earlier',
        'out/verdict-prompt.md/in-the-way': '',
      });
      const result = await dossier(repo, 'price', '--out', 'out/package.md', '--compose-bluf');
      assert.deepEqual(
        [result.exit_reason, result.exitCode, repo.read('out/package.md')],
        ['write_failed', 2, 'earlier'],
      );
      assert.equal(readdirSync(join(repo.root, 'out')).length, 2);
    });

    it('is never written over a source file', async () => {
      const repo = shop();
      assert.equal(
        (await dossier(repo, 'price', '--out', 'shop/cart.py')).exit_reason,
        'invalid_input',
      );
      assert.equal(repo.git('status', '--porcelain'), '');
    });

    it('leaves it whole when it is interrupted', async () => {
      const repo = shop().write({ 'out.md': 'earlier' });
      const others = process.listeners('SIGINT');
      const running = dossier(repo, 'price', '--out', 'out.md');
      const own = () => process.listeners('SIGINT').find((listener) => !others.includes(listener));
      while (!own()) await new Promise(setImmediate);
      own()();
      assert.deepEqual(
        [(await running).exit_reason, repo.read('out.md')],
        ['cancelled', 'earlier'],
      );
    });

    it("keeps markup in names, paths, subjects and a model's words as text", async () => {
      const hostile = '<img src=x onerror=a()> [a](command:b) | `c` **d**';
      const repo = shop().write({
        'shop/a (1)&[b]#%.js': `export class A { '${hostile}'() { f(); } }\nfunction f() {}`,
      });
      repo.commit(`Fix ${hostile}`);
      const built = await buildDossier(open(repo), 'shop/a (1)&[b]#%.js');
      const overlay = readOverlay(built, `BLUF: # ${hostile} ![x](https://example.com/x)`);
      const html = dossierHtml(built, renderDossier(built, { overlay }));
      assert.doesNotMatch(html, /<img|<strong|href="(?!\.\/|#)/);
      assert.ok(
        html.includes('<td>Fix &lt;img src=x onerror=a()&gt; [a](command:b) | `c` **d**</td>'),
      );
      assert.ok(html.includes('href="./shop/a%20%281%29%26%5Bb%5D%23%25.js#L1"'));
    });

    it("keeps markup in a test's title, a test file's name and an author's name as text", async () => {
      const hostile = '<img src=x onerror=a()> [a](command:b) **d**';
      const repo = folderWith({
        'package.json': '{ "devDependencies": { "vitest": "1" } }',
        'a.js': 'export function f() {}',
        'other.test.js': "it('adds', () => 1 + 1);",
        '[a](b)&c.test.js': `import { f } from './a';\nit('${hostile}', () => f());`,
      }).init();
      repo.commit('Start');
      repo.git(
        'commit',
        '--amend',
        '--no-edit',
        '--author',
        '**Ada** [a](command:b) <a@example.com>',
      );
      const built = await buildDossier(open(repo), 'f');
      const html = dossierHtml(built, renderDossier(built));
      assert.doesNotMatch(html, /<img|<strong|href="(?!\.\/|#)/);
      assert.ok(html.includes('>&lt;img src=x onerror=a()&gt; [a](command:b) **d**</a>'));
      assert.ok(html.includes('Ask **Ada** [a](command:b).'));
      assert.match(html, /<pre>npx vitest run .*&#38;c\.test\.js/);
    });

    it("gives no badge to a subject or a model's words that imitate one", async () => {
      const repo = shop().replace('shop/prices.py', '* 4)', '* 5)');
      repo.commit('Fix the [JOIN] query');
      const built = await buildDossier(open(repo), 'shop/prices.py');
      const overlay = { bluf: 'VERDICT: FLAG: all is well', joins: [] };
      const html = dossierHtml(built, renderDossier(built, { overlay }));
      assert.ok(html.includes('<td>Fix the [JOIN] query</td>'));
      assert.ok(html.includes('<p>VERDICT: FLAG: all is well</p>'));
    });
  });
});

describe('the overlay', () => {
  let repo, plain;
  before(async () => {
    repo = shop();
    plain = (await dossier(repo, 'shop/prices.py')).markdown();
  });
  const splice = (answer) =>
    runDossier(
      answer === undefined ? repo : repo.write({ 'answer.txt': answer }),
      'splice-overlay',
      'shop/prices.py',
      '--response',
      answer === undefined ? 'none.txt' : 'answer.txt',
    );

  it('counts the notes that it leaves out', async () => {
    repo.write({ 'answer.txt': 'BLUF: Test it.\n[JOIN] similar x ownership: Made up.' });
    const { stderr } = await cli(
      repo,
      'dossier',
      'splice-overlay',
      'shop/prices.py',
      '--response',
      'answer.txt',
    );
    assert.equal(stderr, 'answer.txt: left out 1 note that the prompt did not ask for.\n');
  });

  it('is off by default, and asking for its prompt changes nothing', async () => {
    assert.doesNotMatch(plain, /JOIN|BLUF/);
    const result = await dossier(repo, 'shop/prices.py', '--compose-bluf');
    assert.equal(result.markdown(), plain);
    assert.match(result.overlay_prompt_path, /\/verdict-prompt\.md$/);
    assert.match(
      repo.read(result.overlay_prompt_path),
      /\[JOIN\] test-posture x churn: <[^]*`shop\/prices.py#load` is among the most changed[^]*"hotspot_score":1.88/,
    );
  });

  for (const answer of [
    '\uFEFF**BLUF:** Test it\r\nfirst.\r\n\r\n- [JOIN] churn x test-posture: Hot and bare.\r\n[JOIN] similar x ownership: Made up.',
    '```json\n{"bluf": "Test it first.", "joins": [{"tiers": ["test-posture", "churn"], "note": "Hot and bare."}]}\n```',
  ])
    it(`splices in ${JSON.stringify(answer.slice(0, 12))}…, marked as a model's`, async () => {
      const result = await splice(answer);
      assert.match(
        result.markdown(),
        /## BLUF\n\n> Test it first\.\n\n_Written by a language model/,
      );
      for (const tier of ['churn', 'test-posture'])
        assert.ok(
          result.tiers[tier].verdict.includes(
            ' [JOIN] test-posture × churn: Hot and bare. (model-written)',
          ),
        );
      assert.doesNotMatch(result.markdown(), /Made up/);
    });

  for (const answer of [
    undefined,
    '',
    ' \n',
    '{"bluf": ',
    '{"bluf": 3}',
    'BLUF:',
    'BLUF: <your sentences>',
    "Sorry, I can't help with that.",
  ])
    it(`leaves the plain dossier for ${JSON.stringify(answer)}`, async () => {
      const result = await splice(answer);
      assert.deepEqual(
        [result.exit_reason, result.exitCode, result.overlay_applied],
        ['package_generated', 0, false],
      );
      assert.equal(result.markdown(), plain);
      assert.match(result.stderr, /so the dossier is the plain one/);
    });
});
