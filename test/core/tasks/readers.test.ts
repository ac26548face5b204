import assert from 'node:assert/strict';
import { featuresOf, requirementsCited } from '../../../src/core/engines/tasks';
import { specIndexOf } from '../../../src/core/specs/specIndex';
import { folderWith, open } from '../../support/projects';

const FILES = {
  'specs/001-lockers/spec.md': `# Feature Specification: Lockers

## User Scenarios & Testing

### User Story 1 - Open a door (Priority: P1)

## Requirements

- **FR-001**: The system MUST open a door.

## Success Criteria

- **SC-001**: A door opens in 2 seconds.
`,
  'specs/001-lockers/tasks.md': `# Tasks

- [P] tasks = different files

## Phase 1: Doors

- [X] T001 [P] [US1] Open the door in src/door.py (FR-001)
- [ ] **T002a** Shut it
- ✅ All good

\`\`\`
- [x] T003 An example
\`\`\`
`,
  '.kiro/specs/codes/requirements.md': `# Requirements Document

### Requirement 1

#### Acceptance Criteria

1. WHEN a code is used THEN it SHALL expire
2. WHEN a code expires THEN it SHALL be deleted

### Requirement 2: Length

#### Acceptance Criteria

2.1. A code SHALL have six digits
`,
  '.kiro/specs/codes/tasks.md': `- [x] 1. Codes


  - [x] 1.1 Expire them


    - Add \`expire\`
    - _Requirements: 1.1-1.2, 2_
- [ ]* 1.2 Test them
  - **Validates: Requirements 2.1**
- [-] 2. Ship
`,
  'openspec/specs/doors/spec.md':
    '## Requirements\n\n### Requirement: Opening\n\nA door SHALL open.\n',
  'openspec/changes/archive/2026-01-05-alarm/tasks.md': '## 1. Alarm\n\n- [x] 1.1 Ring\n',
  'openspec/changes/archive/2026-01-05-alarm/specs/doors/spec.md':
    '## ADDED Requirements\n\n### Requirement: Alarm\n\nIt SHALL ring.\n\n## REMOVED Requirements\n\n### Requirement: Bell\n',
  '_bmad-output/implementation-artifacts/sprint-status.yaml':
    'project: x\ndevelopment_status:\n  epic-1: done\n  1-2-refunds: done # at last\n',
  '_bmad-output/implementation-artifacts/epic-1-retro.md': '# Retro\n\n- [x] Talk more\n',
  '_bmad-output/implementation-artifacts/1-2-refunds.md': `# Story 1.2: Refunds

**Status:** review

## Acceptance Criteria

1. A refund is paid.
2. A refund is logged.

## Tasks / Subtasks

- [x] Task 1: Pay (AC: #1-#2)
  - [x] [Review][Defer] Round it

## Dev Notes

- [x] Not a task
`,
};

const read = (files = FILES) => featuresOf(open(folderWith(files)));
const named = (name) => read().find((feature) => feature.name === name);
const outline = ({ list }) =>
  list.tasks.map(({ id, title, isDone, parent, citations }) => [
    id,
    title,
    isDone,
    parent,
    citations.map((cited) => cited.id).join(' '),
  ]);
const ids = (requirements) => requirements.map(({ id }) => id);

describe('the readers of task lists', () => {
  it('find all four formats in one project', () => {
    assert.deepEqual(
      read().map(({ format, kind, name }) => `${format} ${kind} ${name}`),
      [
        'spec-kit feature 001-lockers',
        'kiro feature codes',
        'openspec change 2026-01-05-alarm',
        'openspec capability doors',
        'bmad story 1-2-refunds',
      ],
    );
  });

  it('read Spec Kit without its legend, decoration and examples', () => {
    const feature = named('001-lockers');
    assert.deepEqual(outline(feature), [
      ['T001', 'Open the door in src/door.py (FR-001)', true, undefined, 'US1 FR-001'],
      ['T002a', 'Shut it', false, undefined, ''],
    ]);
    assert.deepEqual(feature.list.tasks[0].phase, { title: 'Phase 1: Doors', line: 4 });
    assert.deepEqual(ids(feature.requirements()), ['US1', 'FR-001', 'SC-001']);
  });

  it("read Kiro's sub-tasks, ranges and criteria", () => {
    const feature = named('codes');
    assert.deepEqual(outline(feature), [
      ['1', 'Codes', true, undefined, ''],
      ['1.1', 'Expire them', true, 0, '1.1 1.2 2'],
      ['1.2', 'Test them', false, 0, '2.1'],
      ['2', 'Ship', false, undefined, ''],
    ]);
    assert.equal(feature.list.tasks[2].isOptional, true);
    assert.deepEqual(ids(feature.requirements()), ['1.1', '1.2', '2.1']);
    assert.deepEqual(ids(requirementsCited(feature, '1')), ['1.1', '1.2']);
  });

  it("read OpenSpec's deltas and archive", () => {
    const { change } = named('2026-01-05-alarm');
    assert.equal(change.isArchived, true);
    assert.deepEqual(
      change.deltas().map(({ id, operation, livingPath }) => [id, operation, livingPath]),
      [
        ['Alarm', 'added', 'openspec/specs/doors/spec.md'],
        ['Bell', 'removed', 'openspec/specs/doors/spec.md'],
      ],
    );
    assert.deepEqual(ids(named('doors').requirements()), ['Opening']);
  });

  it("read a BMAD story's tasks, criteria and both of its statuses", () => {
    const feature = named('1-2-refunds');
    assert.deepEqual(outline(feature), [
      ['1', 'Pay (AC: #1-#2)', true, undefined, 'AC1 AC2'],
      [undefined, 'Round it', true, 0, ''],
    ]);
    assert.deepEqual(feature.list.tasks[1].tags, ['Review', 'Defer']);
    assert.deepEqual(ids(feature.requirements()), ['AC1', 'AC2']);
    const { status, sprintStatuses } = feature.story;
    assert.deepEqual([status.value, sprintStatuses[0].value], ['review', 'done']);
  });

  it('give the same for files saved with CRLF and a byte order mark', () => {
    const saved = Object.entries(FILES).map(([path, text]) => [
      path,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    const tasksOf = (features) => features.map(({ list }) => list?.tasks);
    assert.deepEqual(tasksOf(read(Object.fromEntries(saved))), tasksOf(read()));
  });

  for (const [how, retype] of Object.entries({
    'a tab after each box and label': (text) =>
      text.replace(/(?<=\[[ xX]\]\*?|AC:|_Requirements:) /g, '\t'),
    'two spaces in an empty box and after "Task"': (text) => text.replace(/(?<=\[|Task) /g, '  '),
  }))
    it(`give the same tasks with ${how}`, () => {
      const retyped = Object.entries(FILES).map(([path, text]) => [path, retype(text)]);
      const tasksOf = (features) => features.filter(({ list }) => list).map(outline);
      assert.deepEqual(tasksOf(read(Object.fromEntries(retyped))), tasksOf(read()));
    });

  for (const [how, text] of Object.entries({
    'on one line': 'development_status: {epic-1: backlog, 1-2-refunds: done}',
    'with quoted keys': '"development_status":\n  "1-2-refunds": "done"',
    'indented as a whole': '  development_status:\n    1-2-refunds: done',
    'with the value on the next line': 'development_status:\n  1-2-refunds:\n    done',
    'with a map for a story':
      'development_status:\n  1-2-refunds:\n    points: 3\n    status: done',
    'with a tab': 'development_status:\n  1-2-refunds:\tdone',
    'with a no-break space': 'development_status:\n  1-2-refunds:\u00a0done',
    'with an emoji': 'development_status:\n  1-2-refunds: ✅ done',
    'with no space after the colon': 'development_status:\n  1-2-refunds:done',
    'that is not valid YAML': 'note: a: b\ndevelopment_status:\n  1-2-refunds: ✅ done # at last',
  }))
    it(`read a sprint status file ${how}`, () => {
      const path = '_bmad-output/implementation-artifacts/sprint-status.yaml';
      const { story } = read({ ...FILES, [path]: `${text}\n` }).find(
        ({ kind }) => kind === 'story',
      );
      assert.deepEqual(
        story.sprintStatuses.map(({ value }) => value),
        ['done'],
      );
    });

  it('read every criterion that a story cites, however they are spaced', () => {
    const [feature] = read({ 'stories/1-1-pay.md': '## Tasks\n\n- [x] Pay (AC: 1,  2  &  3)\n' });
    assert.deepEqual(outline(feature), [
      [undefined, 'Pay (AC: 1, 2 & 3)', true, undefined, 'AC1 AC2 AC3'],
    ]);
  });

  it('read an OpenSpec requirement with a space before its colon, as in French', () => {
    const [feature] = read({ 'openspec/specs/doors/spec.md': '### Requirement\u00a0: Open\n' });
    assert.deepEqual(
      feature.requirements().map(({ id }) => id),
      ['Open'],
    );
  });

  it('leave out templates and fixtures, but not a feature that is named like them', () => {
    const paths = [
      'tests/app/.kiro/specs/a/tasks.md',
      'test/fixtures/openspec/changes/b/tasks.md',
      '.specify/templates/tasks.md',
      '.claude/specs/001-c/tasks.md',
      '.kiro/specs/templates/tasks.md',
    ];
    const features = read(Object.fromEntries(paths.map((path) => [path, '- [x] 1. Do it\n'])));
    assert.deepEqual(
      features.map(({ path }) => path),
      ['.kiro/specs/templates'],
    );
  });

  it('keep apart two features of one name', () => {
    const features = read({ 'a/.kiro/specs/x/tasks.md': '', 'b/.kiro/specs/x/tasks.md': '' });
    assert.deepEqual(
      features.map(({ name }) => name),
      ['a/.kiro/specs/x', 'b/.kiro/specs/x'],
    );
  });

  it('put requirements and tasks in the index, within their feature', () => {
    const index = specIndexOf(open(folderWith(FILES)));
    const resolve = (id) => index.resolve({ format: 'kiro', scope: 'codes', id }).item;
    assert.equal(resolve('1.1').text, 'WHEN a code is used THEN it SHALL expire');
    assert.deepEqual(ids(resolve('Task 1.1').requirements), ['1.1', '1.2', '2.1']);
  });
});
