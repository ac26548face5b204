import assert from 'node:assert/strict';
import { join } from 'node:path';
import {
  addRequirement,
  DRAFT,
  editAudit,
  edited,
  frontMatter,
  PRD,
  projectWithPrd,
  PUBLISHED,
  REDRAFT,
  score,
  withoutRequirement,
} from '../../support/prds';
import { folderWith } from '../../support/projects';

const TYPO = ['with the seller', 'with the sellers'];
const TOUCH = ['2026-04-01', '2026-04-02'];
const PHOTO = ['a receipt.', 'a photo.'];
const STUB = [
  '## Risks &',
  '### FR-03 [Deprecated in v1.1.0]\n\nNo longer required.\n\n## Risks &',
];

const release = (version, updates, ...edits) =>
  edited(PUBLISHED, ['1.0.0**', `${version}**\n- **Updates**: v${updates}`], ...edits);
const redraft = (version, updates, ...edits) =>
  edited(release(`${version}-draft`, updates, ...edits), ['Status: published', 'Status: draft']);
/** Takes the text of each version's entry. */
const changelog = (entries) => ({
  'docs/CHANGELOG.md': Object.entries(entries)
    .map(([version, text]) => `## [${version}]\n\n### Changed\n\n- ${text}\n`)
    .join('\n'),
});

/** The rules that keep the last of these versions from passing, before and after it is committed. */
async function faultsOf(versions, files = {}, ...flags) {
  const project = projectWithPrd(versions.at(-1), { history: versions.slice(0, -1), files });
  const faults = async () =>
    (await score(project, ...flags)).findings
      .filter(({ severity }) => severity !== 'minor')
      .map(({ rule }) => rule.replace('prd/', ''));
  const uncommitted = await faults();
  project.commit('Edit');
  if (flags.length === 0) assert.deepEqual(await faults(), uncommitted, 'after a commit');
  return uncommitted;
}

describe('a faulty version of a PRD does not become the baseline', () => {
  const LISTED = changelog({ '1.1.1': 'Out of Scope', '1.1.0': 'FR-03, FR-04' });

  for (const [rule, fault] of [
    ['deleted-id', [withoutRequirement('FR-03')]],
    ['renumbered-id', [[/(FR|AC)-03/g, '$1-04']]],
    ['reused-id', [withoutRequirement('FR-03'), addRequirement('FR-03')]],
  ])
    it(`${rule} outlasts another commit, a new draft and a new version`, async () => {
      const blocked = release('1.1.0', '1.0.0', ...fault);
      for (const next of [edited(blocked, TYPO), release('1.1.1', '1.1.0', ...fault, TYPO)])
        assert.ok((await faultsOf([PUBLISHED, blocked, next], LISTED)).includes(rule));
      assert.ok(
        (await faultsOf([PUBLISHED, blocked, redraft('1.1.2', '1.1.0', ...fault)])).includes(
          rule.replace('deleted-id', 'unqueued-deletion'),
        ),
      );
    });

  it('nor when --base names it', async () => {
    const blocked = release('1.1.0', '1.0.0', withoutRequirement('FR-03'));
    const files = { ...LISTED, ...editAudit() };
    assert.deepEqual(
      await faultsOf([PUBLISHED, blocked, edited(blocked, TOUCH)], files, '--base', 'HEAD'),
      ['deleted-id'],
    );
  });

  it('but the ids that it added are protected too', async () => {
    const blocked = release('1.1.0', '1.0.0', withoutRequirement('FR-03'), addRequirement('FR-04'));
    const next = release('1.2.0', '1.1.0', withoutRequirement('FR-03'), STUB);
    assert.deepEqual(await faultsOf([PUBLISHED, blocked, next], changelog({ '1.2.0': 'FR-03' })), [
      'deleted-id',
    ]);
  });

  it('an edit with no bump outlasts another commit', async () => {
    const released = release('1.1.0', '1.0.0', addRequirement('FR-04'));
    const changed = edited(released, ['5 minutes', '5 days']);
    assert.deepEqual(
      await faultsOf([PUBLISHED, released, changed, edited(changed, TOUCH)], LISTED),
      ['wrong-bump', 'missing-updates-header'],
    );
  });

  it('too small a bump outlasts the next patch', async () => {
    const versions = [
      PUBLISHED,
      release('1.0.1', '1.0.0', addRequirement('FR-04')),
      release('1.0.2', '1.0.1', addRequirement('FR-04'), TYPO),
    ];
    assert.deepEqual(await faultsOf(versions, changelog({ '1.0.2': 'Typo', '1.0.1': 'FR-04' })), [
      'wrong-bump',
    ]);
  });

  it('a change that the changelog lacks outlasts another commit and a new version', async () => {
    const unlisted = release('1.1.0', '1.0.0', addRequirement('FR-04'));
    assert.deepEqual(await faultsOf([PUBLISHED, unlisted, edited(unlisted, TOUCH)]), [
      'changelog-entry',
    ]);
    const next = release('1.1.1', '1.1.0', addRequirement('FR-04'), TYPO);
    assert.deepEqual(await faultsOf([PUBLISHED, unlisted, next], changelog({ '1.1.1': 'Typo' })), [
      'changelog-incomplete',
    ]);
    assert.deepEqual(await faultsOf([PUBLISHED, unlisted, next], LISTED), []);
    assert.deepEqual(await faultsOf([DRAFT, PUBLISHED, edited(PUBLISHED, TOUCH)]), [
      'changelog-entry',
    ]);
  });

  const GAP = addRequirement('FR-05', 'The locker shall beep.');
  for (const [rule, drafts, files] of [
    ['unjustified-edit', [edited(REDRAFT, PHOTO)], editAudit()],
    ['wrong-bump', [REDRAFT, redraft('1.0.2', '1.0.0')]],
    ['gap-after-removal', [edited(REDRAFT, addRequirement('FR-04'), GAP), edited(REDRAFT, GAP)]],
    ['changelog-in-draft', [edited(REDRAFT, PHOTO)], changelog({ '1.0.1': 'FR-03' })],
  ])
    it(`${rule} in a draft outlasts another commit`, async () => {
      const versions = [PUBLISHED, ...drafts, edited(drafts.at(-1), TOUCH)];
      assert.deepEqual(await faultsOf(versions, files), [rule]);
    });

  it('an unknown status does not pass a publication off as a draft', async () => {
    const withStatus = (status) => release('1.0.1', '1.0.0', PHOTO, ['published', status]);
    assert.deepEqual(await faultsOf([PUBLISHED, withStatus('Final')]), ['status-version-mismatch']);
    assert.deepEqual(await faultsOf([PUBLISHED, withStatus('In Review')]), []);
  });

  it('a reference that points elsewhere is an edit, and a new priority is more than a patch', async () => {
    const repointed = edited(REDRAFT, ['Limit FR-02', 'Limit FR-01']);
    assert.deepEqual(await faultsOf([PUBLISHED, repointed], editAudit()), ['unjustified-edit']);
    const demoted = release('1.0.1', '1.0.0', ['(P0', '(P2']);
    assert.deepEqual(await faultsOf([PUBLISHED, demoted], changelog({ '1.0.1': 'FR-01' })), [
      'wrong-bump',
    ]);
  });

  it('a version cannot be dropped to escape its checks', async () => {
    const text = edited(release('1.1.0', '1.0.0', PHOTO), ['1.1.0', 'latest']);
    assert.ok((await faultsOf([PUBLISHED, text])).includes('wrong-bump'));
  });
});

describe('a faulty version of a PRD can be mended', () => {
  const blocked = release('1.1.0', '1.0.0', withoutRequirement('FR-03'));
  const added = (version) => release(version, '1.0.0', addRequirement('FR-04'));

  for (const [how, ...versions] of [
    ['with a stub', blocked, edited(blocked, STUB)],
    ['with a greater number', added('1.0.1'), added('1.1.0')],
    ['with a smaller number', added('2.0.0'), added('1.1.0')],
    ['with its header', edited(added('1.1.0'), [/- \*\*Updates.*\n/, '']), added('1.1.0')],
    ['by a revert', edited(PUBLISHED, withoutRequirement('FR-03')), PUBLISHED],
    ['by numbering its draft', redraft('1.0.0', '1.0.0'), redraft('1.1.0', '1.0.0')],
  ])
    it(how, async () => {
      const isDraft = versions.at(-1).includes('-draft');
      const files = isDraft ? {} : changelog({ '1.1.0': 'FR-03, FR-04' });
      assert.deepEqual(await faultsOf([PUBLISHED, ...versions], files), []);
    });
});

describe('the Updates header', () => {
  const history = [PUBLISHED, release('1.0.1', '1.0.0', TYPO)];
  const withHeader = (header) =>
    edited(redraft('1.0.2', '1.0.1', TYPO), ['**Updates**: v1.0.1', header]);

  for (const value of ['v0.9.0', 'v1.0.0', 'v1.0.2', 'v7', 'the last one', ''])
    it(`is wrong as "${value}"`, async () => {
      assert.deepEqual(await faultsOf([...history, withHeader(`**Updates**: ${value}`)]), [
        'missing-updates-header',
      ]);
    });

  for (const header of ['**Updates**: 1.0.1', '**Updates**: v1.0', '**Obsoletes**: v1.0.0, v1.0.1'])
    it(`is right as "${header}"`, async () => {
      assert.deepEqual(await faultsOf([...history, withHeader(header)]), []);
    });
});

describe('a deletion that is queued in a bullet', () => {
  it('is no dangling reference', async () => {
    const queued = ['- **Reviewers**', '- pending_deletions: FR-03\n- **Reviewers**'];
    const text = edited(REDRAFT, withoutRequirement('FR-03'), queued);
    assert.deepEqual((await score(projectWithPrd(text, { history: [PUBLISHED] }))).findings, []);
  });
});

describe('an edit audit', () => {
  const AUDIT = 'docs/returns.edit-audit.json';
  const audit = editAudit({ locator: 'FR-03' });
  const released = release('1.0.1', '1.0.0', PHOTO);
  const next = redraft('1.0.2', '1.0.1', ['a receipt.', 'a bill.']);

  it("does not justify the next release's edits", async () => {
    for (const commits of [[{ [PRD]: released, ...audit }], [audit, released], [released, audit]])
      assert.deepEqual(await faultsOf([PUBLISHED, ...commits, next]), ['unjustified-edit']);
    assert.deepEqual(await faultsOf([PUBLISHED, audit, released, next], {}, '--base', 'HEAD'), [
      'unjustified-edit',
    ]);
  });

  it('is known by its prior version when it was never committed', async () => {
    const project = projectWithPrd(released, { history: [PUBLISHED] });
    const prior = (await score(project)).prior;
    project.commit('Publish');
    const text = JSON.stringify({ ...JSON.parse(audit[AUDIT]), prior_spec_path: prior });
    assert.equal((await score(project.write({ [PRD]: next, [AUDIT]: text }))).scores.D10, 0.8);
  });

  it('still justifies its own release, and takes new entries for the next', async () => {
    const history = [PUBLISHED, { [PRD]: released, ...audit }];
    assert.deepEqual(
      await faultsOf([...history, edited(released, TOUCH)], changelog({ '1.0.1': 'FR-03' })),
      [],
    );
    const both = editAudit({ locator: 'FR-03' }, { locator: 'FR-03', justification: 'By law.' });
    assert.deepEqual(await faultsOf([...history, next], both), []);
  });

  it('may be outside the repository', async () => {
    const outside = join(folderWith(audit).root, AUDIT);
    const versions = [PUBLISHED, edited(REDRAFT, PHOTO)];
    assert.deepEqual(await faultsOf(versions, {}, '--edit-audit', outside), []);
  });

  it('may be committed before the edit that it justifies', async () => {
    assert.deepEqual(await faultsOf([PUBLISHED, audit, edited(REDRAFT, PHOTO)]), []);
  });

  const migration = { kind: 'format-normalise', reason: 'h1-format-migration' };
  const REVIEWERS = 'Document Information.Reviewers';
  for (const [name, edit, entry, expected = ['unjustified-edit']] of [
    ['a format migration for new words', PHOTO, { locator: 'FR-03', ...migration }],
    ['a migration reason for new words', PHOTO, { locator: 'FR-03', reason: migration.reason }],
    ['a format migration for a new value', ['Support', 'No'], { locator: REVIEWERS, ...migration }],
    [
      'a format migration for a deletion',
      [withoutRequirement('FR-03')[0], ''],
      { locator: 'FR-03', ...migration },
    ],
    [
      'a format migration for punctuation in the body',
      ['closes, the', 'closes the'],
      { locator: 'FR-03', ...migration },
    ],
    ['a placeholder as a justification', PHOTO, { locator: 'FR-03', justification: 'TODO' }],
    ['a mark as a justification', PHOTO, { locator: 'FR-03', justification: '-' }],
    ['a range of sentences that do not exist', PHOTO, { locator: 'FR-03 sentences 1-99' }],
    [
      'a format migration of a field',
      ['**Reviewers**: Support lead', '**Reviewers: Support lead**'],
      { locator: REVIEWERS, ...migration, justification: null },
      [],
    ],
  ])
    it(`${expected.length > 0 ? 'does not take' : 'takes'} ${name}`, async () => {
      const text = edited(REDRAFT, edit, frontMatter('pending_deletions: [FR-03]'));
      assert.deepEqual(await faultsOf([PUBLISHED, text], editAudit(entry)), expected);
    });
});
