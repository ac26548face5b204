import assert from 'node:assert/strict';
import { triageReportSchema } from '../../src/core/engines/triage/output/report';
import { cli, folderWith } from './projects';

export const REPORT = 'plans/triage-2026-03-02.md';
export const PROPOSAL = 'plans/sprint-proposal.md';

export const ALL_MODES = `User-assigned: selected
Artifact-driven: skipped — nothing was merged this week
Search-based: skipped — no milestone was given`;

const TITLES = 'Latch Keypad Printer Courier Invoice Battery Camera Antenna Heater Beacon'.split(
  ' ',
);

/** From "P1 3", "P0 M": issues 1, 2, … with titles that share no word. */
export function issues(...ratings) {
  return ratings.map((rating, index) => {
    const [priority, effort] = rating.split(' ');
    const notes = priority === 'P0' ? 'P0: doors stay open — parcels can be taken' : '';
    return { number: index + 1, title: TITLES[index], priority, effort, notes };
  });
}

export function titled(...titles) {
  return titles.map((title, index) => ({
    number: index + 1,
    title,
    priority: 'P3',
    effort: '1',
    notes: '',
  }));
}

export function table(header, rows) {
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

export function issueTable(rows) {
  return table(
    ['#', 'Title', 'Priority', 'Effort', 'Notes'],
    rows.map(({ number, title, priority, effort, notes }) => [
      number,
      title,
      priority,
      effort,
      notes,
    ]),
  );
}

export function reportText({
  rows = issues('P1 3'),
  modes = ALL_MODES,
  duplicates = 'None.',
  end = '',
} = {}) {
  return `# Triage Report — 2026-03-02

## Discovery Mode

${modes}

## Triaged Issues

${issueTable(rows)}

## Duplicates Detected

${duplicates}

${end}`;
}

export function proposalText(rows, { capacity = 5, tail = '' } = {}) {
  return `# Sprint Proposal — 2026-03-02

Capacity: ${capacity} team-days

${issueTable(rows)}

${tail}`;
}

/** A report and its proposal. `seated` lists issue numbers, and by default all of them. */
export function plan({ rows = issues('P1 3'), seated, capacity, tail, ...report } = {}) {
  const seats = seated?.map((number) => rows[number - 1]) ?? rows;
  return folderWith({
    [REPORT]: reportText({ rows, ...report }),
    [PROPOSAL]: proposalText(seats, { capacity, tail }),
  });
}

export function trackerIssue(number, ...labels) {
  return {
    number,
    title: `Issue ${number}`,
    state: 'OPEN',
    labels: labels.map((name) => ({ name })),
  };
}

/** Holds the output to its schema, and adds the gates as six letters: pass, fail or unverified. */
export async function review(sandbox, ...flags) {
  const { stdout, stderr, exitCode } = await cli(
    sandbox,
    'triage',
    'review',
    REPORT,
    '--json',
    ...flags,
  );
  assert.notEqual(stdout, '', stderr);
  const report = triageReportSchema.parse(JSON.parse(stdout));
  const gates = Object.values(report.gates);
  const findings = [
    ...report.problems,
    ...gates.flatMap((gate) => [...gate.findings, ...gate.notes]),
  ];
  return {
    ...report,
    exitCode,
    stderr,
    findings,
    rules: findings.map(({ rule }) => rule.replace('triage/', '')),
    marks: gates.map(({ status }) => status[0]).join(''),
  };
}

export function reviewAgainst(sandbox, list, ...flags) {
  sandbox.write({ 'open.json': typeof list === 'string' ? list : JSON.stringify(list, null, 2) });
  return review(sandbox, '--issues', 'open.json', ...flags);
}
