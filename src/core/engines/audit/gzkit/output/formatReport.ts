import { groupBy, unique, uniqueBy } from '../../../../collections';
import { countStates } from '../../../../evidence/results/testResults';
import { ExitCode } from '../../../../findings/exitCode';
import { formatFinding } from '../../../../findings/output';
import { count, joinParagraphs } from '../../../../text/wording';
import type { AuditReport, MeasuredTag, Tally } from './report';

/** The rules whose findings the gate's own lines already give. */
const RULES_OF_THE_GATE = new Set([
  'audit/covers-backfill',
  'audit/covers-late',
  'audit/missing-brief',
  'audit/duplicate-brief',
  'audit/missing-evidence',
  'audit/receipt-evidence',
  'audit/uncovered-req',
]);

/** The report as text. Problems in the input are not results, so they are not part of it. */
export function formatReport(report: AuditReport): string {
  return joinParagraphs([
    [verdictLine(report), `ADR audit-check: ${report.adr}`, ...completion(report)],
    coverage(report),
    testResults(report),
    flagged(report.covers_backfill_findings, 'Backfill', 'covers-backfill'),
    flagged(report.covers_late_findings, 'Late', 'late-tag'),
    listed(
      `UNCHECKED ${report.covers_backfill_unresolvable.length} tag(s) with no readable history:`,
      report.covers_backfill_unresolvable,
    ),
    otherProblems(report),
    tagCounts(report),
  ]);
}

/** Each problem once, although a damaged ledger is a problem in every report. */
export function formatInputProblems(reports: readonly AuditReport[]): string {
  const problems = reports.flatMap((report) => report.input_problems);
  return unique(problems.map(({ file, line, message }) => `${file}:${line}: ${message}\n`)).join(
    '',
  );
}

/** "PASS" stands here only when the exit code is 0, every check was made and nothing was found. */
function verdictLine({ adr, verdict: { state, summary, exit_code } }: AuditReport): string {
  const withoutFailure = state === 'passed' ? 'PASS' : 'WARN';
  return `${exit_code === ExitCode.ok ? withoutFailure : 'FAIL'} ${adr}: ${summary}`;
}

function testResults({ test_results: { reports, tests } }: AuditReport): string[] {
  if (reports.length === 0) return ['Tests: not run (no test report was read; see --results)'];
  const states = uniqueBy(tests, ({ id }) => id).map(({ result }) => ({ state: result }));
  const counts = countStates(states).join(', ') || 'none';
  const others = tests.filter(({ result }) => result !== 'passed');
  return [
    `Tests: ${counts} (${count(reports.length, 'report')})`,
    ...others.map(({ req_id, id, result }) => `  - ${req_id} ${result}: ${id}`),
  ];
}

function otherProblems({ problems }: AuditReport): string[] {
  const others = problems.filter(({ rule }) => !RULES_OF_THE_GATE.has(rule));
  return listed(`Problems: ${others.length} more finding(s):`, others.map(formatFinding));
}

function completion({
  verdict,
  passed,
  findings,
  complete_obpis,
  coverage_blocking,
}: AuditReport): string[] {
  // Work can be complete and still not pass, as when one of its tests fails.
  const hasOnlyOtherFaults = verdict.exit_code === ExitCode.policyBreach;
  if (passed || hasOnlyOtherFaults)
    return listed('PASS All linked OBPIs are completed with evidence.', complete_obpis);
  const failures = findings.map(({ id, issue }) => (id === null ? issue : `${id}: ${issue}`));
  const failed = [
    ...listed(`FAIL ${findings.length} OBPI finding(s):`, failures),
    ...listed(
      `FAIL ${coverage_blocking.length} REQ(s) missing @covers traceability:`,
      coverage_blocking.map(({ id }) => id),
    ),
  ];
  return [
    ...(failed.length > 0 ? failed : ['FAIL Part of the input could not be read, or is missing.']),
    ...listed('Complete:', complete_obpis),
  ];
}

function coverage(report: AuditReport): string[] {
  const {
    coverage: total,
    coverage_advisory_behavior: gaps,
    coverage_advisory_exempt: exempt,
  } = report;
  if (total.total_reqs === 0) return ['Coverage: no REQs found'];
  return [
    `Coverage: ${total.covered_reqs}/${total.total_reqs} REQs covered (${percent(total)})`,
    ...total.by_obpi.map(
      (obpi) => `  ${obpi.obpi}: ${obpi.covered_reqs}/${obpi.total_reqs} (${percent(obpi)})`,
    ),
    ...listed(
      `Advisory ${gaps.length} REQ(s) without a covering test:`,
      gaps.map(({ id }) => id),
    ),
    ...listed(
      `Advisory ${exempt.length} REQ(s) that need no test:`,
      exempt.map(({ id, kind }) => `${id} [${kind}]`),
    ),
  ];
}

function flagged(tags: AuditReport['covers_late_findings'], label: string, name: string): string[] {
  if (tags.length === 0) return [];
  const blocks = tags.some(({ severity }) => severity === 'blocking');
  return [
    blocks
      ? `FAIL ${tags.length} ${name} finding(s):`
      : `${label} ${tags.length} ${name} warning(s):`,
    ...[...groupBy(tags, ({ remedy }) => remedy)].flatMap(([remedy, alike]) =>
      [...alike.map(describeTag), remedy].map((line) => `  ${line}`),
    ),
  ];
}

function describeTag(tag: MeasuredTag): string {
  const direction = tag.direction === 'same' ? 'from' : tag.direction;
  const gap = `${tag.gap_commits}c / ${tag.gap_days}d ${direction} receipt ${tag.closing_receipt_id}`;
  return `${tag.file}:${tag.line} REQ ${tag.req_id} introduced @ ${tag.introducing_commit_sha} (${gap})`;
}

function tagCounts(report: AuditReport): string[] {
  const { covers_backfill_excused: excused, covers_backfill_cleared: cleared } = report;
  const counts = [
    `${report.covers_backfill_findings.length} backfilled`,
    `${report.covers_late_findings.length} late`,
    `${excused.length} excused`,
    `${cleared.length} cleared by a rewrite`,
  ];
  const byReason = groupBy(
    excused,
    ({ reason, detail }) => `Excused (${reason}) because ${detail}:`,
  );
  const places = (tags: readonly MeasuredTag[]): string[] =>
    [...groupBy(tags, ({ file }) => file)].map(
      ([file, inFile]) => `${file}:${unique(inFile.map(({ line }) => line)).join(', ')}`,
    );
  return [
    `Tags: ${report.covers_tags} found; ${counts.join(', ')}`,
    ...[...byReason].flatMap(([heading, tags]) => listed(heading, places(tags))),
    ...listed('Cleared because the test was rewritten outside the window:', places(cleared)),
  ];
}

function listed(heading: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [heading, ...items.map((item) => `  - ${item}`)];
}

function percent({ coverage_percent }: Tally): string {
  return `${coverage_percent.toFixed(1)}%`;
}
