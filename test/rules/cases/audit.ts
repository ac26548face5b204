import { briefText, receipt } from '../../../scripts/sandbox/records';
import { LEDGER } from '../../../scripts/sandbox/sandbox';
import {
  ADR_FILE,
  BRIEF,
  BRIEF_FILE,
  completedProject,
  OBPI,
  plannedProject,
  REQ,
  THRESHOLDS,
} from '../../support/projects';
import { withDefaults, write } from '../harness';

const TEST_FILE = 'tests/test_index.py';
const TAG = `@covers("${REQ}")`;
const TEST = 'def test_finds():\n    assert find("cat") == [1]\n';

const addTag = ['def test', `${TAG}\ndef test`];
const addTaggedTest = write({ [TEST_FILE]: `${TAG}\n${TEST}` });
const init = (sandbox) => sandbox.init();
const commit = (sandbox) => sandbox.commit('Work');
const record = (row) => (sandbox) => sandbox.record(row);
const close = (sandbox) => sandbox.record(receipt(OBPI, sandbox.head())).commit('Close');

const reportRun = (detail) =>
  write({
    'specwarden.json': JSON.stringify({ paths: { results: ['junit.xml'] } }),
    'junit.xml': `<testsuite><testcase classname="tests.test_index" name="test_finds">${detail}</testcase></testsuite>`,
  });

/** Goes past both thresholds of the backfill window: 3 commits and 7 days. */
function leaveWindow(sandbox) {
  for (let made = 0; made < 4; made++) commit(sandbox);
  sandbox.wait(20);
}

function repositoryWith(testText) {
  const sandbox = plannedProject()
    .init()
    .write({ [TEST_FILE]: testText });
  commit(sandbox);
  return sandbox.wait(30);
}

function committedCompletion() {
  const sandbox = completedProject().init();
  commit(sandbox);
  return sandbox;
}

const WITHDRAWAL = { event: 'obpi_withdrawn', id: OBPI, ts: '2026-03-02T10:00:00Z' };
const deleteRequirement = [/- .*-02: .*\n/, ''];
const untaggedTest = { project: () => repositoryWith(TEST), file: TEST_FILE };
const reword = (from, to) => (sandbox) => sandbox.replace(BRIEF_FILE, from, to);
const setCompleted = ['parent:', 'status: Completed\nparent:'];

export const AUDIT_CASES = withDefaults(
  { project: () => plannedProject(), file: BRIEF_FILE },
  {
    'audit/covers-backfill': [
      {
        ...untaggedTest,
        marks: TAG,
        fails: [addTag, commit, close],
        passes: [addTag, commit, leaveWindow, close],
      },
    ],
    'audit/covers-late': [
      {
        ...untaggedTest,
        marks: TAG,
        fails: [close, leaveWindow, addTag, commit],
        passes: [addTag, commit, leaveWindow, close],
      },
    ],
    'audit/history-unavailable': [
      {
        project: completedProject,
        file: TEST_FILE,
        marks: TAG,
        fails: [addTaggedTest],
        passes: [addTaggedTest, init, commit],
      },
    ],
    'audit/failing-test': [
      {
        project: completedProject,
        file: BRIEF_FILE,
        markedFile: TEST_FILE,
        marks: TAG,
        fails: [addTaggedTest, reportRun('<failure/>')],
        passes: [addTaggedTest, reportRun('<skipped/>')],
      },
    ],
    'audit/no-passing-test': [
      {
        project: completedProject,
        file: BRIEF_FILE,
        marks: REQ,
        fails: [addTaggedTest, reportRun('<skipped/>')],
        passes: [addTaggedTest, reportRun('')],
      },
    ],
    'audit/hollow-tag': [
      {
        project: () => repositoryWith(`${TAG}\n${TEST}`),
        file: TEST_FILE,
        marks: TAG,
        fails: [['find("cat") == [1]', 'True']],
        passes: [[' == [1]', ' is not None']],
      },
    ],
    'audit/weak-test': [
      {
        project: () => repositoryWith(`${TAG}\n${TEST}`),
        file: TEST_FILE,
        marks: TAG,
        fails: [['assert find("cat") == [1]', 'find("cat")']],
      },
    ],
    'audit/unread-tag': [
      {
        project: () => repositoryWith(`${TAG}\n${TEST}`),
        file: TEST_FILE,
        marks: 'REQ-0.1-01-01',
        fails: [['0.1.0', '0.1']],
      },
    ],
    'audit/stale-req': [
      {
        project: () => repositoryWith(`${TAG}\n${TEST}`),
        file: TEST_FILE,
        marks: TAG,
        fails: [reword('a word', 'a phrase'), commit],
        passes: [reword('a word', 'a phrase'), ['"cat"', '"a cat"'], commit],
      },
    ],

    'audit/missing-brief': [
      {
        file: ADR_FILE,
        marks: 'OBPI-0.1.0-02',
        fails: [[/$/, '- [ ] OBPI-0.1.0-02: Query\n']],
        passes: [[/$/, '\n```\n- [ ] OBPI-0.1.0-02: Query\n```\n']],
      },
    ],
    'audit/duplicate-brief': [
      {
        file: 'docs/design/adr/obpis/OBPI-0.1.0-02-query.md',
        project: () =>
          plannedProject().write({
            'docs/design/adr/obpis/OBPI-0.1.0-02-query.md': briefText({
              ...BRIEF,
              id: 'OBPI-0.1.0-02-query',
            }),
          }),
        marks: `id: ${OBPI}`,
        fails: [['OBPI-0.1.0-02-query', OBPI]],
      },
    ],
    'audit/ticked-but-open': [
      {
        file: ADR_FILE,
        marks: 'OBPI-0.1.0-01',
        fails: [['[ ]', '[x]']],
        passes: [['[ ]', '[x]'], record(receipt(OBPI))],
      },
    ],
    'audit/status-ahead-of-ledger': [
      {
        marks: 'status: Completed',
        fails: [setCompleted],
        passes: [setCompleted, record(receipt(OBPI))],
      },
    ],
    'audit/missing-evidence': [
      {
        marks: 'Key Proof',
        fails: [[BRIEF.proof, 'TBD'], record(receipt(OBPI))],
        passes: [[BRIEF.proof, 'TBD']],
      },
    ],
    'audit/receipt-evidence': [
      {
        marks: 'OBPI-0.1.0-01: Build the index',
        fails: [record({ ...receipt(OBPI), evidence: undefined })],
        passes: [record(receipt(OBPI))],
      },
    ],

    'audit/uncovered-req': [
      {
        project: () => addTaggedTest(completedProject()),
        marks: 'REQ-0.1.0-01-02',
        passes: [['It ignores case.', '[doc] It is in the manual.']],
      },
    ],
    'audit/unreadable-req': [
      {
        marks: '[x] REQ-0.1-01-01: It finds a word.',
        fails: [[REQ, 'REQ-0.1-01-01']],
        passes: [[`${REQ}:`, `**${REQ}** —`]],
      },
    ],
    'audit/no-reqs': [
      {
        project: completedProject,
        marks: 'OBPI-0.1.0-01: Build the index',
        fails: [[/REQ-[\d.-]+: /g, '']],
        passes: [['## Acceptance Criteria', '**✅ Acceptance criteria**']],
      },
    ],
    'audit/deleted-req': [
      {
        project: committedCompletion,
        marks: 'OBPI-0.1.0-01: Build the index',
        fails: [deleteRequirement, commit],
        passes: [deleteRequirement, commit, (sandbox) => close(sandbox.wait(1))],
      },
      {
        project: committedCompletion,
        marks: 'OBPI-0.1.0-01: Build the index',
        fails: [[/- .*-02: .*/, '<!--\n\n$&\n\n-->']],
        passes: [['REQ-0.1.0-01-02', 'REQ-0.1.0-01-07']],
      },
    ],
    'audit/unread-checklist-row': [
      {
        file: ADR_FILE,
        marks: '[x] OBPI-0.1-01: Index',
        fails: [['[ ] OBPI-0.1.0-01', '[x] OBPI-0.1-01']],
        passes: [['OBPI-0.1.0-01', 'OBPI-01']],
      },
      {
        file: ADR_FILE,
        marks: '[ ] OBPI-0.1.0-01: Index',
        fails: [['Checklist', 'Work']],
        passes: [['Checklist', '📋 Checklist (in order)']],
      },
    ],
    'audit/ignored-ledger-row': [
      { event: 'obpi-withdrawn' },
      { id: 'OBPI-0.1.0-11' },
      {
        event: 'ledger_event_corrected',
        subject_event: 'obpi_created',
        subject_id: OBPI,
        subject_ts: WITHDRAWAL.ts,
        disposition: 'void',
      },
    ].map((fault) => ({
      file: LEDGER,
      marks: JSON.stringify({ ...WITHDRAWAL, ...fault }),
      fails: [[/$/, `${JSON.stringify({ ...WITHDRAWAL, ...fault })}\n`]],
      passes: [[/$/, `${JSON.stringify(WITHDRAWAL)}\n`]],
    })),
    'audit/unknown-req': [
      {
        project: () => addTaggedTest(plannedProject()),
        file: TEST_FILE,
        marks: '@covers("REQ-0.1.0-01-09")',
        fails: [[REQ, 'REQ-0.1.0-01-09']],
      },
    ],

    'audit/thresholds': [
      {
        file: THRESHOLDS,
        marks: '"max_covers_backfill_commits": -3',
        fails: [['3', '-3']],
        passes: [['3', '0']],
      },
    ],
    'audit/malformed-ledger-row': [
      {
        file: LEDGER,
        marks: '<<<<<<< HEAD',
        fails: [[/$/, '<<<<<<< HEAD\n']],
        passes: [[/$/, '\n{"event": "gate_checked"}\n']],
      },
    ],
  },
);
