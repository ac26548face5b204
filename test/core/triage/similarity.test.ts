import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  levelOf,
  sharedWords,
  TitleIndex,
  titleReader,
} from '../../../src/core/engines/triage/similarity';
import { plan, review, table, titled } from '../../support/triage';

const wordsOf = titleReader();
function similarityOf(a, b) {
  return { shared: sharedWords(a, b, wordsOf).length, union: wordsOf(`${a} ${b}`).length };
}

const words = (amount) => Array.from({ length: amount }, (_, index) => `w${index}`).join(' ');
const YOUNG = 'Add eligibility check for young drivers';
const AGE_ERROR = 'Fix validation error on driver age field';

const VECTORS = [
  [AGE_ERROR, 'Driver age field validation fails', '4/7', 'RELATED'],
  ['Add eligibility check', 'Add eligibility validation check', '3/4', 'RELATED'],
  ['Fix driver age validation', 'Driver age field validation fails', '3/6', 'RELATED'],
  [YOUNG, AGE_ERROR, '0/11', 'DIFFERENT'],
  ['Eligibility check for young drivers', 'Young driver eligibility check', '3/5', 'RELATED'],
  [YOUNG, 'Add reason codes to eligibility API response', '2/9', 'DIFFERENT'],
  [YOUNG, 'Add eligibility checks for young drivers', '4/6', 'RELATED'],
  ['Export invoice PDF', 'Export customer invoice totals CSV', '2/6', 'DIFFERENT'],
  ['Export invoice PDF', 'Export invoice CSV totals', '2/5', 'RELATED'],
  ['Export monthly invoice PDF', 'Export monthly customer invoice PDF', '4/5', 'RELATED'],
  [
    'Export monthly customer invoice PDF',
    'Export monthly customer invoice PDF archive',
    '5/6',
    'NEAR',
  ],
  [words(19), words(20), '19/20', 'NEAR'],
  [words(20), words(21), '20/21', 'EXACT'],
  ['Multi-vehicle premium', 'multi vehicle premium', '3/3', 'EXACT'],
  ['Login is working', 'Login is not working', '2/2', 'EXACT'],
  ['Âge légal'.normalize('NFD'), 'âge LÉGAL', '2/2', 'EXACT'],
  ['The', 'the', '0/0', 'DIFFERENT'],
];

describe('title similarity', () => {
  for (const [a, b, ratio, level] of VECTORS)
    it(`is ${ratio}, ${level}, for "${a.slice(0, 40)}" and "${b.slice(0, 45)}"`, async () => {
      const similarity = similarityOf(a, b);
      assert.equal(`${similarity.shared}/${similarity.union}`, ratio);
      assert.equal(levelOf(similarity), level);
      const gates = { EXACT: 'fp', NEAR: 'fp', RELATED: 'pf', DIFFERENT: 'pp' };
      assert.equal((await review(plan({ rows: titled(a, b) }))).marks.slice(4), gates[level]);
    });

  it('finds through its index just what comparing every pair would', () => {
    const title = fc
      .subarray('the door lock open code app mail'.split(' '))
      .map((each) => each.join(' '));
    fc.assert(
      fc.property(fc.array(fc.record({ title })), (items) => {
        const index = new TitleIndex(wordsOf, items);
        for (const item of items)
          assert.deepEqual(
            new Set(index.similarTo(item).map(({ other }) => items.indexOf(other))),
            new Set(
              items.flatMap((other, at) =>
                other !== item && levelOf(similarityOf(item.title, other.title)) !== 'DIFFERENT'
                  ? at
                  : [],
              ),
            ),
          );
      }),
    );
  });
});

describe('G5 and G6', () => {
  const RELATED = titled('Export invoice PDF', 'Export invoice CSV totals');
  const NEAR = titled(
    'Export monthly customer invoice PDF',
    'Export monthly customer invoice PDF archive',
  );
  const EXACT = titled('Reset the keypad', 'Reset keypad');
  const usual = (...row) => table(['Issue', 'Similar To', 'Similarity', 'Recommendation'], [row]);
  const rulesFor = async (rows, duplicates) => (await review(plan({ rows, duplicates }))).rules;

  for (const [name, duplicates] of Object.entries({
    'either way round': usual('#1', '#2', '5%', 'Keep separate'),
    'with bare numbers': usual('2', '1', 'RELATED', 'Lier'),
    'among several in a cell': usual('#2', '#40, #1 (older)', '', 'Link'),
    'in French columns': table(
      ['Recommandation', 'Similaire à', 'Issue'],
      [['Aucune fusion', '#1', '#2']],
    ),
    'with one half in the header': table(
      ['Issue', 'Similarity to #1', 'Score', 'Assessment'],
      [['#2 — CSV', 'close', '~25%', 'No merge']],
    ),
    'in a bullet': '- #1 and #2: keep separate, since the formats differ',
  }))
    it(`accept a pair that is noted ${name}`, async () => {
      assert.deepEqual(await rulesFor(RELATED, duplicates), []);
    });

  for (const [name, duplicates] of Object.entries({
    'no recommendation': usual('#1', '#2', '40%', '—'),
    'other numbers': usual('#1', '#22', '2%', 'Link'),
    "another repository's issue": usual('#1', 'other/app#2', '', 'Link'),
    'only a denial': 'No duplicates among #1 and #2.',
  }))
    it(`do not accept a note with ${name}`, async () => {
      assert.deepEqual(await rulesFor(RELATED, duplicates), ['unflagged-related']);
    });

  it("warn, but pass, when the action falls short of the level's", async () => {
    assert.deepEqual(
      await rulesFor(EXACT, usual('#2', '#1', '', 'Label #2 `status/duplicate`')),
      [],
    );
    assert.deepEqual(await rulesFor(NEAR, usual('#2', '#1', '', 'Merge them')), []);
    assert.deepEqual(await rulesFor(EXACT, usual('#2', '#1', '', 'Merge them')), [
      'duplicate-action',
    ]);
    const weak = await review(
      plan({ rows: NEAR, duplicates: usual('#2', '#1', '', 'Do not merge') }),
    );
    assert.deepEqual([weak.rules, weak.verdict], [['duplicate-action'], 'approved']);
  });

  it("leave out a project's own prefixes and stop words", async () => {
    const sandbox = plan({
      rows: titled('[Epic doors] Fix le verrou', '[Epic doors] Fix le clavier'),
    });
    assert.match((await review(sandbox)).findings[0].message, /RELATED: epic, doors, fix, le/);
    const triage = { titlePrefixes: ['[epic doors]'], stopWords: ['Le'] };
    assert.deepEqual(
      (await review(sandbox.write({ 'specwarden.json': JSON.stringify({ triage }) }))).rules,
      [],
    );
  });

  it('list a bounded number of pairs for titles that are all alike', async () => {
    const rows = titled(...Array(40).fill('Reset keypad'));
    const { gates } = await review(plan({ rows, seated: [] }));
    assert.equal(gates.G5.findings.length, 1 + 2 + 3 + 4 + 35 * 5);
  });
});
