import assert from 'node:assert/strict';
import { scoreReportSchema } from '../../../src/core/engines/prd/output/report';
import { renumber } from '../../../src/core/engines/prd';
import { applyEdits, edited, projectWithPrd, review, score } from '../../support/prds';
import { check, cli, folderWith } from '../../support/projects';
import { KIRO, OPENSPEC, SPEC_KIT } from './otherTemplates';

const prdWith = (body, heading = 'Requirements') =>
  `# PRD: Returns\n\n## Problem\n\nRecipients queue at a counter to return parcels.\n\n## ${heading}\n\n${body}\n`;
const read = (text) => score(projectWithPrd(text));
const idsIn = ({ requirements }) => requirements.map(({ id }) => id);
const issuesOf = ({ findings }, rules = /duplicate|dangling|unwritten|unread|missing-s|mispl/) =>
  findings.filter(({ rule }) => rules.test(rule)).map(({ issue }) => issue.replace(/ Did.*/, ''));

async function scoreAt(path, text) {
  const { stdout } = await cli(folderWith({ [path]: text }), 'prd', 'score', path, '--json');
  return scoreReportSchema.parse(JSON.parse(stdout));
}

describe('the requirements of a PRD', () => {
  for (const [form, body, ids] of [
    [
      'categories',
      '- **FR-AUTH-01:** Sign in.\n- NFR-P1: Fast.\n- NFR-A11Y-2: Clear.',
      ['FR-AUTH-01', 'NFR-P1', 'NFR-A11Y-2'],
    ],
    ['underscores', '- __FR-1.1__: Sign in.\n- _FR-1.2_: Sign out.', ['FR-1.1', 'FR-1.2']],
    [
      'a story in the id',
      '- FR-US1-01: Sign in.\n- FR-US2-01: Sign out.',
      ['FR-US1-01', 'FR-US2-01'],
    ],
    [
      'their own numbering',
      '| ID | Feature |\n|-|-|\n| F1 | Codes |\n| F2 | Doors |',
      ['F1', 'F2'],
    ],
    ['an R that is no risk', '- R-1: Codes.\n- R-2: Doors.', ['R-1', 'R-2']],
    [
      'ids in the second column',
      '| # | ID | Text |\n|-|-|-|\n| 1 | REQ-F-001 | Codes |',
      ['REQ-F-001'],
    ],
    [
      'brackets and no colon',
      '- [FR-1] Codes.\n- FR-2 Doors open.\n- **FR-3**：锁门',
      ['FR-1', 'FR-2', 'FR-3'],
    ],
    [
      'numbered headings',
      '### 3.1 FR-1: Codes\n\nA code.\n\n### 3.2 FR-2: Doors\n\nA door.',
      ['FR-1', 'FR-2'],
    ],
    [
      'ids at the end',
      '### Codes (FR-1)\n\nA code.\n\n### Doors (FR-2)\n\nA door.',
      ['FR-1', 'FR-2'],
    ],
    ['a code block', '```text\nFR-001  Codes.\nFR-002  Doors.\n```', ['FR-001', 'FR-002']],
    [
      'no ids',
      '1. **Codes**\n   - Sent by mail.\n   - Good for a day.\n2. A door must open:\n   - at once',
      [null, null, null],
    ],
    [
      'a list that runs on',
      '**Codes**\n1. Sent by mail.\n\n**Doors**\n2. Opened.\n3. Shut.',
      [null, null, null],
    ],
    [
      'prose under headings',
      '### Codes\n\nA code comes by mail.\n\n### Doors\n\nOne opens.',
      [null, null],
    ],
    [
      'paragraphs that open in bold',
      '**Codes.** One comes by mail.\n\n**Doors.** One opens.',
      [null, null],
    ],
    [
      'labels in Chinese',
      '取件码：系统通过邮件发送取件码。\n\n柜门：输入取件码后打开柜门。',
      [null, null],
    ],
    [
      'a table with no ids',
      '| Feature | Priority |\n|-|-|\n| Codes | P0 |\n\n| Field | Type |\n|-|-|\n| code | text |',
      [null],
    ],
    [
      'one that lost its id',
      '- FR-1: Codes.\n- A door must open.\n- See the diagram.',
      ['FR-1', null],
    ],
    [
      'a "must have" that is no label',
      '- FR-1: Codes.\n- A door must have a bolt.\n- Must have: doors',
      ['FR-1', null],
    ],
    [
      'exclusions among them',
      '- Codes.\n\n### Out of scope\n\n- It must not ship parcels.',
      [null],
    ],
  ]) {
    it(`are read with ${form}`, async () => {
      const report = await read(prdWith(body));
      assert.deepEqual(
        [idsIn(report), report.requirements_read, issuesOf(report)],
        [ids, ids.length, []],
      );
    });
  }

  it('are looked for under features, scope and translated headings, and in any obligation', async () => {
    for (const heading of ['Core features', 'MVP scope', '功能需求', '핵심 기능'])
      assert.equal((await read(prdWith('- Codes\n- Doors', heading))).requirements_read, 2);
    assert.equal(
      (await read(prdWith('- A door must open.\n- Node.', 'Architecture'))).requirements_read,
      1,
    );
  });

  it('are read under any heading that may name a feature, if they have no ids', async () => {
    const others = [
      '## Doors\n\n- One opens.\n- One shuts.',
      '## 异常处理\n\n| 情况 | 提示 |\n|-|-|\n| 卡门 | 换一个门 |',
      '## Receipts\n\nA receipt comes by mail.',
      '## Architecture\n\n- One service\n\n### Error handling\n\n- It retries once.',
      '## Market\n\n### Cities\n\n- Oslo',
      '## Records\n\n| Field | Type |\n|-|-|\n| code | text |',
    ].join('\n\n');
    for (const [first, count] of [
      ['- Codes', 6],
      ['- FR-1: Codes', 1],
    ])
      assert.equal((await read(prdWith(`${first}\n\n${others}`))).requirements_read, count);
  });

  it('are not guessed from such headings alone', async () => {
    const { requirements_read, verdict } = await read(prdWith('- Blue\n- Tall', 'Doors'));
    assert.deepEqual([requirements_read, verdict], [0, 'revise']);
  });

  it('are found under numbers that stand in for levels, or for headings', async () => {
    const flat = '### 3. Requirements\n\n### 3.1 Codes\n\n- By mail\n\n### 4. Team\n\n- Two people';
    assert.equal((await read(prdWith(flat, 'Details'))).requirements_read, 1);
    const pasted =
      'Returns\n\n1. Vision\n\nShort queues.\n\n2. Core Features\n\nCodes: one comes by mail.\n\n- Doors open\n\n3. Team\n\n- Two people\n';
    assert.deepEqual(
      (await read(pasted)).requirements.map(({ line }) => line),
      [9, 11],
    );
  });

  it('are found by `check` in text from a chat, whose headings are plain lines', async () => {
    const text =
      'Problem\n\nQueues.\n\nCore Features\n\n- Codes come quickly\n- Doors open\n\nOut of scope\n\n- Intuitive maps\n';
    const { checked, findings } = await check(folderWith({ 'PRD.md': text }));
    assert.deepEqual(
      [checked.prd, findings.map(({ rule, line }) => [rule, line])],
      [1, [['prd/vague-wording', 7]]],
    );
    assert.deepEqual(
      (await read(text)).requirements.map(({ line }) => line),
      [7, 8],
    );
  });

  it('are found by `check` in a prd.md whose title does not say PRD', async () => {
    const text =
      '# Lockers\n\n## Why\n\nQueues.\n\n## Features\n\n- Codes\n\n## Budget\n\nSmall.\n';
    assert.equal((await check(folderWith({ 'docs/prd.md': text }))).checked.prd, 1);
  });

  it("leave out Spec Kit's guidance for authors", async () => {
    const guidance =
      '## Quick Guidelines\n\n### Section Requirements\n\n- Each one must be filled in.\n\n## User Sc';
    assert.deepEqual(idsIn(await read(edited(SPEC_KIT, ['## User Sc', guidance]))), [
      'FR-001',
      'FR-002',
    ]);
  });

  it('are not numbered by the name of a model or a standard', async () => {
    const report = await read(
      prdWith(
        '- Read labels (GPT-4)\n- Sort parcels (GPT-4)\n- Chat (GPT-5)\n\nGPT-3 is too slow.',
      ),
    );
    assert.deepEqual([idsIn(report), issuesOf(report)], [[null, null, null], []]);
  });

  it('leave out the features that sum up numbered FRs', async () => {
    const text = prdWith('- FR-1: Codes.\n\n## Key features\n\n- Codes');
    assert.deepEqual(idsIn(await read(text)), ['FR-1']);
  });

  it('include constraints, budgets and tables of them beside numbered FRs', async () => {
    const others = [
      '## Constraints\n\n- It must run on one board.\n- Power: 40 W at most',
      '## Scope\n\n- It must fit a doorway.\n- Winters are cold.',
      '## Faults\n\n| Case | Expected behaviour |\n|-|-|\n| A jam | Another door opens |',
      '## Privacy\n\n| Requirement | How |\n|-|-|\n| Erasure | After a year |',
      '## Handover\n\n### NFR budgets\n\n- Under 2 s a door',
      '## Out of scope\n\n| Requirement | Why |\n|-|-|\n| Cooling | Too dear |',
    ];
    const text = prdWith(['- FR-1: Codes.', ...others].join('\n\n'));
    assert.deepEqual(idsIn(await read(text)), ['FR-1', ...Array(6).fill(null)]);
  });

  it('leave out a list that its label puts out of scope, but not the list after it', async () => {
    const lists = 'Not included:\n\n- Fees of TBD\n- Maps\n\nIncluded:\n\n- Codes that last TBD';
    const report = await read(prdWith(lists, 'Scope'));
    assert.deepEqual(
      [report.requirements_read, issuesOf(report, /tbd/)],
      [1, ['"TBD" leaves this undecided.']],
    );
  });

  it('are read from headings with ids of their own, outside the requirements too', async () => {
    const cases = '### UC-1: Return\n\n1. Enter a code.\n\n### UC-2: Collect\n\n1. Take it.';
    assert.deepEqual(idsIn(await read(prdWith(cases, 'Use cases'))), ['UC-1', 'UC-2']);
    const epics =
      '### EPIC-2: Doors\n\nAfter EPIC-1.\n\n## From the review\n\n### EPIC-1: Codes\n\nFirst.';
    const report = await read(prdWith(`### EPIC-3: Maps\n\nLast.\n\n${epics}`, 'Features'));
    assert.deepEqual([idsIn(report), issuesOf(report)], [['EPIC-3', 'EPIC-2', 'EPIC-1'], []]);
    const milestones =
      '- FR-1: Codes.\n\n## Plan\n\n### M-1: Pilot\n\nMay.\n\n### M-2: Launch\n\nJune.';
    assert.deepEqual(idsIn(await read(prdWith(milestones))), ['FR-1']);
  });

  it('may be numbered in between with "bis"', async () => {
    const report = await read(prdWith('- FR1: Codes.\n- FR1bis: Doors.\n- FR2: As FR1bis.'));
    assert.deepEqual([idsIn(report), issuesOf(report)], [['FR1', 'FR1bis', 'FR2'], []]);
  });

  it('may be only criteria, in a PRD with no template', async () => {
    const report = await read(prdWith('- AC-1: A code opens a door.', 'Acceptance criteria'));
    assert.deepEqual([idsIn(report), issuesOf(report)], [['AC-1'], []]);
  });

  it('must be there for a pass', async () => {
    const report = await read(prdWith('- Queues must shrink by 10% in May.', 'Goals'));
    assert.deepEqual(
      [report.verdict, report.requirements_read, issuesOf(report)],
      ['revise', 0, ['No requirement was found, so none was checked.']],
    );
  });

  it('earn no pass for a PRD that is only a few words long', async () => {
    for (const line of ['FR-1: x', 'AC-1: It works.']) {
      const report = await read(`# PRD: Returns\n\n## Requirements\n\n- ${line}\n`);
      assert.deepEqual(
        [report.verdict, issuesOf(report)],
        ['revise', ['This PRD is only a few words long, which is too little to score.']],
      );
    }
  });

  it('may be grouped at the level of their own heading', async () => {
    const groups = '### Functional Requirements\n\n### Door Requirements\n\n- FR-1: It opens.';
    assert.deepEqual(issuesOf(await read(prdWith(groups)), /empty/), []);
    assert.deepEqual(
      issuesOf(await read(prdWith(groups.replace('Door', 'Non-functional'))), /empty/),
      ['"Functional Requirements" has nothing under it.'],
    );
  });

  it('still define their ids when withdrawn, and are not held to anything', async () => {
    for (const line of [
      '~~**FR-002**: Charge by [NEEDS CLARIFICATION: hour?], as FR-009 says~~ **Deferred**',
      '~~**FR-002**~~: see FR-001',
      '**FR-002**: ~~Charge by the hour.~~',
      '**FR-002**: (Removed — merged into FR-001)',
    ]) {
      const report = await read(`${edited(SPEC_KIT, [/\*\*FR-002.*/, line])}\nFR-002 waits.\n`);
      assert.deepEqual(
        [report.findings, report.requirements.map(({ withdrawn }) => withdrawn)],
        [[], [false, true]],
      );
    }
  });

  it('stay in force when a strike only replaces their words', async () => {
    for (const wording of [
      '~~Open all doors.~~ System MUST open one.',
      'Removed parcels MUST go.',
    ]) {
      const report = await read(
        edited(SPEC_KIT, ['System MUST open a door for a valid code.', wording]),
      );
      assert.equal(report.requirements[1].withdrawn, false);
    }
  });
});

describe('the ids of a PRD', () => {
  it('dangle with a category, as success criteria, and in its own numbering', async () => {
    const report = await read(
      prdWith(
        '- FR-DOOR-1: See FR-DOOR-7, FR-PAY-1, SC-9 and US-3.\n- FR-DOOR-2: As FR-DOOR-01, and FR-5 of the old system.\n- US-1: A.\n- US-2: B.\n- SC-1: C.',
      ),
    );
    assert.deepEqual(
      issuesOf(report),
      ['FR-DOOR-7', 'FR-PAY-1', 'SC-9', 'US-3'].map((id) => `${id} is not defined in this PRD.`),
    );
  });

  it('may be gone in a change log, or belong to another feature', async () => {
    const text = prdWith('- FR-1: As FR-8 of 002-lockers.\n\n## Change Log\n\n- Took out FR-2.');
    assert.deepEqual(issuesOf(await read(text)), []);
  });

  it("may be another PRD's, if the two number in one series", async () => {
    const issuesBeside = async (sibling) => {
      const files = { 'docs/doors-prd.md': prdWith(sibling) };
      const project = projectWithPrd(prdWith('- FR-3: As FR-2, but by day.'), { files });
      return (await review(project)).findings.map(({ rule }) => rule);
    };
    assert.deepEqual(await issuesBeside('- FR-1: A.\n- FR-2: B.'), []);
    assert.deepEqual(await issuesBeside('- FR-2: B.\n- FR-3: C.'), ['prd/dangling-reference']);
    assert.deepEqual(await issuesBeside('- FR-1: As FR-2.'), ['prd/dangling-reference']);
  });

  it('are not defined twice by a summary, a traceability list or a numbering that starts again', async () => {
    const text = prdWith(
      '### Codes\n\n- FR-1: The service shall mail a code.\n- F1: A.\n- F2: B.\n\n### Doors\n\n- F1: C.\n\n### First release\n\n- FR-1: Mail a code\n\n### Traceability\n\n- FR-1: Epic 2',
    );
    assert.deepEqual(issuesOf(await read(text)), []);
  });

  it('are defined twice across two sections of requirements', async () => {
    const text = prdWith(
      '- FR-1: It shall mail a code.\n\n## More requirements\n\n- FR-1: It shall open a door.',
    );
    assert.deepEqual(issuesOf(await read(text)), ['FR-1 is defined twice.']);
  });

  it('are renumbered within each category', async () => {
    const text = prdWith('- FR-US1-03: A.\n- FR-PAY-05: As FR-US1-03.\n- FR-US1-09: B.');
    const { context } = await review(projectWithPrd(text));
    assert.equal(
      applyEdits(text, renumber(context)),
      prdWith('- FR-US1-01: A.\n- FR-PAY-01: As FR-US1-01.\n- FR-US1-02: B.'),
    );
  });
});

describe('a template that is loosely followed', () => {
  it('gets only a note when its scenarios stand under another heading', async () => {
    const text = edited(
      SPEC_KIT,
      [/## User Scenarios[^]*?\(Priority: P1\)/, '## What is new\n\n### Primary Scenario'],
      ['**Acceptance Scenarios**:', ''],
    );
    const { findings } = await read(text);
    assert.deepEqual(
      findings.filter(({ rule }) => rule === 'prd/missing-section').map(({ severity }) => severity),
      ['minor'],
    );
  });

  it('does not pass on a heading that only mentions a missing section', async () => {
    const text = edited(SPEC_KIT, [
      /## Success Criteria[^]*/,
      '### No success metrics yet\n\nLater.\n',
    ]);
    assert.equal((await read(text)).verdict, 'revise');
  });

  it('does not pass on a TBD that is only followed by "after"', async () => {
    const text = edited(SPEC_KIT, ['issue a code', 'keep a code for TBD after expiry']);
    assert.equal((await read(text)).verdict, 'revise');
  });

  it('does not pass on a requirement whose TBD is left to the design', async () => {
    const text = edited(SPEC_KIT, ['issue a code', 'issue a code, of a length TBD during design']);
    assert.equal((await read(text)).verdict, 'revise');
  });

  it('is told to move its requirements, and is offered no empty section for them', async () => {
    const { findings } = await review(
      projectWithPrd(edited(KIRO, ['## Requirements\n', '## Doors\n'])),
    );
    assert.deepEqual(
      findings.map(({ message, fix }) => [message, fix]),
      [['The requirements are not under the mandatory heading "Requirements".', undefined]],
    );
  });

  it('is not blocked for an introduction that has no heading', async () => {
    assert.equal((await read(edited(KIRO, ['## Introduction\n', '']))).verdict, 'revise');
  });

  it('may give its groups of stories the level of their section', async () => {
    const text = edited(KIRO, ['## Requirements\n', '## Requirements\n\n## Doors\n']);
    const { findings, scores } = await read(text);
    assert.deepEqual([findings, scores.D1], [[], 1]);
  });

  it('is blocked for one missing section, but only revised if it has a shape of its own', async () => {
    const one = edited(SPEC_KIT, [/## Success Criteria[^]*/, '']);
    const most = edited(one, [/## User Scenarios[^]*(?=## Requirements)/, '']);
    assert.deepEqual([(await read(one)).verdict, (await read(most)).verdict], ['block', 'revise']);
  });

  it('may state a criterion in the passive, with several outcomes or a person as its subject', async () => {
    const outcomes = 'the user SHALL hear a beep and a door SHALL be opened';
    const text = edited(KIRO, ['the locker SHALL open a door', outcomes]);
    assert.deepEqual((await read(text)).findings, []);
  });
});

describe('a translated Kiro spec', () => {
  for (const [introduction, requirements, first, second, criteria] of [
    ['概要', '要件', '要件1', '要件１', '受入基準'],
    ['はじめに（Introduction）', '要件（Requirements）', '要件 1', '要件 01', '受け入れ基準'],
    ['简介', '需求', '需求 1', '需求1', '验收标准'],
    ['مقدمة', 'المتطلبات', 'المتطلب 1', 'المتطلب 01', 'معايير القبول'],
  ]) {
    it(`is read with "${first}" under "${requirements}"`, async () => {
      const story = (name) =>
        `### ${name}: 返却\n\n#### ${criteria}\n\n1. WHEN 返却 THEN 系统 SHALL 表示\n`;
      const text = `# 文書\n\n## ${introduction}\n\n返却。\n\n## ${requirements}\n\n${story(first)}\n${story(second)}`;
      const report = await scoreAt('.kiro/specs/returns/requirements.md', text);
      assert.deepEqual(
        [report.template, report.scores.D1, issuesOf(report, /./)],
        ['kiro', 1, [`${second} is defined twice.`]],
      );
    });
  }
});

describe('a file with "PRD" in its title', () => {
  for (const [title, heading, count] of [
    ['PRD: Review Workflow', 'Features', 1],
    ['PRD: Expense Report', 'Requirements', 1],
    ['返却 产品需求文档', '功能需求', 1],
    ['PRD Review', 'Requirements', 0],
    ['tool prd', 'What It Does', 0],
  ]) {
    it(`is ${count ? 'a' : 'no'} PRD as "${title}"`, async () => {
      const text = `# ${title}\n\n## Usage\n\n## Status\n\n## ${heading}\n\n- Codes\n`;
      assert.equal((await check(folderWith({ 'docs/prd.md': text }))).checked.prd, count);
    });
  }
});

describe('the README of a tool for PRDs', () => {
  it('is no PRD, though a README may be one', async () => {
    const readme = (title) => `# ${title}\n\n## Goals\n\nSpeed.\n\n## Features\n\n- Codes\n`;
    const project = folderWith({
      'builder/README.md': readme('PRD Builder'),
      'returns/README.md': readme('PRD: Returns'),
    });
    assert.equal((await check(project)).checked.prd, 1);
  });
});

describe("an agent's instructions for writing PRDs", () => {
  it('are no PRD', async () => {
    const text = prdWith('- Codes');
    const paths = ['docs/prd.md', '.roo/rules/prd.md', '.github/agents/prd-critic.agent.md'];
    const project = folderWith(Object.fromEntries(paths.map((path) => [path, text])));
    assert.equal((await check(project)).checked.prd, 1);
  });
});

describe("a note in a Kiro spec's folder", () => {
  it('is no PRD, though it has a heading for each requirement', async () => {
    const project = folderWith({
      '.kiro/specs/returns/done.md': '# Done\n\n### Requirement 1\n\nYes.\n',
    });
    assert.equal((await check(project)).checked.prd, 0);
  });
});

describe('an OpenSpec spec', () => {
  const SPEC = 'openspec/specs/returns/spec.md';
  const DELTA = 'openspec/changes/add-returns/specs/returns/spec.md';
  const delta = edited(OPENSPEC, [/^[^]*## Requirements/, '## ADDED Requirements']);

  it('passes with a name for each requirement', async () => {
    const report = await scoreAt(SPEC, OPENSPEC);
    assert.deepEqual(
      [report.template, idsIn(report), report.findings],
      ['openspec', ['Codes', 'Doors'], []],
    );
  });

  it('needs SHALL or MUST before the first scenario', async () => {
    const weak = edited(OPENSPEC, ['MUST open', 'should open'], ['a door opens', 'it SHALL open']);
    assert.deepEqual(issuesOf(await scoreAt(SPEC, weak)), [
      '"Doors" has no SHALL or MUST: "The locker should open a door for a valid code.".',
    ]);
    const later = edited(OPENSPEC, ['The locker MUST', 'Doors are small.\n\nThe locker MUST']);
    assert.deepEqual((await scoreAt(SPEC, later)).findings, []);
  });

  it('does not pass on headings with ids, which OpenSpec would not apply', async () => {
    const text = '## ADDED\n\n### LK-1\n\nIt MUST open.\n\n### LK-2\n\nIt MUST shut.\n';
    assert.equal((await scoreAt(DELTA, text)).verdict, 'revise');
  });

  it('does not pass on criteria alone', async () => {
    assert.equal((await scoreAt(DELTA, '## Notes\n\n- AC-1: It opens.\n')).verdict, 'revise');
  });

  it('asks nothing of what a change removes or renames', async () => {
    const report = await scoreAt(
      DELTA,
      `${delta}\n## REMOVED Requirements\n\n### Requirement: Keys\n\n**Reason**: Codes replace them.\n\n## RENAMED Requirements\n\n- FROM: \`### Requirement: Lids\`\n- TO: \`### Requirement: Flaps\`\n`,
    );
    assert.deepEqual([idsIn(report), report.findings], [['Codes', 'Doors', 'Keys', 'Lids'], []]);
  });

  it('is checked while it is current or proposed, and not once it is archived', async () => {
    const archived = DELTA.replace('changes/', 'changes/archive/');
    const project = folderWith({ [SPEC]: OPENSPEC, [DELTA]: delta, [archived]: delta });
    assert.equal((await check(project)).checked.prd, 2);
  });
});
