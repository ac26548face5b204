import { KIRO, OPENSPEC, SPEC_KIT } from '../../core/prd/otherTemplates';
import { storeModelFinding } from '../../support/modelReviews';
import {
  addRequirement,
  DRAFT,
  edited,
  frontMatter,
  PRD,
  projectWithPrd,
  section,
  withoutSection,
} from '../../support/prds';
import { withDefaults, write } from '../harness';

const SHALL_OPEN = 'the locker shall open its smallest free door';
const NEXT_ROUND = 'on the next round.';
const PAIN = 'during office hours.';
const SOURCE = 'https://example.com/lockers/pilot-survey';
const RESULT = 'then one door opens';

const EXPERIENCE = `### Personas (expanded)

| Persona | Context |
| --- | --- |
| Recipient | Uses the locker's screen after work |

### Jobs To Be Done

- **Recipient** — When I am at the locker, I want to see one prompt, so I can leave quickly.

### User journey

| Step | Actor | System response |
| --- | --- | --- |
| 1 | Recipient | Opens a door |

### Roles & permissions

Access is deny by default.

| Role | Can | Cannot |
| --- | --- | --- |
| Courier | Empty doors | Issue codes |`;

const afterSecond = (...ids) => [
  /\*\*FR-002.*/,
  ['$&', ...ids.map((id) => `- **${id}**: System MUST beep.`)].join('\n'),
];

export const WITH_EXPERIENCE = edited(
  DRAFT,
  section('User Experience: Personas, Journeys & Roles', EXPERIENCE),
  [
    `${RESULT}.`,
    `${RESULT} and the screen shows it.\n- **AC-02.2** — Given a courier, when they enter a return code, then it is refused.`,
  ],
);

const ROLLOUT = section('Rollout Plan', 'One city at a time.');
const NFR = (row) =>
  section(
    'Non-Functional Requirements',
    `| ID | Requirement |\n| --- | --- |\n| NFR-01 | ${row} |`,
  );

/** A model's finding holds until the lines that it quotes change. */
export function modelCase(id, quote, rewording) {
  const judge = (sandbox) => storeModelFinding(sandbox, PRD, id, quote);
  return { marks: quote, fails: [judge], passes: [judge, [quote, rewording]] };
}

/** A case's `base` text, after its `history` of commits, beside its other `files`. */
export function project({ base = DRAFT, history, files }) {
  return projectWithPrd(base, { history, files });
}

export const PRD_CASES = withDefaults(
  { project, file: PRD },
  {
    'prd/missing-section': [
      {
        marks: 'Parcel returns — Specification',
        fails: [withoutSection('Solution Summary')],
        passes: [['## Solution Summary', '## solution  summary <!-- note -->']],
      },
      { marks: 'Parcel returns — Specification', fails: [withoutSection('Open Questions')] },
      { base: SPEC_KIT, marks: 'Feature Specification: Returns', fails: [[/## Success[^]*/, '']] },
    ],
    'prd/empty-section': [
      {
        marks: 'Solution Summary',
        fails: [[/A recipient asks.*/, '<!-- later -->\n\n---']],
        passes: [[/- Refunds.*/, '']],
      },
    ],
    'prd/tbd-without-question': [
      {
        marks: '[TBD — fee, OQ-07]',
        fails: [[NEXT_ROUND, `${NEXT_ROUND} [TBD — fee, OQ-07]`]],
        passes: [[NEXT_ROUND, `${NEXT_ROUND} [TBD — when codes expire] \`TBD\``]],
      },
      {
        marks: 'TBD',
        fails: [
          [NEXT_ROUND, `${NEXT_ROUND} Fee: TBD.`],
          [/- \*\*OQ-01.*/, '(none)'],
        ],
      },
      {
        marks: '[TBD]',
        fails: [
          [NEXT_ROUND, `${NEXT_ROUND} Fee: [TBD]`],
          [/- \*\*OQ-01.*/, '| ID | Question | Owner |\n| - | - | - |\n| OQ-1 | Why? | PM |'],
        ],
      },
    ],
    'prd/tbd-out-of-scope': [{ marks: '[TBD]', fails: [['- Refunds', '- [TBD]\n- Refunds']] }],
    'prd/open-marker': [
      {
        base: SPEC_KIT,
        marks: '[NEEDS CLARIFICATION',
        fails: [['a code.', 'a code [NEEDS CLARIFICATION: length].']],
      },
    ],

    'prd/barred-section': [
      {
        marks: 'Data Model',
        fails: [section('Data Model', 'One record.')],
        passes: [
          section('Data Model', 'One record.'),
          frontMatter('spec_kind: technical'),
          [NEXT_ROUND, `${NEXT_ROUND} Returns are stored.`],
        ],
      },
    ],
    'prd/unneeded-section': [
      {
        marks: 'Regulatory & Privacy',
        fails: [
          section('Regulatory & Privacy', 'None.'),
          [NEXT_ROUND, `${NEXT_ROUND} It needs no personal data.`],
        ],
        passes: [
          section('Regulatory & Privacy', 'We ask first.'),
          [NEXT_ROUND, `${NEXT_ROUND} GDPR applies.`],
        ],
      },
      { marks: 'Rollout Plan', fails: [ROLLOUT, frontMatter('axes: []')] },
    ],
    'prd/gated-section-missing': [
      {
        marks: 'HIPAA',
        fails: [[NEXT_ROUND, `${NEXT_ROUND} HIPAA applies.`]],
        passes: [
          [
            NEXT_ROUND,
            `${NEXT_ROUND} It is not subject to HIPAA, and needs no new datastore or new service.`,
          ],
        ],
      },
      {
        marks: 'axes: [rollout-risk]',
        fails: [ROLLOUT, frontMatter('axes: [rollout-risk]')],
        passes: [frontMatter('axes: [public-api-surface]')],
      },
    ],
    'prd/omission-without-rationale': [
      {
        marks: 'Parcel returns — Specification',
        files: {
          'docs/returns.section-decisions.json':
            '[{"section": "Rollout Plan", "status": "gated-omitted", "rationale": "One city."}]',
        },
        fails: [
          write({
            'docs/returns.section-decisions.json':
              '[{"section": "Rollout Plan", "status": "gated-omitted"}]',
          }),
        ],
      },
    ],

    'prd/misnamed-section': [
      {
        base: KIRO,
        marks: 'Overview',
        fails: [['Introduction', 'Overview']],
        passes: [['Introduction', 'Introduction and scope']],
      },
      { marks: 'Goals and Success Metrics', fails: [['Goals &', 'Goals and']] },
      {
        marks: 'Non-goals',
        fails: [['Out of Scope', 'Non-goals']],
        passes: [['Out of Scope', 'Non-goals'], frontMatter('overrides: [Non-goals]')],
      },
    ],
    'prd/unknown-section': [
      {
        marks: 'Clinical Notes',
        fails: [section('Clinical Notes', 'A.')],
        passes: [
          ['Users & Personas', 'Shoppers'],
          frontMatter('overrides: ["Users & Personas -> Shoppers"]'),
        ],
      },
    ],

    'prd/unwritten': [
      {
        marks: 'Functional Requirements',
        fails: [[/### FR-01[^]*(?=## Risks)/, 'Returns, in short.\n\n']],
      },
    ],
    'prd/vague-goal': [
      { marks: 'Returns that are abandoned', fails: [['| 10% |', '| Lower |']] },
      { marks: 'Returns that are abandoned', fails: [['| 31% |', '|  |']] },
      {
        marks: 'Fewer abandoned returns.',
        fails: [[/\| Metric[^]*launch \|/, '- Fewer abandoned returns.']],
        passes: [
          [
            /\| Metric[^]*launch \|/,
            '- Cut abandoned returns from 31% to 10%\n  within a quarter.',
          ],
        ],
      },
    ],
    'prd/untraced-nfr': [
      {
        marks: 'NFR-01',
        fails: [NFR('Doors open in 2 s.')],
        passes: [NFR('Doors of FR-02 open in 2 s.')],
      },
    ],
    'prd/numbering-gap': [
      { marks: 'FR-05', fails: [addRequirement('FR-05')], passes: [addRequirement('FR-04')] },
      {
        base: SPEC_KIT,
        marks: 'FR-005',
        fails: [afterSecond('FR-003', 'FR-005')],
        passes: [afterSecond('FR-003', 'FR-005'), [/$/, '\nFR-004 moved to the courier app.\n']],
      },
      {
        base: SPEC_KIT,
        marks: 'FR-006',
        fails: [afterSecond('FR-003', 'FR-004', 'FR-006')],
        passes: [afterSecond('FR-010', 'FR-011', 'FR-021')],
      },
    ],

    'prd/missing-shall': [
      {
        marks: 'Open a door.',
        fails: [[/When a valid.*/, 'Open a door.']],
        passes: [[/When a valid/, '**Priority**: P0\n\nWhen a valid']],
      },
      { base: OPENSPEC, marks: 'shall', fails: [['SHALL', 'shall']] },
      {
        base: SPEC_KIT,
        marks: 'System issues a code.',
        fails: [['MUST issue', 'issues']],
        passes: [['issue a code.', 'issue a code.\n- **FR-001.1**: Six digits.']],
      },
      {
        base: KIRO,
        marks: 'A door opens',
        fails: [[/WHEN a code.*/, 'A door opens']],
        passes: [['locker SHALL', 'locker MAY']],
      },
    ],
    'prd/several-shalls': [
      {
        marks: 'shall',
        fails: [[SHALL_OPEN, `${SHALL_OPEN} and shall beep`]],
        passes: [[SHALL_OPEN, `${SHALL_OPEN} and show \`shall\``]],
      },
    ],
    'prd/shall-subject': [
      {
        marks: 'they',
        fails: [['a valid return code is entered, the locker', 'users enter a code, they']],
        passes: [['a valid return code is entered, the locker', 'codes are entered, they']],
      },
      { marks: 'the recipient', fails: [['the locker shall', 'the recipient shall']] },
      {
        marks: 'the user',
        fails: [['the locker shall', 'the user shall']],
        passes: [
          [
            'When a valid return code is entered, the locker',
            'While online, when a code is entered, the user gateway, once idle,',
          ],
        ],
      },
      { marks: 'shall', fails: [['the locker shall', 'shall']] },
    ],
    'prd/wish-trigger': [
      {
        marks: 'wants',
        fails: [['requests a return, the', 'wants a return, the']],
        passes: [['a valid return code is entered', 'a door needs to be freed']],
      },
    ],
    'prd/passive-response': [
      {
        marks: 'shall be opened',
        fails: [[SHALL_OPEN, 'a door shall be opened']],
        passes: [[SHALL_OPEN, 'the locker shall be red']],
      },
    ],
    'prd/long-requirement': [
      {
        marks: 'It waits.',
        fails: [[`${SHALL_OPEN}.`, `${SHALL_OPEN}. It beeps. It waits.`]],
        passes: [[`${SHALL_OPEN}.`, `${SHALL_OPEN}, e.g. A1. It waits 1.5 s.`]],
      },
    ],

    'prd/missing-priority': [
      { marks: 'FR-03', fails: [['(P1, event', '(event']] },
      {
        marks: 'FR-03',
        fails: [
          [/### FR-03.*\n\n/, '**FR-03** — '],
          [/(receipt\.)\n\n#### .*\n/, '$1\n'],
        ],
        passes: [
          [/### FR-03.*\n\n/, '**FR-03** *(event-driven, P1)* — '],
          [/(receipt\.)\n\n#### .*\n/, '$1\n'],
        ],
      },
      { base: SPEC_KIT, marks: 'User Story 1 - Return a parcel', fails: [[' (Priority: P1)', '']] },
    ],
    'prd/missing-criteria': [
      { marks: 'FR-03', fails: [[/- \*\*AC-03.*/, '']] },
      { base: KIRO, marks: 'Requirement 2', fails: [[/1\. WHEN a code.*/, '']] },
    ],
    'prd/criterion-id': [
      {
        marks: 'Given an open door, when it closes, then a receipt arrives within 60 seconds.',
        fails: [['**AC-03.1** — ', '']],
        passes: [['**AC-03.1** —', '**AC-3.1**:']],
      },
      { marks: 'AC-09.1', fails: [['AC-03.1', 'AC-09.1']] },
    ],
    'prd/criteria-not-nested': [
      {
        marks: 'AC-01',
        fails: [
          section(
            'Acceptance Criteria',
            '| ID | For | Given |\n|-|-|-|\n| AC-01 | FR-01 | Given a, when b, then 3 |',
          ),
        ],
      },
    ],
    'prd/untestable-criterion': [
      {
        marks: 'quickly',
        fails: [[RESULT, 'then a door opens quickly']],
        passes: [[RESULT, 'then a door opens quickly, in 2 s']],
      },
      { marks: 'It works.', fails: [[/Given a code from.*/, 'It works.']] },
    ],

    'prd/scratch-footnote': [
      {
        marks: 'notes/pilot.md',
        fails: [[SOURCE, 'notes/pilot.md']],
        passes: [['Pilot survey', 'notes/A/B survey']],
        files: { '.gitignore': 'notes/\n' },
      },
      {
        marks: 'caf%C3%A9/a.md',
        fails: [[/Pilot survey.*/, '[Pilot](caf%C3%A9/a.md)']],
        files: { '.gitignore': 'café/\n' },
      },
      {
        marks: '../.spec-author/a.md',
        fails: [[/Pilot survey.*/, '[Pilot](../.spec-author/a.md)']],
      },
      {
        marks: 'pilot.log',
        fails: [[/Pilot survey.*/, 'Pilot\n    pilot.log']],
        files: { 'docs/.gitignore': '*.log\n' },
      },
      { marks: 'file:///tmp/a', fails: [[/Pilot survey.*/, 'file:///tmp/a']] },
    ],
    'prd/footnote-without-url': [
      {
        marks: '[^pilot]',
        fails: [[SOURCE, 'docs/pilot.md']],
        passes: [[SOURCE, '\n    sharepoint://pilot']],
      },
    ],
    'prd/second-hand-source': [
      {
        marks: 'https://a.medium.com/b',
        fails: [[SOURCE, 'https://a.medium.com/b']],
        passes: [[SOURCE, 'https://notmedium.com/b']],
      },
    ],
    'prd/numbered-citations': [
      { marks: '[^S1]', fails: [[/\^pilot/g, '^S1']] },
      {
        marks: 'Appendix: Citations',
        fails: [section('Appendix: Citations', '| Id |\n|-|\n| S1 |')],
      },
    ],
    'prd/unsourced-claim': [
      {
        marks: '31%',
        fails: [['want.[^pilot]', 'want.']],
        passes: [['want.[^pilot]', 'want (pilot survey, March).']],
      },
    ],

    'prd/hard-wrap': [
      {
        marks: 'queueing',
        fails: [
          ['queueing at', 'queueing\nat'],
          ['keep things', 'keep \n  things'],
        ],
        passes: [
          ['Refunds, which', 'Refunds,\n  which'],
          [NEXT_ROUND, `${NEXT_ROUND}\n\n> A\n> quote\n\n**One**: a\n**Two**: b`],
        ],
      },
    ],
    'prd/bold-heading': [
      {
        marks: '**Couriers**',
        fails: [[NEXT_ROUND, `${NEXT_ROUND}\n\n**Couriers**\n\nThey come daily.`]],
        passes: [[NEXT_ROUND, `${NEXT_ROUND}\n\n**Couriers come daily.**`]],
      },
    ],
    'prd/unlinked-reference': [
      {
        marks: 'Risks & Mitigations',
        fails: [[NEXT_ROUND, `${NEXT_ROUND} See Risks & Mitigations.`]],
        passes: [[NEXT_ROUND, `${NEXT_ROUND} See [Out of Scope](#out-of-scope).`]],
      },
    ],
    'prd/section-isolation': [
      {
        marks: 'We will add',
        fails: [[PAIN, `${PAIN} We will add lockers.`]],
        passes: [[NEXT_ROUND, `${NEXT_ROUND} We will add it for parcels that the user owns.`]],
      },
      { marks: 'team owns', fails: [[NEXT_ROUND, `${NEXT_ROUND} The depot team owns this.`]] },
      { marks: 'FR-02', fails: [[NEXT_ROUND, `${NEXT_ROUND} FR-02 covers it.`]] },
      {
        marks: 'behind a feature flag',
        fails: [[NEXT_ROUND, `${NEXT_ROUND} It ships behind a feature flag.`]],
      },
      {
        marks: 'Returning a parcel means queueing at a counter',
        fails: [
          [NEXT_ROUND, `${NEXT_ROUND} Returning a parcel means queueing at a counter today.`],
        ],
      },
    ],
    'prd/weak-user-context': [
      { marks: 'Easy returns', fails: [[/When a purchase.*refund\./, 'Easy returns']] },
      {
        marks: 'FR-02',
        fails: [['When a valid return code is entered', 'Where the courier role is included']],
      },
      { marks: 'Journey', fails: [['refund. |', 'refund. |\n\n### Journey\n\nThey walk there.']] },
    ],

    'prd/technology-in-requirement': [
      {
        marks: 'PostgreSQL',
        fails: [['a receipt.', 'a receipt from PostgreSQL.']],
        passes: [['a receipt.', 'a receipt from PostgreSQL.'], frontMatter('spec_kind: technical')],
      },
      {
        marks: 'POST /receipts',
        fails: [['a receipt.', 'a receipt by POST /receipts ']],
        passes: [['a receipt.', 'a receipt titled `Thanks` and react to rust.']],
      },
    ],
    'prd/inline-implementation': [
      {
        marks: 'Implementation note',
        fails: [
          ['a receipt.', 'a receipt.\n\nImplementation note: use a queue.'],
          frontMatter('spec_kind: mixed'),
        ],
      },
    ],
    'prd/boilerplate-exclusion': [
      {
        marks: 'Implementation details',
        fails: [['- Refunds', '- Implementation details.\n- Refunds']],
        passes: [['- Refunds', '- Implementation of refunds.\n- Refunds']],
      },
    ],

    'prd/persona-without-job': [
      {
        base: WITH_EXPERIENCE,
        marks: 'Courier',
        fails: [['after work |', 'after work |\n| Courier | Drives |']],
      },
    ],
    'prd/missing-journey': [
      {
        base: WITH_EXPERIENCE,
        marks: 'User journey',
        fails: [[/\| Step[^]*door \|/, 'They walk there.']],
        passes: [[/\| Step[^]*door \|/, '1. They enter a code (FR-02).']],
      },
    ],
    'prd/missing-role-matrix': [
      {
        base: WITH_EXPERIENCE,
        marks: 'Roles & permissions',
        fails: [[/\| Role[^]*codes \|/, 'The courier role sees more.']],
        passes: [[/### Roles[^]*codes \|/, '']],
      },
    ],
    'prd/missing-deny-path': [
      {
        base: WITH_EXPERIENCE,
        marks: 'Roles & permissions',
        fails: [['Access is deny by default.', '']],
      },
      {
        base: WITH_EXPERIENCE,
        marks: 'Roles & permissions',
        fails: [['it is refused', 'a door opens']],
      },
    ],

    'prd/model-fabrication': [modelCase('prd/model-fabrication', 'during office hours', 'by day')],
    'prd/model-contradiction': [
      modelCase('prd/model-contradiction', 'during office hours', 'by day'),
    ],
    'prd/model-gap': [modelCase('prd/model-gap', 'during office hours', 'by day')],
    'prd/model-ambiguity': [modelCase('prd/model-ambiguity', 'during office hours', 'by day')],
    'prd/model-weak-source': [modelCase('prd/model-weak-source', 'Pilot survey', 'Census')],
    'prd/model-decorative-source': [
      modelCase('prd/model-decorative-source', 'Pilot survey', 'Census'),
    ],
  },
);
