import assert from 'node:assert/strict';
import { draftEditAudit } from '../../../src/core/engines/prd/authoring/editAudit';
import { renumber } from '../../../src/core/engines/prd/authoring/renumber';
import { newPrd } from '../../../src/core/engines/prd/authoring/skeleton';
import {
  addRequirement,
  applyEdits,
  DRAFT,
  editAudit,
  edited,
  frontMatter,
  PRD,
  projectWithPrd,
  PUBLISHED,
  REDRAFT,
  REPUBLISHED,
  requirement,
  review,
  score,
  withoutRequirement,
  withoutSection,
} from '../../support/prds';
import { cli } from '../../support/projects';

const subjectOf = async (...args) => (await review(projectWithPrd(...args))).context;
const renumbered = async (text, options) =>
  applyEdits(text, renumber(await subjectOf(text, options)));

async function fixed(rule, text, options) {
  const { findings } = await review(projectWithPrd(text, options));
  return applyEdits(text, findings.find((finding) => finding.rule === rule).fix.edits);
}

describe('New PRD', () => {
  it('has no structural findings, and does not pass while it is unwritten', async () => {
    const { template, findings, verdict, ids } = await score(projectWithPrd(newPrd('Returns', 0)));
    assert.deepEqual(
      [template, findings.map(({ rule }) => rule), verdict, ids.length],
      ['spec-author', ['prd/unwritten'], 'revise', 6],
    );
  });
});

describe('quick fixes', () => {
  it('add a section in its place, with the question for its TBD', async () => {
    const expected = edited(
      DRAFT,
      [/A recipient asks.*/, '[TBD — Solution Summary is not written yet, see OQ-02]'],
      ['code does?', 'code does?\n- **OQ-02**: What belongs under Solution Summary?'],
    );
    assert.equal(
      await fixed('prd/missing-section', edited(DRAFT, withoutSection('Solution Summary'))),
      expected,
    );
  });

  it('restore a deleted id as a stub among its neighbours', async () => {
    const text = await fixed('prd/deleted-id', edited(REPUBLISHED, withoutRequirement('FR-02')), {
      history: [PUBLISHED],
    });
    assert.ok(
      text.includes(
        '10 seconds.\n\n### FR-02 — Accept a parcel [Deprecated in v1.1.0]\n\nNo longer required.\n\n### FR-03',
      ),
      text,
    );
  });

  it('never name in a stub the version in which the item was live', async () => {
    const text = edited(PUBLISHED, withoutRequirement('FR-03'));
    assert.match(
      await fixed('prd/deleted-id', text, { history: [PUBLISHED] }),
      /FR-03 — Confirm the drop-off \[Deprecated in v1\.1\.0\]/,
    );
  });

  it('give an older stub its own marker back', async () => {
    const gone = edited(REPUBLISHED, withoutRequirement('FR-03'));
    const stub = '### FR-03 [Deprecated in v1.1, superseded by FR-02]';
    const history = [PUBLISHED, edited(gone, ['## Risks', `${stub}\n\nGone.\n\n## Risks`])];
    const text = await fixed('prd/deleted-id', edited(gone, ['1.1.0', '1.2.0']), { history });
    assert.ok(text.includes(stub), text);
  });

  it('do not point a reference to a deleted id at its neighbour', async () => {
    const text = edited(
      REDRAFT,
      withoutRequirement('FR-02'),
      frontMatter('pending_deletions: FR-02'),
    );
    const { findings } = await review(projectWithPrd(text, { history: [PUBLISHED] }));
    assert.deepEqual(
      findings.map(({ rule, fix }) => [rule, fix]),
      [['prd/dangling-reference', undefined]],
    );
  });

  for (const [rule, edit] of [
    ['prd/hard-wrap', ['queueing at', 'queueing\nat']],
    ['prd/change-tracking', ['a receipt.', 'a receipt. [Changed in v2]']],
    ['prd/change-tracking', ['## Out of', '## Changelog\n\n- Much.\n\n## Out of']],
    ['prd/narrated-change', ['a receipt.', 'a receipt (updated).']],
    ['prd/misnamed-section', ['Risks & Mitigations', 'Risks']],
    ['prd/criterion-id', ['**AC-03.1** — ', '']],
    ['prd/missing-priority', ['P1, ', '']],
  ]) {
    it(`for ${rule} undo ${JSON.stringify(edit[1] || edit[0])} and change nothing else`, async () => {
      assert.equal(await fixed(rule, edited(DRAFT, edit)), DRAFT);
    });
  }

  it('revert one sentence of a paragraph', async () => {
    const options = { history: [PUBLISHED], files: editAudit() };
    for (const edit of [
      ['next round', 'same day'],
      [/A recipient asks.*?locker\. /, ''],
      [/\| R-01.*/, '| R-01 | Doors fill. | Limit FR-02 to a third of the doors. |'],
    ]) {
      assert.equal(await fixed('prd/unjustified-edit', edited(REDRAFT, edit), options), REDRAFT);
    }
  });
});

describe('Renumber Requirements', () => {
  it('closes a gap, with criteria, references and anchors', async () => {
    const linked = (id) => [
      'Limit FR-02',
      `Limit [${id}](#${id.toLowerCase()}--confirm) and ${id.replace('FR', 'AC')}.1`,
    ];
    const gapped = edited(DRAFT, withoutRequirement('FR-02'));
    assert.equal(
      await renumbered(edited(gapped, linked('FR-03'))),
      edited(gapped, [/(FR|AC)-03/g, '$1-02'], linked('FR-02')),
    );
  });

  it('spares published ids, and never reuses one that was deleted', async () => {
    const inserted = (id) =>
      edited(REDRAFT, withoutRequirement('FR-03'), ['### FR-02', `${requirement(id)}### FR-02`]);
    assert.equal(await renumbered(inserted('FR-02'), { history: [PUBLISHED] }), inserted('FR-04'));
  });

  it('leaves a published PRD, and one that is in order, as they are', async () => {
    const gapped = edited(PUBLISHED, addRequirement('FR-09'));
    assert.deepEqual([await renumbered(gapped), await renumbered(DRAFT)], [gapped, DRAFT]);
  });

  it('refuses to point a reference at another item, or to guess what was published', async () => {
    await assert.rejects(
      renumbered(edited(DRAFT, withoutRequirement('FR-02'))),
      /refers to FR-02, which is gone/,
    );
    await assert.rejects(renumbered(REDRAFT), /published version was not found/);
  });
});

describe('Draft Edit Audit', () => {
  const text = edited(
    REDRAFT,
    ['next round', 'same day'],
    ['Accept a parcel', 'Take a parcel in'],
    withoutRequirement('FR-03'),
    addRequirement('FR-04'),
  );

  it('lists every edit, so that D10 is whole once each is justified', async () => {
    const project = projectWithPrd(text, { history: [PUBLISHED] });
    const { path, text: draft } = draftEditAudit((await review(project)).context);
    assert.deepEqual(
      JSON.parse(draft).edits.map(({ kind, locator }) => `${kind} ${locator}`),
      [
        'modify §Solution Summary ¶1 sentence 2',
        'modify FR-02 heading',
        'delete FR-03',
        'add FR-04 (new)',
      ],
    );
    assert.equal((await score(project.write({ [path]: draft }))).scores.D10, 0.2);
    assert.equal(
      (await score(project.write({ [path]: draft.replaceAll('""', '"Asked for."') }))).scores.D10,
      1,
    );
  });

  it('is also a command, which ends the block on a declared update', async () => {
    const project = projectWithPrd(text, { history: [PUBLISHED] });
    const run = (command) => cli(project, 'prd', command, PRD, '--base', 'HEAD');
    assert.match((await run('score')).stdout, /no edit audit.*specwarden prd draft-audit/s);
    const [, path] = /^Wrote (\S+)\. /.exec((await run('draft-audit')).stdout);
    project.write({ [path]: project.read(path).replaceAll('""', '"Asked for."') });
    assert.equal((await score(project, '--base', 'HEAD')).scores.D10, 1);
  });

  it('is not asked for while the PRD is as it was at the base', async () => {
    const project = projectWithPrd(DRAFT, { history: [DRAFT] });
    assert.equal((await score(project, '--base', 'HEAD')).verdict, 'pass');
  });

  it('keeps what the audit already says', async () => {
    const files = editAudit({ locator: 'FR-02 heading', ticket: 7 });
    const { edits } = JSON.parse(
      draftEditAudit(await subjectOf(text, { history: [PUBLISHED], files })).text,
    );
    assert.deepEqual([edits.length, edits[0].ticket], [4, 7]);
  });
});
