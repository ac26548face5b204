import reviewTemplate from '../../../../../data/templates/triage-review.md.njk';
import { formatFinding, type PlainFinding } from '../../../findings/output';
import { escapeMarkdown } from '../../../markdown/plainText';
import { formatTable } from '../../../text/table';
import { template } from '../../../text/template';
import { capitalize, count, joinParagraphs } from '../../../text/wording';
import { nameOf } from '../documents/issueRef';
import { GATE_INFO, GATES, type Gate } from '../gates';
import type { GateStatus } from '../review';
import type { TriageReport } from './report';

const renderMarkdown = template(reviewTemplate, 'markdown');

interface Outcome {
  readonly gates: Readonly<Record<Gate, { readonly status: GateStatus }>>;
  readonly suppressed: readonly unknown[];
}

export function verdictName(verdict: TriageReport['verdict']): string {
  return capitalize(verdict.replace('_', ' '));
}

/** What must be said beside a verdict, such as " with G2 unverified". Empty if there is nothing. */
export function caveatOf({ gates, suppressed }: Outcome): string {
  const unverified = GATES.filter((gate) => gates[gate].status === 'unverified');
  const caveats = [
    unverified.length > 0 && `${unverified.join(', ')} unverified`,
    suppressed.length > 0 && `${count(suppressed.length, 'finding')} suppressed`,
  ].filter(Boolean);
  return caveats.length > 0 ? ` with ${caveats.join(' and ')}` : '';
}

export function formatTriageText(report: TriageReport): string {
  const { file, verdict, confidence } = report;
  return joinParagraphs([
    [
      `${verdictName(verdict).toUpperCase()} (${confidence} confidence)${caveatOf(report)}: ${file}`,
      ...factsOf(report),
    ],
    [formatTable(gateRows(report))],
    [formatTable(questionRows(report))],
    findingsOf(report).map(formatFinding),
    titled(
      'Suppressed by a comment, the baseline or a rule setting:',
      report.suppressed.map((finding) => `  ${formatFinding(finding)}`),
    ),
    titled(
      'Not checked, and so not counted as passed:',
      notChecked(report).map((line) => `  ${line}`),
    ),
  ]);
}

export function formatTriageMarkdown(report: TriageReport): string {
  const { file, verdict, confidence, problems, gates } = report;
  const describe = ({ file, line, message }: PlainFinding): string =>
    escapeMarkdown(`${message} (${file}:${line})`);
  return renderMarkdown({
    file: escapeMarkdown(file),
    verdict: verdictName(verdict),
    caveat: caveatOf(report),
    confidence,
    suppressed: report.suppressed.map(describe),
    facts: factsOf(report).map(escapeMarkdown),
    gates: gateRows(report),
    questions: questionRows(report),
    failures: [...problems, ...GATES.flatMap((gate) => gates[gate].findings)].map(describe),
    notes: GATES.flatMap((gate) => gates[gate].notes).map(describe),
    notChecked: notChecked(report).map(escapeMarkdown),
  });
}

function factsOf({
  strict,
  issues,
  sprint,
  completeness,
  uncounted_tables: uncounted,
}: TriageReport): string[] {
  const excused = issues.flatMap(({ number, repository, priority, excused_as: excuse }) =>
    excuse && (priority === 'P0' || priority === 'P1')
      ? `${nameOf({ number, repository: repository ?? undefined })} (${priority}, ${excuse})`
      : [],
  );
  const { sufficient, coverage, tracker } = completeness;
  const hasP0Days = sprint && sprint.total_days > sprint.non_p0_days;
  const discovery =
    sufficient === null
      ? 'It is not known whether the triage looked widely enough'
      : `The triage ${sufficient ? 'looked' : 'did not look'} widely enough`;
  const capacity = sprint?.effective_capacity ?? undefined;
  const room =
    capacity === undefined
      ? 'but its capacity is not known'
      : `and the limit for work other than P0s is ${capacity}`;
  const unapplied = coverage?.unapplied_terms.join(' ');
  return [
    `${count(issues.length, 'issue')} triaged, ${issues.filter((issue) => issue.in_sprint).length} in the sprint`,
    sprint &&
      `The sprint in ${sprint.file} takes ${count(sprint.total_days, 'day')}${hasP0Days ? `, or ${sprint.non_p0_days} without its P0s` : ''}, ${room}`,
    excused.length > 0 && `Urgent, but left out: ${excused.join(', ')}`,
    ...uncounted.map(
      ({ file, line, heading, rows }) =>
        `Not counted: ${count(rows, 'row')}${heading && ` under "${heading}"`} at ${file}:${line}`,
    ),
    `${discovery}${coverage ? `: it covers ${coverage.covered} of ${count(coverage.total, 'open issue')} in its target area in ${tracker}` : ''}`,
    !sufficient && unapplied && `The issue list cannot answer this part of the query: ${unapplied}`,
    strict &&
      "Strict mode: the report is not approved while a gate is unverified, and that gate's lens is rated 0",
  ].flatMap((fact) => fact || []);
}

function gateRows({ gates }: TriageReport): string[][] {
  return [
    ['Gate', 'Lens', 'Severity', 'Status'],
    ...GATES.map((gate) => {
      const { name, lens, severity } = GATE_INFO[gate];
      return [`${gate} ${name}`, lens, severity, gates[gate].status];
    }),
  ];
}

function questionRows({ questions }: TriageReport): string[][] {
  return [
    ['Question', 'Answered by', 'Weight', 'Rating', 'Contribution'],
    ...questions.map(({ question, answered_by: lens, weight, rating, contribution }) =>
      [question, lens, weight, rating, contribution].map(String),
    ),
  ];
}

function findingsOf({ problems, gates }: TriageReport): PlainFinding[] {
  return [
    ...problems,
    ...GATES.flatMap((gate) =>
      [...gates[gate].findings, ...gates[gate].notes].map((finding) => ({
        ...finding,
        message: `${gate}: ${finding.message}`,
      })),
    ),
  ];
}

function notChecked(report: TriageReport): string[] {
  return report.not_checked.map(({ gate, check, needs }) => `${gate}: ${check} Needs ${needs}.`);
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
}
