import { storeModelFinding } from '../../support/modelReviews';
import { issues, plan, PROPOSAL, REPORT, titled, trackerIssue } from '../../support/triage';
import { withDefaults, write } from '../harness';

const HEADER = '| # | Title | Priority | Effort | Notes |';
const ISSUE_LIST = 'open.json';

const track = (...list) =>
  write({
    'specwarden.json': JSON.stringify({ triage: { issues: ISSUE_LIST } }),
    [ISSUE_LIST]: JSON.stringify(list),
  });
const TRIAGED = trackerIssue(1, 'priority/P1');
const dismissed = (length) =>
  Array.from({ length }, (_, index) => trackerIssue(index + 2, 'wontfix'));

const rated = (ratings, options) => () => plan({ rows: issues(...ratings), ...options });
const withTitles =
  (...titles) =>
  () =>
    plan({ rows: titled(...titles) });
const append = (text) => [/$/, `${text}\n`];
const recommend = (text) => ['None.', `- #2 and #1: ${text}`];
const judgeUrgency = (sandbox) =>
  storeModelFinding(sandbox, REPORT, 'triage/model-urgency-inversion', 'Keypad');

const reportCases = withDefaults(
  { project: () => plan(), file: REPORT },
  {
    'triage/no-issue-table': [{ marks: HEADER, fails: [[/\| 1 \|.*\n/, '']] }],
    'triage/unreadable-row': [
      { marks: 'one', fails: [['| 1 |', '| one |']], passes: [['| 1 |', '| #1 |']] },
    ],
    'triage/repeated-row': [{ marks: '1', fails: [[/\| 1 \|.*\n/, '$&$&']] }],
    'triage/unaccounted-mode': [
      { marks: 'Discovery Mode', fails: [[/Search-based.*/, '']] },
      {
        marks: 'Search-based',
        fails: [[' — no milestone was given', '']],
        passes: [['skipped — no milestone was given', 'used']],
      },
    ],

    'triage/hidden-issue': [
      {
        marks: HEADER,
        fails: [track(TRIAGED, trackerIssue(9, 'priority/P1'))],
        passes: [track(TRIAGED, trackerIssue(9, 'priority/P2'))],
      },
    ],
    'triage/lowered-priority': [
      { marks: 'P1', fails: [track(trackerIssue(1, 'priority/P0'))], passes: [track(TRIAGED)] },
    ],
    'triage/low-coverage': [
      {
        project: () => plan({ end: 'Query: `is:open`' }),
        marks: HEADER,
        fails: [track(TRIAGED, trackerIssue(9))],
        passes: [track(TRIAGED, trackerIssue(9, 'wontfix'))],
      },
    ],
    'triage/unlabelled-tracker': [
      { marks: HEADER, fails: [track(trackerIssue(1))], passes: [track(TRIAGED)] },
    ],
    'triage/unrelated-tracker': [{ marks: HEADER, fails: [track()], passes: [track(TRIAGED)] }],
    'triage/ambiguous-label': [
      {
        marks: HEADER,
        fails: [track(TRIAGED, trackerIssue(9, 'urgent'))],
        passes: [track(TRIAGED, trackerIssue(9, 'urgent', 'P2'))],
      },
    ],
    'triage/partial-issue-list': [
      {
        marks: HEADER,
        fails: [track(TRIAGED, ...dismissed(29))],
        passes: [track(TRIAGED, ...dismissed(30))],
      },
    ],
    'triage/invalid-issue-list': [
      {
        file: ISSUE_LIST,
        marks: '"number":"one"',
        fails: [track({ ...TRIAGED, number: 'one' })],
        passes: [track()],
      },
    ],

    'triage/unknown-priority': [
      { marks: 'High', fails: [['P1', 'High']], passes: [['P1', 'priority/P1']] },
    ],
    'triage/unjustified-p0': [
      {
        project: rated(['P0 1']),
        marks: 'P0: doors stay open',
        fails: [[' — parcels can be taken', '']],
        passes: [[' — parcels can be taken', ' overnight']],
      },
    ],
    'triage/model-urgency-inversion': [
      {
        project: rated(['P1 1', 'P3 1']),
        marks: 'Keypad',
        fails: [judgeUrgency],
        passes: [judgeUrgency, ['P3', 'P1']],
      },
    ],
    'triage/unknown-effort': [
      { marks: '4', fails: [['| 3 |', '| 4 |']], passes: [['| 3 |', '| 3 points |']] },
    ],

    'triage/undetected-duplicate': [
      {
        project: withTitles('Reset keypad', 'Reset the keypad'),
        marks: 'Reset the keypad',
        passes: [recommend('merge')],
      },
      ...['TODO merge?', 'decide whether to merge'].map((text) => ({
        project: withTitles('Reset keypad', 'Reset the keypad'),
        marks: 'Reset the keypad',
        fails: [recommend(text)],
        passes: [recommend('merge into #1, whether or not it is assigned')],
      })),
    ],
    'triage/duplicate-action': [
      {
        project: withTitles('Reset keypad', 'Reset the keypad'),
        marks: '#2 and #1: keep separate',
        fails: [recommend('keep separate')],
        passes: [recommend('label status/duplicate')],
      },
    ],
    'triage/unflagged-related': [
      {
        project: withTitles('Jam', 'Door jam'),
        marks: 'Door jam',
        passes: [recommend('keep separate')],
      },
    ],
  },
);

const proposalCases = withDefaults(
  { project: () => plan(), file: PROPOSAL },
  {
    'triage/priority-inversion': [
      {
        project: rated(['P1 1', 'P2 1']),
        marks: 'P2',
        fails: [[/(\| 1 \| L.*\n)(.*\n)/, '$2$1']],
      },
    ],
    'triage/over-capacity': [
      {
        project: rated(['P1 L', 'P1 M']),
        marks: 'M',
        fails: [['Capacity: 5', 'Capacity: 4.9']],
      },
    ],
    'triage/oversize-in-sprint': [
      { project: rated(['P1 1', 'P1 13']), marks: '13', passes: [[/\| 2 \|.*\n/, '']] },
    ],
    'triage/p0-not-in-sprint': [
      {
        project: rated(['P1 1', 'P0 8']),
        markedFile: REPORT,
        marks: 'P0',
        fails: [[/\| 2 \|.*\n/, '']],
      },
    ],
    'triage/seated-before-p1': [
      { project: rated(['P1 8', 'P2 1']), marks: 'P2', fails: [[/\| 1 \| L.*\n/, '']] },
    ],
    'triage/missing-override': [
      {
        project: rated(['P0 8', 'P1 8']),
        marks: 'P0',
        passes: [append('Status: over capacity — P0 override')],
      },
    ],
    'triage/wrong-total': [
      {
        marks: '2',
        fails: [append('Total effort: 2 days')],
        passes: [append('Total effort: 0.75 days')],
      },
    ],
    'triage/incomplete-proposal': [
      { marks: HEADER, fails: [['5 team-days', '20 points']], passes: [['team-days', 'days']] },
    ],
    'triage/unread-issue': [
      {
        marks: '#9 Heater (P1)',
        fails: [append('- #9 Heater (P1)')],
        passes: [append('- #9 Heater (P1) is deferred')],
      },
    ],
    'triage/unreviewed-file': [
      { marks: 'Sprint Proposal — 2026-03-02', fails: [write({ [REPORT]: '# Notes' })] },
    ],
    'triage/proposal-disagrees': [{ marks: 'P2', fails: [['P1', 'P2']] }],
  },
);

export const TRIAGE_CASES = { ...reportCases, ...proposalCases };
