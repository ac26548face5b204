import assert from 'node:assert/strict';
import { dossier } from '../../support/dossiers';
import { folderWith } from '../../support/projects';

const SPEC = '# Feature\n\n- **FR-001**: The shop MUST work.\n';
const feature = (name, tasks) => ({
  [`specs/${name}/spec.md`]: SPEC,
  [`specs/${name}/tasks.md`]: `# Tasks\n\n${tasks}\n`,
});
const CODE = {
  'src/shop/cart.py': 'def total(): pass\n\n\ndef clear(): pass\n',
  'src/shop/pay/card_reader.py': 'def swipe(): pass\n',
  'src/shop/pay/models.py': 'def coin(): pass\n',
  'src/shop/a/util.py': 'def first(): pass\n',
  'src/shop/b/util.py': 'def second(): pass\n',
  'config/shop.toml': 'tax = 1\n',
};

describe("a dossier's governance", () => {
  for (const [task, target, expected] of [
    ['- [x] T001 Round the sum in src/shop/cart.py.', 'total', 'task path'],
    ['- [ ] T001 Round the sum in `shop/cart.py:12`', 'total', 'task path'],
    ['- [x] T001 Round it in [the cart](./src/shop/cart.py)', 'total', 'task path'],
    ['- [x] T001 Round it in src\\shop\\cart.py', 'total', 'task path'],
    ['- [x] T001 Write total() in src/shop/cart.py', 'total', 'task'],
    ['- [x] T001 Write total() in src/shop/cart.py', 'clear', 'task path'],
    ['- [x] T001 Show the total in src/shop/cart.py', 'total', 'task path'],
    ['- [x] T001 Change cart.py\n  - [x] T002 Add `total`', 'total', 'task'],
    ['- [x] T001 Set the tax in config/shop.toml', 'config/shop.toml', 'task path'],
    ['- [x] T001 Create src/till/card\\_reader.py', 'swipe', 'task path'],
    ['- [x] T001 Create src/shop/models.py', 'coin', 'task path'],
    ['- [ ] T001 Create src/shop/models.py', 'coin', undefined],
    ['- [x] T001 Create src/till/models.py', 'coin', undefined],
    ['- [x] T001 Tidy util.py', 'first', undefined],
    ['- [x] T001 Write a basket, similar to `src/shop/cart.py`', 'total', undefined],
    ['- [x] T001 Write a basket ~~in src/shop/cart.py~~', 'total', undefined],
  ])
    it(`ties ${target} to ${JSON.stringify(task)} by ${expected ?? 'nothing'}`, async () => {
      const { rows } = await dossier(folderWith({ ...CODE, ...feature('001-a', task) }), target);
      assert.deepEqual(rows('governance', 'doc_id', 'link'), expected ? [`001-a ${expected}`] : []);
    });

  const project = () =>
    folderWith({
      ...CODE,
      ...feature('001-basket', '- [x] T001 Add clear() to src/shop/cart.py'),
      ...feature('002-sums', '- [x] T001 Plan\n- [x] T002 Add total() to src/shop/cart.py'),
      '.kiro/specs/cards/tasks.md': '- [x] 1. Read cards\n  - Create card_reader.py\n',
      'docs/stories/1.1.cart.md':
        '# Cart\n\n## Tasks\n\n- [x] Do it\n\n## Notes\n\nLeave `src/shop/a/util.py` alone.\n\n### File List\n\n- README.md\n- src/shop/cart.py (modified)\n',
    });

  it('lists each feature once, at its task, and first those that name the symbol', async () => {
    const { rows } = await dossier(project(), 'total');
    assert.deepEqual(rows('governance', 'doc_id', 'link', 'level', 'path', 'line'), [
      '002-sums task symbol specs/002-sums/tasks.md 4',
      '001-basket task path file specs/001-basket/tasks.md 3',
      '1.1.cart file list file docs/stories/1.1.cart.md 14',
    ]);
  });

  for (const [target, kind, names] of [
    ['002-sums', 'feature', ['total', 'clear']],
    ['specs/002-sums', 'feature', ['total', 'clear']],
    ['specs/002-sums/tasks.md', 'task list', ['total', 'clear']],
    ['specs/002-sums/tasks.md:4', 'task list', ['total', 'clear']],
    ['cards', 'task list', ['swipe']],
    ['docs/stories/1.1.cart.md', 'story', ['total', 'clear']],
  ])
    it(`takes ${target} as a target`, async () => {
      const result = await dossier(project(), target);
      assert.deepEqual([result.target.kind, result.names], [kind, names]);
    });
});
