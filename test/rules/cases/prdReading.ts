import { KIRO, OPENSPEC, SPEC_KIT } from '../../core/prd/otherTemplates';
import { addRequirement, PRD } from '../../support/prds';
import { folderWith } from '../../support/projects';
import { withDefaults } from '../harness';
import { project } from './prd';

const NEXT_ROUND = 'on the next round.';
const SECOND = '- **FR-002**: System MUST open a door for a valid code.';
const CURRENT_SPEC = 'openspec/specs/returns/spec.md';
const DOORS = '### Requirement: Doors';
const SCENARIO = '#### Scenario: The code is valid';

export const PRD_READING_CASES = withDefaults(
  { project, file: PRD },
  {
    'prd/duplicate-id': [
      {
        marks: 'FR-3',
        fails: [addRequirement('FR-3'), ['AC-3.1', 'AC-3.2']],
        passes: [
          addRequirement('FR-03a'),
          [NEXT_ROUND, `${NEXT_ROUND}\n\n\`\`\`\n### FR-01 — Example\n\`\`\``],
        ],
      },
      {
        base: SPEC_KIT,
        marks: 'FR-DOOR-1',
        fails: [
          ['FR-001', 'FR-DOOR-01'],
          ['FR-002', 'FR-DOOR-1'],
        ],
        passes: [
          ['FR-001', 'FR-CODE-01'],
          ['FR-002', 'FR-DOOR-01'],
        ],
      },
      {
        base: SPEC_KIT,
        marks: 'SC-1',
        fails: [[/$/, '- **SC-1**: Under 1% of doors jam.\n']],
        passes: [[SECOND, `- ~~**FR-002**: System MUST open all doors.~~\n${SECOND}`]],
      },
      { base: KIRO, marks: 'Requirement 01', fails: [['Requirement 2', 'Requirement 01']] },
      { base: OPENSPEC, marks: 'Requirement: codes', fails: [[': Doors', ': codes']] },
    ],
    'prd/missing-scenario': [
      { base: OPENSPEC, marks: 'Requirement: Doors', fails: [[/#### Scenario: The code[^]*/, '']] },
      { base: OPENSPEC, marks: 'Requirement: Doors', fails: [[/- \*\*WHEN\*\* the code[^]*/, '']] },
      {
        base: OPENSPEC,
        marks: '**Scenario: valid**',
        fails: [[SCENARIO, '**Scenario: valid**']],
        passes: [[SCENARIO, '#### 场景：有效']],
      },
    ],
    'prd/misplaced-requirement': [
      { base: OPENSPEC, marks: 'Doors', fails: [['Requirement: Doors', 'Doors']] },
      {
        base: OPENSPEC,
        marks: 'Requirement: Doors',
        fails: [
          ['## Requirements', '## ADDED Requirements'],
          [DOORS, `## CHANGED Requirements\n\n${DOORS}`],
        ],
        passes: [
          ['## Requirements', '## ADDED Requirements'],
          [DOORS, `## MODIFIED Requirements\n\n${DOORS}`],
        ],
      },
    ],
    'prd/unmerged-change': [
      {
        project: () => folderWith({ [CURRENT_SPEC]: OPENSPEC }),
        file: CURRENT_SPEC,
        marks: 'ADDED Requirements',
        fails: [['## Requirements', '## ADDED Requirements']],
      },
    ],
    'prd/requirements-without-ids': [
      {
        base: SPEC_KIT,
        marks: 'System MUST issue a code.',
        fails: [[/\*\*FR-00\d\*\*: /g, '']],
      },
    ],
    'prd/empty-requirement': [
      {
        base: SPEC_KIT,
        marks: 'FR-002',
        fails: [[SECOND, '- **FR-002**:']],
        passes: [[SECOND, '- **FR-002**:\n  - System MUST open a door for a valid code.']],
      },
    ],
    'prd/unread-requirement': [
      {
        base: SPEC_KIT,
        marks: 'FR-003',
        fails: [[SECOND, `${SECOND}\n\n\`\`\`\nAnd also\nFR-003: System MUST lock it.\n\`\`\``]],
        passes: [
          [SECOND, `${SECOND}\n\n\`\`\`\nFR-002: an example\n\`\`\`\n\n<!-- FR-003: later -->`],
        ],
      },
      {
        base: SPEC_KIT,
        marks: 'FR-003',
        fails: [[SECOND, `${SECOND}\n\n<table><tr><td>FR-003</td><td>Lock</td></tr></table>`]],
      },
    ],
  },
);
