import assert from 'node:assert/strict';
import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { PITCH } from '../../rules/cases/prdContent';
import { applyEdits, edited, PRD, projectWithPrd, review } from '../../support/prds';
import { check, folderWith } from '../../support/projects';
import { KIRO, SPEC_KIT } from './otherTemplates';

const reviewOf = (text) => review(projectWithPrd(text));
const rulesIn = async (text) => (await reviewOf(text)).findings.map(({ rule }) => rule);
const withIntro = (text) => edited(PITCH, ['Recipients queue at a counter.', () => text]);

describe('an unfinished PRD', () => {
  const templates = {
    placeholders:
      '# PRD\n\n**Author:** [Your Name]\n\n## Goals\n\n- Goal 1\n- Goal 2\n\n## Requirements\n\n- As a [role], I want [thing].\n',
    headings: '# PRD\n\n## Problem\n\nQueues.\n\n## Goals\n\n## Users\n\n## Requirements\n',
  };
  for (const [kind, text] of Object.entries(templates))
    it(`gets one finding, and no pass, when it is mostly ${kind}`, async () => {
      const { verdict, findings } = await reviewOf(text);
      assert.deepEqual([verdict, ...findings.map(({ rule }) => rule)], ['revise', 'prd/unwritten']);
    });

  it('needs revising for a blank in a requirement, but not for one beside it', async () => {
    for (const blank of ['TBD', '[describe it here]']) {
      const inRequirement = edited(SPEC_KIT, ['issue a code', blank]);
      const inHeader = edited(SPEC_KIT, ['Draft', blank]);
      assert.equal((await reviewOf(inRequirement)).verdict, 'revise');
      const { verdict, weighted, findings } = await reviewOf(inHeader);
      assert.deepEqual([verdict, weighted, findings.length], ['pass', 1, 1]);
    }
  });

  it('is judged under a heading that only has the words of another section', async () => {
    for (const title of ['Document export', 'Security questions']) {
      const text = edited(PITCH, [
        '## Success',
        `### ${title}\n\n- Keep it for TBD days.\n\n## Success`,
      ]);
      assert.equal((await reviewOf(text)).verdict, 'revise');
    }
  });

  it('is judged by the bold lines that stand in for its headings', async () => {
    const text = edited(
      PITCH,
      [/^## (.*)/gm, '**$1**'],
      ['valid code.', 'valid code.\n\n### Scalability\n\n- Banks are added.'],
      [/$/, '- Metric 2\n\nGiven a code, then a door opens.\n'],
    );
    assert.deepEqual(await rulesIn(text), ['prd/template-text', 'prd/unmeasured-quality']);
  });

  it('is not marked by a checklist or advice that only names the marker', async () => {
    const mentions = [
      '- [x] No [NEEDS CLARIFICATION] is left',
      '- [ ] Settle the [NEEDS CLARIFICATION] markers',
      '- Mark each guess with [NEEDS CLARIFICATION]',
      '- Put [NEEDS CLARIFICATION: your question] after a guess',
      '- ~~Codes last [NEEDS CLARIFICATION: how long?]~~',
    ];
    assert.deepEqual(await rulesIn(`${SPEC_KIT}\n## Review\n\n${mentions.join('\n')}\n`), []);
    for (const open of ['with [NEEDS CLARIFICATION]', 'to all [NEEDS CLARIFICATION: which] items'])
      assert.deepEqual(await rulesIn(edited(SPEC_KIT, ['a code.', `a code ${open}.`])), [
        'prd/open-marker',
      ]);
  });
});

describe('a topic that a PRD leaves out', () => {
  it('is not asked for once a document that the PRD names covers it', async () => {
    const rules = ['It shuts.', 'It locks.', 'Codes are encrypted.', 'It rejects an invalid code.'];
    const text = edited(PITCH, ['valid code.', ['valid code.', ...rules].join('\n- ')]);
    const topicsWith = async (scope) => {
      const files = { 'docs/plan.md': scope };
      const { findings } = await review(projectWithPrd(`${text}\nSee plan.md.\n`, { files }));
      return findings
        .filter(({ rule }) => rule === 'prd/missing-topic')
        .map(({ message }) => message);
    };
    assert.deepEqual(await topicsWith('# Lockers\n'), [
      'The PRD does not say what is "out of scope".',
    ]);
    assert.deepEqual(await topicsWith('# Out of scope\n\n- Payments\n'), []);
  });

  it('is still asked for when that document only names it in passing', async () => {
    const rules = ['It shuts.', 'It locks.', 'Codes are encrypted.', 'It rejects an invalid code.'];
    const text = edited(
      PITCH,
      ['valid code.', ['valid code.', ...rules].join('\n- ')],
      [/## Success[^]*/, '## Out of scope\n\n- Payments\n\nSee plan.md.\n'],
    );
    const isAskedWith = async (plan) =>
      (await review(projectWithPrd(text, { files: { 'docs/plan.md': plan } }))).findings.some(
        ({ rule }) => rule === 'prd/missing-topic',
      );
    assert.equal(await isAskedWith('# Plan\n\nWe wish it every success.\n'), true);
    assert.equal(await isAskedWith('# Success metrics\n\n- 90% take a minute.\n'), false);
  });
});

describe('acceptance criteria', () => {
  it('are asked for once in a PRD with no template that has none', async () => {
    const text = edited(PITCH, ['valid code.', 'valid code.\n- It shuts.\n- It locks.']);
    assert.deepEqual(await rulesIn(text), ['prd/missing-criteria']);
    assert.deepEqual(await rulesIn(`${text}\nGiven a code, then a door opens.\n`), []);
  });

  it('may be in another document that the PRD names, if they are really there', async () => {
    const text = edited(PITCH, ['valid code.', 'valid code.\n- It shuts.\n- It locks.']);
    const files = { 'docs/doors.md': 'Given a code, then it opens.\n', 'docs/keys.md': 'Brass.\n' };
    const rulesWith = async (pointer) =>
      (await review(projectWithPrd(`${text}\n${pointer}\n`, { files }))).findings.map(
        ({ rule }) => rule,
      );
    for (const pointer of ['', 'See keys.md and gone.md.'])
      assert.deepEqual(await rulesWith(pointer), ['prd/missing-criteria']);
    for (const pointer of ['See doors.md.', 'See `docs/doors.md`.'])
      assert.deepEqual(await rulesWith(pointer), []);
  });

  it('are asked of a story whose title is only a bold line', async () => {
    const stories = [
      '**Story 1.1: Codes**\nAs a recipient, I want a code.',
      '**Acceptance Criteria**\n\n1. A code arrives.',
      '**Story 1.2: Doors**\n\nAs a recipient, I want a door.',
    ];
    const { findings } = await reviewOf(
      `# Returns Product Requirements Document (PRD)\n\n## Goals and Background Context\n\nQueues.\n\n## Requirements\n\n- FR1: It opens.\n\n## Epic 1: Returns\n\n${stories.join('\n\n')}\n`,
    );
    assert.deepEqual(
      findings.map(({ message }) => message),
      ['"Story 1.2: Doors" has no acceptance criteria.'],
    );
  });

  it('are not asked of a list of task boxes', async () => {
    const text = edited(PITCH, ['valid code.', 'valid code.\n- [ ] It shuts.\n- [ ] It locks.']);
    assert.deepEqual(await rulesIn(text), []);
  });

  it('may be numbered lines that are no list items', async () => {
    const text = edited(KIRO, ['1. WHEN a code is entered THEN the', '2.1. THE']);
    assert.ok(!(await rulesIn(text)).includes('prd/missing-criteria'));
  });
});

describe('a habit', () => {
  const withMetrics = (...lines) => `${PITCH}${lines.map((line) => `- ${line}\n`).join('')}`;
  const names = ['doors', 'codes', 'returns', 'calls'].map((noun) => `Number of ${noun}`);

  it('is one note that names the other lines', async () => {
    const [finding, ...others] = (await reviewOf(withMetrics(...names))).findings;
    assert.deepEqual(others, []);
    assert.match(finding.message, /"Number of doors".* 3 more like it, on lines 15, 16, 17\.$/);
    assert.equal(finding.related.length, 3);
  });

  it('is folded within each file of a split PRD', async () => {
    const list = names.map((name) => `- ${name}\n`).join('');
    const project = folderWith({
      'specwarden.json': '{}',
      'docs/prd/index.md': '# Returns PRD\n\n- [Requirements](a.md)\n- [Success Metrics](b.md)\n',
      'docs/prd/a.md': `# Requirements\n\n- FR1: It opens.\n\n## Success Metrics\n\n${list}`,
      'docs/prd/b.md': `# Success Metrics\n\n${list}`,
    });
    const { findings } = await check(project);
    assert.deepEqual(
      findings.map(({ file, line }) => `${file}:${line}`),
      ['docs/prd/a.md:7', 'docs/prd/b.md:3'],
    );
  });

  it('is not hidden by a suppression of its first line', async () => {
    const comment = '<!-- specwarden-disable-line prd/metric-without-target -- only watched -->';
    const project = projectWithPrd(withMetrics(`Number of jams ${comment}`, ...names));
    const { findings } = await check(project);
    assert.deepEqual(
      findings.map(({ rule, line }) => `${rule} ${line}`),
      ['prd/metric-without-target 15'],
    );
  });
});

describe('formatting fixes', () => {
  const WRAPPED = 'Recipients who work by day cannot reach the counter, and\nthey keep the parcel.';
  const template = {
    name: 'tidy',
    recognise: [{ title: 'PRD: *' }],
    formatHygiene: true,
    sections: [],
  };
  const files = {
    'specwarden.json': JSON.stringify({ prd: { templates: ['tidy.json'] } }),
    'tidy.json': JSON.stringify(template),
  };
  const tidyReviewOf = (text) => review(projectWithPrd(text, { files }));
  const fixed = (text, findings) =>
    applyEdits(
      text,
      findings.flatMap(({ fix }) => fix?.edits ?? []),
    );

  it('leave lines alone that the author broke on purpose', async () => {
    const paragraphs = [
      '**Leaving**\n3. As a recipient, I want a receipt for the parcel\n4. As a courier, I want a list',
      'Product owner: the stations team of the city\nTechnical owner: the mobile team of the city',
      'Each sentence here has a line of its own.\nThat is no wrap.',
      'Codes arrive by text message or by letter\n✅ done in the pilot',
    ];
    assert.deepEqual((await tidyReviewOf(withIntro(paragraphs.join('\n\n')))).findings, []);
  });

  it('are not asked of a PRD that has no template', async () => {
    assert.deepEqual(await rulesIn(withIntro(`**Today**\n\n${WRAPPED}`)), []);
  });

  it('unwrap a whole PRD from one finding, which does not change its verdict', async () => {
    const text = withIntro(Array(30).fill(WRAPPED).join('\n\n'));
    const { findings, verdict } = await tidyReviewOf(text);
    assert.deepEqual([verdict, findings.length], ['pass', 1]);
    assert.equal(fixed(text, findings), text.replaceAll('and\nthey', 'and they'));
  });

  it('leave the rendered text, and each line that stands alone, as they were', async () => {
    const renderer = markdownIt({ html: true });
    const rendered = (text) =>
      renderer
        .render(text)
        .replace(/<\/?(?:a|strong)\b[^>]*>/g, '')
        .replace(/<(\/?)h\d>/g, '<$1p>')
        .replace(/\s+/g, ' ');
    const standalone = [
      '7. the seventh step of the return, and',
      'Owner: the stations team of the',
    ];
    const line = fc.constantFrom(
      ...WRAPPED.split('\n'),
      ...standalone,
      'and the rest is in the section Success Metrics, or see the',
      'a line that ends with a hard break of two spaces  ',
      'a line that ends with a hard break by backslash\\',
      'a `code span that runs over the end of a line and',
      'ends here` and *stress that runs over as well and',
      'ends here*, see Problem, or [see Problem](#problem) and',
      '   an indented line that goes on in small letters and',
      '>a quotation with no space after its mark, and the',
      '- an item that is long enough to be wrapped, and',
      '**A bold line**',
      '| a | b |',
      '<br>',
      '',
    );
    const project = projectWithPrd(PITCH, { files });
    let fixedCount = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 8 }), async (lines) => {
        const text = withIntro(lines.join('\n'));
        const { findings } = await review(project.write({ [PRD]: text }));
        const after = fixed(text, findings);
        if (after !== text) fixedCount++;
        assert.equal(rendered(after), rendered(text));
        for (const start of standalone)
          assert.equal(after.split(`\n${start}`).length, text.split(`\n${start}`).length);
      }),
      { seed: 14, numRuns: 80 },
    );
    assert.ok(fixedCount > 20, `only ${fixedCount} texts were fixed`);
  });
});
