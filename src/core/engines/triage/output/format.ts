import reviewTemplate from '../../../../../data/templates/triage-review.md.njk';
import { formatFinding, type PlainFinding } from '../../../findings/output';
import { escapeMarkdown } from '../../../markdown/plainText';
import { formatTable } from '../../../text/table';
import { template } from '../../../text/template';
import { capitalize, count, joinParagraphs } from '../../../text/wording';
import { GATE_INFO, GATES } from '../gates';
import type { TriageReport } from './report';

const renderMarkdown = template(reviewTemplate, 'markdown');

export function verdictName(verdict: TriageReport['verdict']): string {
  return capitalize(verdict.replace('_', ' '));
}

export function formatTriageText(report: TriageReport): string {
  const { file, verdict, confidence } = report;
  return joinParagraphs([
    [
      `${verdictName(verdict).toUpperCase()} (${confidence} confidence): ${file}`,
      ...factsOf(report),
    ],
    [formatTable(gateRows(report))],
    [formatTable(questionRows(report))],
    findingsOf(report).map(formatFinding),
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
    confidence,
    facts: factsOf(report).map(escapeMarkdown),
    gates: gateRows(report),
    questions: questionRows(report),
    failures: [...problems, ...GATES.flatMap((gate) => gates[gate].findings)].map(describe),
    notes: GATES.flatMap((gate) => gates[gate].notes).map(describe),
    notChecked: notChecked(report).map(escapeMarkdown),
  });
}

function factsOf({ strict, issues, sprint, completeness }: TriageReport): string[] {
  const { sufficient, coverage, tracker } = completeness;
  const hasP0Days = sprint && sprint.total_days > sprint.non_p0_days;
  const discovery =
    sufficient === null
      ? 'not known to be sufficient'
      : sufficient
        ? 'sufficient'
        : 'not sufficient';
  const unapplied = coverage?.unapplied_terms.join(' ');
  return [
    `${count(issues.length, 'issue')} triaged, ${issues.filter((issue) => issue.in_sprint).length} in the sprint`,
    sprint &&
      `Sprint: ${sprint.non_p0_days} of ${sprint.effective_capacity ?? 'an undeclared number of'} effective days${hasP0Days ? `, and ${sprint.total_days} with its P0s` : ''}, in ${sprint.file}`,
    `Discovery is ${discovery}${coverage ? `: it covers ${coverage.covered} of ${count(coverage.total, 'open issue')} in its target area in ${tracker}` : ''}`,
    !sufficient && unapplied && `The issue list cannot answer this part of the query: ${unapplied}`,
    strict && 'Strict: an unverified gate withholds approval, and rates its lens 0',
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
