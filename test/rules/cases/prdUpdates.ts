import {
  addRequirement,
  editAudit,
  edited,
  frontMatter,
  PRD,
  PUBLISHED,
  REDRAFT,
  REPUBLISHED,
  section,
  withoutRequirement,
  withoutSection,
} from '../../support/prds';
import { withDefaults, write } from '../harness';
import { modelCase, project } from './prd';

const NEXT_ROUND = 'on the next round.';
const ROLLOUT = section('Rollout Plan', 'One city at a time.');
const NUMBERED = (number) => edited(PUBLISHED, ['## Out of', `## ${number}. Out of`]);

const changelog = (body) => ({
  'docs/CHANGELOG.md': `# Changelog\n\n## [1.1.0] - 2026-05-01\n\n${body}\n`,
});
const republished = {
  base: edited(REPUBLISHED, addRequirement('FR-04')),
  history: [PUBLISHED],
  files: changelog('### Added\n\n- FR-04'),
};
const redrafted = { base: REDRAFT, history: [PUBLISHED] };

/** The rules on versions, ids, changelogs and edits: D5 to D8, and D10. */
export const PRD_UPDATE_CASES = withDefaults(
  { project, file: PRD },
  {
    'prd/changelog-entry': [
      {
        ...republished,
        marks: '**Version: 1.1.0**',
        fails: [write({ 'docs/CHANGELOG.md': '## v1.0.0\n\n- Old' })],
      },
    ],
    'prd/changelog-category': [
      { ...republished, marks: 'FR-04', fails: [write(changelog('### Fixed\n\n- FR-04'))] },
      {
        ...republished,
        marks: '**Version: 1.1.0**',
        fails: [write(changelog('### New\n\n- FR-04'))],
      },
    ],
    'prd/changelog-incomplete': [
      {
        ...republished,
        marks: 'FR-03',
        fails: [['a receipt.', 'a photo.']],
        passes: [
          ['a receipt.', 'a photo.'],
          write(changelog('### Added\n\n- FR-4\n\n### Changed\n\n- FR-02..FR-04')),
        ],
      },
      { ...republished, marks: 'Out of Scope', fails: [['- Refunds', '- Labels.\n- Refunds']] },
    ],

    'prd/deleted-id': [
      { ...republished, marks: 'Functional Requirements', fails: [withoutRequirement('FR-03')] },
      {
        ...republished,
        marks: 'Open Questions',
        fails: [
          ['OQ-01**: Should a return code expire as a pickup code does?', 'OQ-02**: Who pays?'],
        ],
      },
      {
        ...republished,
        marks: 'Risks & Mitigations',
        fails: [[/\| R-01.*/, '| R-02 | Theft. | Cameras. |']],
      },
    ],
    'prd/unqueued-deletion': [
      {
        ...redrafted,
        marks: 'Functional Requirements',
        fails: [withoutRequirement('FR-01'), ['from FR-01', 'at hand']],
        passes: [withoutRequirement('FR-03'), frontMatter('pending_deletions: FR-3')],
      },
      {
        ...redrafted,
        marks: 'Functional Requirements',
        fails: [withoutRequirement('FR-03'), frontMatter('pending_deletions:\n  - R-09')],
      },
    ],
    'prd/queued-stub-missing': [
      {
        base: PUBLISHED,
        marks: 'Parcel returns — Specification',
        fails: [frontMatter('pending_deletions: [FR-04]')],
      },
    ],
    'prd/renumbered-id': [
      {
        ...redrafted,
        marks: 'FR-04',
        fails: [
          ['FR-03', 'FR-04'],
          ['AC-03', 'AC-04'],
        ],
        passes: [[/When the door closes.*/, 'The service shall print a slip.']],
      },
    ],
    'prd/reused-id': [
      {
        ...redrafted,
        marks: 'FR-03',
        fails: [withoutRequirement('FR-03'), addRequirement('FR-03')],
        passes: [['Confirm the drop-off', 'Send a receipt']],
      },
    ],
    'prd/gap-after-removal': [
      {
        base: edited(REDRAFT, addRequirement('FR-04', 'The locker shall beep.')),
        history: [
          PUBLISHED,
          edited(
            REDRAFT,
            addRequirement('FR-04'),
            addRequirement('FR-05', 'The locker shall beep.'),
          ),
        ],
        marks: 'FR-05',
        fails: [
          ['FR-04', 'FR-05'],
          ['AC-04', 'AC-05'],
        ],
      },
    ],
    'prd/stub-in-draft': [
      {
        marks: 'FR-04',
        fails: [['## Risks &', '### FR-04 [Removed in v0.1]\n\nGone.\n\n## Risks &']],
      },
    ],
    'prd/narrated-removal': [
      {
        marks: 'formerly FR-07',
        fails: [['a receipt.', 'a receipt (formerly FR-07).']],
        passes: [['a receipt.', 'a receipt (formerly a slip).']],
      },
    ],
    'prd/dangling-reference': [
      {
        marks: 'FR-09',
        fails: [['Limit FR-02', 'Limit FR-09']],
        passes: [['Limit FR-02', 'Limit FR-2, ADR-9, TS-9 and [FR-09](other.md)']],
      },
    ],

    'prd/status-version-mismatch': [
      {
        marks: '**Version: 0.0.1**',
        fails: [['-draft', '']],
        passes: [
          ['**Status: draft**', '**Status**: In Review'],
          ['0.0.1-draft', 'v0.1'],
        ],
      },
    ],
    'prd/missing-updates-header': [
      {
        ...redrafted,
        marks: '**Version: 1.0.1-draft**',
        fails: [[/- \*\*Updates.*\n/, '']],
        passes: [['Updates', 'Obsoletes']],
      },
      { ...redrafted, marks: '**Updates**: v0.9', fails: [['v1.0.0', 'v0.9']] },
    ],
    'prd/wrong-bump': [
      {
        base: edited(REPUBLISHED, ['1.1.0', '1.0.1']),
        history: [PUBLISHED],
        marks: '**Version: 1.0.1**',
        fails: [['shall send', 'shall not send']],
        passes: [['shall send', 'shall give']],
      },
      { ...republished, marks: '**Version: 1.0.1**', fails: [['1.1.0', '1.0.1']] },
      { ...republished, marks: '**Version: 2.0.0**', fails: [['1.1.0', '2.0.0']] },
      {
        ...redrafted,
        marks: '**Version: 1.0.0-draft**',
        fails: [['1.0.1', '1.0.0']],
        passes: [['1.0.1', '1.1.0'], addRequirement('FR-04')],
      },
      {
        base: REDRAFT,
        history: [PUBLISHED, REDRAFT],
        marks: '**Version: 1.0.2-draft**',
        fails: [['1.0.1', '1.0.2']],
      },
    ],
    'prd/stub-version': ['v1.0.0', 'v2.0'].map((version) => ({
      base: edited(REPUBLISHED, [
        withoutRequirement('FR-03')[0],
        '### FR-03 [Deprecated in v1.1]\n\nGone.\n\n',
      ]),
      history: [PUBLISHED],
      marks: `[Deprecated in ${version}]`,
      fails: [['in v1.1', `in ${version}`]],
    })),
    'prd/change-tracking': [
      {
        marks: 'Changes since v1',
        fails: [section('Changes since v1', '- Much.')],
        passes: [[NEXT_ROUND, `${NEXT_ROUND}\n\n\`\`\`\n## Changelog\n[Changed in v1]\n\`\`\``]],
      },
      {
        marks: '[Changed in v0.2]',
        fails: [['(P1, event-driven)', '(P1, event-driven) *[Changed in v0.2]*']],
      },
      {
        marks: '<!-- changed: fee -->',
        fails: [[NEXT_ROUND, `${NEXT_ROUND}\n\n<!-- changed: fee -->`]],
        passes: [[NEXT_ROUND, `${NEXT_ROUND} <!-- changed parcels are rare -->`]],
      },
    ],
    'prd/narrated-change': [
      {
        marks: 'changed in this revision',
        fails: [['a receipt.', 'a receipt (changed in this revision).']],
        passes: [['a receipt.', 'the fields changed in this revision, marked "Due (updated)".']],
      },
      {
        marks: '(updated)',
        fails: [['a receipt.', 'a receipt (updated).']],
        passes: [['a receipt.', 'a receipt (updated hourly).']],
      },
      {
        marks: 'Added in this revision',
        fails: [[NEXT_ROUND, `${NEXT_ROUND} Added in this revision.`]],
      },
    ],
    'prd/changelog-in-draft': [
      {
        base: REDRAFT,
        history: [PUBLISHED, { 'docs/CHANGELOG.md': '## 1.0.0\n' }],
        marks: '**Version: 1.0.1-draft**',
        fails: [write({ 'docs/CHANGELOG.md': '## 1.0.1\n## 1.0.0\n' })],
        passes: [write({ 'docs/CHANGELOG.md': '## Billing 3.0.0\n## 1.0.0\n' })],
      },
    ],

    'prd/section-removed': [
      {
        base: edited(REDRAFT, ROLLOUT),
        history: [edited(PUBLISHED, ROLLOUT)],
        marks: 'Parcel returns — Specification',
        fails: [withoutSection('Rollout Plan')],
        passes: [
          withoutSection('Rollout Plan'),
          [
            '## References',
            '## Appendix: Aliases & Deprecations\n\n- Rollout Plan: all cities are live.\n\n## References',
          ],
        ],
      },
    ],
    'prd/silent-renumbering': [
      {
        base: edited(REDRAFT, ['## Out of', '## 9. Out of']),
        history: [NUMBERED(9)],
        marks: '8. Out of Scope',
        fails: [['## 9.', '## 8.']],
      },
    ],

    'prd/missing-edit-audit': [
      {
        ...redrafted,
        marks: 'Parcel returns — Specification',
        fails: [
          write({
            '.spec-author/sessions/a/state.json':
              '{"mode_kind": "update", "output_path": "docs/returns.md"}',
          }),
        ],
      },
    ],
    'prd/unjustified-edit': [
      {
        ...redrafted,
        files: editAudit(),
        marks: 'When the door closes, the service shall send the recipient a photo.',
        fails: [['a receipt.', 'a photo.']],
        passes: [addRequirement('FR-04'), [NEXT_ROUND, `${NEXT_ROUND} It is free.`]],
      },
      {
        ...redrafted,
        files: editAudit(),
        marks: 'A recipient asks for a return code and leaves the parcel in any free locker.',
        fails: [[` The courier collects it ${NEXT_ROUND}`, '']],
      },
      { ...redrafted, files: editAudit(), marks: 'Out of Scope', fails: [[/- Refunds.*\n\n/, '']] },
    ],

    'prd/model-edit-reason': [
      {
        ...redrafted,
        files: editAudit(),
        ...modelCase('prd/model-edit-reason', 'a receipt.', 'a slip.'),
      },
    ],

    'prd/invalid-input': [
      {
        ...redrafted,
        files: editAudit(),
        file: 'docs/returns.edit-audit.json',
        marks: '"edits":"none"',
        fails: [['[]', '"none"']],
      },
    ],
  },
);
