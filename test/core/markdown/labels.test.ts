import assert from 'node:assert/strict';
import { blocksOf } from '../../../src/core/markdown/blocks';
import { labelsIn, labelValue, labelValues } from '../../../src/core/markdown/labels';
import { wholeOf } from '../../../src/core/markdown/prose';
import { SourceFile } from '../../../src/core/text/sourceFile';

const blocks = (text) => blocksOf(new SourceFile('a.md', text));
const pairs = (text, options?) =>
  labelsIn(blocks(text), options).map(({ key, value }) => [key, value]);

describe('labels', () => {
  it('reads each line of running text without its markup, and no heading, code or comment', () => {
    const text =
      '# A: b\n\n**Lane:** Heavy\r\n_Due_ : 10:30\n\n- Owner: [Ann](x)\n\n```\nC: d\n```\n\n<!-- E: f -->';
    assert.deepEqual(pairs(text), [
      ['Lane', 'Heavy'],
      ['Due', '10:30'],
      ['Owner', 'Ann'],
    ]);
  });

  it('gives the span of the line', () => {
    const [{ start, end }] = labelsIn(blocks('Intro\nA: b\nEnd'));
    assert.deepEqual([start, end], [6, 10]);
  });

  for (const [options, text, byDefault, withOption] of [
    [{ boldOnly: true }, 'A: 1\n**B**: 2', ['A', 'B'], ['B']],
    [{ maxKeyLength: 3 }, 'Abc: 1\nAbcd: 2', ['Abc', 'Abcd'], ['Abc']],
    [{ strip: 'asterisks' }, '**A**: 1\n`B`: 2', ['A', 'B'], ['A', '`B`']],
    [{ tableRows: true }, '| K | V |\n|-|-|\n| A | 1 |', [], ['A']],
  ]) {
    it(`honours ${JSON.stringify(options)}`, () => {
      assert.deepEqual(
        pairs(text).map(([key]) => key),
        byDefault,
      );
      assert.deepEqual(
        pairs(text, options).map(([key]) => key),
        withOption,
      );
    });
  }

  it('finds the value of a known key as it is written, with its position', () => {
    const line = wholeOf({ text: 'Size: *S* | Size: L' });
    assert.deepEqual(labelValue(line, /size:/i, /\|/), { start: 6, end: 9, text: '*S*' });
    assert.equal(labelValue(line, /date:/i), undefined);
    assert.deepEqual(
      labelValues([line], /size:/gi).map(({ text }) => text),
      ['*S* | Size: L', 'L'],
    );
  });
});

describe('checkboxes', () => {
  it('belong only to list items that begin with a box', () => {
    const text = '- [ ] a\n- [x] b\n  1. [X] c\n- d [x]\n- [-] e\n\n[x] f';
    assert.deepEqual(
      blocks(text).map(({ checkbox }) => checkbox?.isTicked),
      [false, true, true, undefined, false, undefined],
    );
  });
});
