import assert from 'node:assert/strict';
import { applyEdits, edited, projectWithPrd, review, score } from '../../support/prds';
import { check, folderWith } from '../../support/projects';
import { SPEC_KIT } from './otherTemplates';

const prdWith = (body) => `# PRD: Returns\n\n## Problem\n\nQueues.\n\n## Requirements\n\n${body}\n`;
const list = (...ids) => ids.map((id) => `- **${id}**: The locker must do its part.`).join('\n');

async function found(rule, text) {
  const { findings } = await review(projectWithPrd(text));
  return findings.filter((finding) => finding.rule === rule);
}

describe('one fault in a PRD', () => {
  it('is one finding when a whole list repeats its ids', async () => {
    const ids = ['FR-01', 'FR-02', 'FR-03', 'FR-04'];
    const text = prdWith(list(...ids, ...ids, 'FR-05', 'FR-05'));
    assert.deepEqual(
      (await found('prd/duplicate-id', text)).map(({ message }) => message),
      ['FR-01 is defined twice. So are the 3 ids after it.', 'FR-05 is defined twice.'],
    );
  });

  it('is one finding, with one fix, however often an undefined id is mentioned', async () => {
    const text = prdWith(`${list('FR-01')}\n\nThe pilot needs FR-07. So does FR-07 in May.`);
    const [finding, ...others] = await found('prd/dangling-reference', text);
    assert.deepEqual([others, finding.related.length], [[], 1]);
    assert.equal(applyEdits(text, finding.fix.edits), text.replaceAll('FR-07', 'FR-01'));
  });
});

describe("a PRD's own numbering", () => {
  const idsRead = async (body) =>
    (await score(projectWithPrd(prdWith(body)))).requirements.map(({ id }) => id);

  it('goes on under a heading that does not name requirements', async () => {
    const body = `${list('UI-01')}\n\n## Night mode\n\n- **UI-02**: Dim keys\n- **UI-01**: As above`;
    assert.deepEqual(await idsRead(body), ['UI-01', 'UI-02']);
    assert.deepEqual(await found('prd/dangling-reference', prdWith(body)), []);
  });

  it('is read anywhere when its lines are obligations, except out of scope', async () => {
    const under = (title) => `${list('FR-01')}\n\n## ${title}\n\n${list('UI-01', 'UI-02')}`;
    assert.deepEqual(await idsRead(under('Night mode')), ['FR-01', 'UI-01', 'UI-02']);
    assert.deepEqual(await idsRead(under('Out of scope')), ['FR-01']);
  });
});

describe('a mandatory section under another heading', () => {
  for (const [heading, other] of [
    ['Success Criteria', 'Goals & Success Metrics'],
    ['User Scenarios & Testing', 'Lesson plan'],
  ])
    it(`does not block, as "${other}"`, async () => {
      const text = edited(SPEC_KIT, [`## ${heading}`, `## ${other}`]);
      const { verdict, findings } = await review(projectWithPrd(text));
      assert.notEqual(verdict, 'block');
      assert.equal(findings.length, 1);
    });
});

describe("BMAD's other documents", () => {
  it('are not taken for PRDs', async () => {
    const { checked } = await check(
      folderWith({
        'specwarden.json': '{}',
        'plan/architecture.md':
          '---\nstepsCompleted: [1]\n---\n# Architecture Decision Document\n\n## Executive Summary\n\nOne service.\n\n## Functional Requirements\n\n- Codes\n',
        'plan/epic-2.md':
          '# Epic 2: Doors\n\n## Story 2.1: Open\n\nIt opens.\n\n## Summary\n\n- FR1: Story 2.1\n',
      }),
    );
    assert.equal(checked.prd, 0);
  });
});
