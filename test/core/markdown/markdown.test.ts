import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { blocksOf } from '../../../src/core/markdown/blocks';
import { frontMatterOf } from '../../../src/core/markdown/frontMatter';
import { plainText } from '../../../src/core/markdown/plainText';
import { sectionsOf } from '../../../src/core/markdown/sections';
import { SourceFile } from '../../../src/core/text/sourceFile';

const file = (text) => new SourceFile('a.md', text);
const fieldsOf = (text) =>
  Object.fromEntries(
    [...frontMatterOf(file(text)).fields].map(([key, { values }]) => [key, values]),
  );

describe('front matter', () => {
  it('reads scalars and lists, and keeps numbers as they were written', () => {
    const text =
      '\uFEFF---\r\nID: "A-1" # note\r\nsemver: 1.10\r\ninline: [a, b]\r\nblock:\r\n  - c\r\nnothing: null\r\n---\r\n';
    assert.deepEqual(fieldsOf(text), {
      id: ['A-1'],
      semver: ['1.10'],
      inline: ['a', 'b'],
      block: ['c'],
      nothing: [],
    });
  });

  for (const [fault, text, line] of [
    ['a stray colon', '---\nid: A-1\ntitle: a: b\n---\n', 2],
    ['a repeated key', '---\nid: A-0\nid: A-1\n---\n', 2],
    ['no closing line', '---\nid: A-1\n\n# Title', 0],
  ]) {
    it(`says where ${fault} is, and still gives the id`, () => {
      assert.equal(frontMatterOf(file(text)).problem?.location.range.start.line, line);
      assert.deepEqual(fieldsOf(text).id, ['A-1']);
    });
  }

  it('is not what a leading horizontal rule opens', () => {
    assert.deepEqual(frontMatterOf(file('---\n\n# Title')), { fields: new Map(), end: 0 });
  });

  it('agrees with a YAML parser on whether it is valid', () => {
    const line = fc.constantFrom(
      'a: b',
      'b: http://c',
      'c: d: e',
      'd:',
      '  - e',
      '- f',
      '    - g',
      'e: h, (i)',
      'f: j:',
      '',
    );
    fc.assert(
      fc.property(fc.array(line, { minLength: 1, maxLength: 5 }), (lines) => {
        const yaml = `${lines.join('\n')}\n`;
        const { problem } = frontMatterOf(file(`---\n${yaml}---\n`));
        if (problem) assert.throws(() => parse(yaml));
        else assert.doesNotThrow(() => parse(yaml));
      }),
    );
  });
});

describe('blocks', () => {
  const TEXT =
    '---\na: b\n---\n# Title #\n\n> quoted\n> twice\n\n- one\n  1. two\n\n| a |\n|---|\n| b |\n\n```\n# code\n```\nSetext\n---\n';

  it('have the span of their own text', () => {
    assert.deepEqual(
      blocksOf(file(TEXT)).map(({ kind, depth, text }) => [kind, depth, text]),
      [
        ['heading', 1, 'Title'],
        ['paragraph', 0, 'quoted\n> twice'],
        ['item', 1, 'one'],
        ['item', 2, 'two'],
        ['header', 0, '| a |'],
        ['row', 0, '| b |'],
        ['code', 0, '# code\n'],
        ['heading', 2, 'Setext'],
      ],
    );
  });

  it('lie inside any text', () => {
    const piece = fc.constantFrom(
      ...TEXT.split(/(?<=\n)/),
      '\t',
      '\r',
      '<!--',
      '-->',
      '-',
      '>',
      '#',
      '\0',
      '🙂',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const source = file(pieces.join(''));
        for (const { start, end } of blocksOf(source))
          assert.ok(start >= 0 && start <= end && end <= source.text.length);
      }),
    );
  });

  it('belong to every section that is open', () => {
    const sections = sectionsOf(file('## 1. **A**:\na\n### B <!-- x -->\nb\n## C\n'));
    assert.deepEqual(
      sections.map(({ title, blocks }) => [title, blocks.length]),
      [
        ['A', 3],
        ['B', 1],
        ['C', 0],
      ],
    );
  });
});

describe('plain text', () => {
  it('drops markup, and keeps what only looks like it', () => {
    assert.equal(
      plainText('**A** _b_ [c](d) `e_*f*` *(g)* snake_case 2 * 3'),
      'A b c e_*f* (g) snake_case 2 * 3',
    );
  });
});

describe('a no-break space after a marker', () => {
  it('is read as a plain one', () => {
    const text = '#_Title\n\n-_One\n  1._Two\n';
    const [typed, plain] = ['\u00a0', ' '].map((space) =>
      blocksOf(file(text.replaceAll('_', space))),
    );
    assert.deepEqual(
      typed.map(({ kind }) => kind),
      ['heading', 'item', 'item'],
    );
    assert.deepEqual(typed, plain);
  });
});
