import assert from 'node:assert/strict';
import { blocksOf } from '../../../src/core/markdown/blocks';
import { parseLabel } from '../../../src/core/markdown/labels';
import { afterMarks, headingText } from '../../../src/core/markdown/marks';
import { readable } from '../../../src/core/markdown/readable';
import { blocksUnder, sectionsOf } from '../../../src/core/markdown/sections';
import { SourceFile } from '../../../src/core/text/sourceFile';

const file = (text) => new SourceFile('a.md', text);
const textsUnder = (text, title) => blocksUnder(file(text), title).map((block) => block.text);

describe('a decorated heading', () => {
  for (const heading of [
    '## 📋 Open Risks',
    '## Open Risks ⚠️',
    '## 👩🏽‍💻 2. Open Risks',
    '## 3️⃣ Open Risks',
    '## :warning: Open Risks',
    '## 2.1 - Open Risks:',
    '## IV. Open Risks',
    '## Section 4: Open Risks',
    '## 4.Open Risks',
    '## Open Risks {#risks}',
    '## <a id="risks"></a>Open Risks',
    '## **Open\u00a0Risks**',
    '## Open Risks (for review)',
    '## Open Risks — second draft',
    '##\u00a0Open Risks',
    '##Open Risks',
    '# Open Risks',
    '<h2>Open Risks</h2>',
    '**Open Risks**',
    '⚠️ **2. Open Risks:**',
  ])
    it(`is found as ${heading}`, () => {
      const text = `# Title\n\n## Before\n\nOne.\n\n${heading}\n\nTwo.\n\n# After\n\nThree.`;
      assert.deepEqual(textsUnder(text, /^open risks$/i), ['Two.']);
    });

  it('keeps words that only look like decoration', () => {
    for (const title of ['A plan', 'FR-01: Codes', '3D printing', 'std::vec::Vec', '[Feature]'])
      assert.equal(headingText(title), title);
  });
});

describe('emphasis with underscores', () => {
  it('is read as with stars around an id or a bold phrase', () => {
    const text = '__AC-01.1__ (_FR-009_) _see FR-AUTH-2_ __T001__ __Story one__';
    assert.equal(readable(file(text)).text, text.replaceAll('_', '*'));
  });

  it('leaves the names of code alone', () => {
    const text = '__init__ and __all__, src/__tests__/a.ts, `_V1_`, MAX_R1_SIZE and _a remark_';
    assert.equal(readable(file(text)).text, text);
  });
});

describe('a bold line', () => {
  it('heads the lines below it in its own paragraph', () => {
    assert.deepEqual(textsUnder('# T\n\n**Status**\nAccepted\n**Context**\nCold.', /^status$/i), [
      'Accepted',
    ]);
  });

  it('is a section only where there are no headings', () => {
    const titles = (text) => sectionsOf(file(text)).map(({ title }) => title);
    assert.deepEqual(titles('# T\n\n**Goals**\n\n**Status: draft**\n\n**Mind this.**'), [
      'T',
      'Goals',
    ]);
    assert.deepEqual(titles('# T\n\n## Scope\n\n**Goals**'), ['T', 'Scope']);
  });
});

describe('a list mark', () => {
  for (const [mark, isTicked] of [
    ['- [ ]', false],
    ['- []', false],
    ['+ [~]', false],
    ['1. [-]', false],
    ['- ⬜', false],
    ['- [X]', true],
    ['-[x]', true],
    ['• [x ]', true],
    ['- \\[x\\]', true],
    ['- ✔️', true],
  ])
    it(`is a box as ${mark}`, () => {
      const source = file(`${mark} Ship it`);
      const [item] = blocksOf(source);
      assert.equal(item.checkbox.isTicked, isTicked);
      assert.equal(source.slice(afterMarks(item)), 'Ship it');
    });

  it('is no box when it is a link or a tag', () => {
    for (const text of ['- [x](x.md)', '- [P] Ship it'])
      assert.equal(blocksOf(file(text))[0].checkbox, undefined);
  });
});

describe('readable text', () => {
  it('has plain hyphens and spaces, and keeps the dash of a range', () => {
    assert.equal(
      readable(file('FR‑01\u202fand REQ–0.1.0–01–02, FR-01–FR-03')).text,
      'FR-01 and REQ-0.1.0-01-02, FR-01–FR-03',
    );
  });

  it('gives a label without its decoration', () => {
    const { key, value } = parseLabel('📌 __Status__： ✅ Done', { boldOnly: true });
    assert.deepEqual([key, value], ['Status', 'Done']);
  });

  it('has the same blocks with a suppression comment as without', () => {
    const lines = [
      '# T',
      '',
      '| a |',
      '| - |',
      '| 1 |',
      '| 2 |',
      '',
      '- one',
      '  - two',
      '',
      'End',
    ];
    const shape = (text) =>
      blocksOf(file(text)).map(({ kind, depth, text }) => [kind, depth, text.trim()]);
    const comment = '<!-- specwarden-disable-line a/b -- see spec.md -->';
    for (const index of lines.keys())
      for (const line of [
        `${comment}\n${lines[index]}`,
        ...(lines[index] ? [`${lines[index]} ${comment}`] : []),
        ...(/^[#E]/.test(lines[index]) ? [`${comment} ${lines[index]}`] : []),
      ])
        assert.deepEqual(shape(lines.with(index, line).join('\n')), shape(lines.join('\n')), line);
  });
});
