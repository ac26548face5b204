import type { CheckOptions } from '../../../../findings/engine';
import { ExitCode } from '../../../../findings/exitCode';
import { isRaised } from '../../../../findings/rule';
import { shortSha } from '../../../../history/commitGraph';
import type { Config } from '../../../../project/config';
import type { Project } from '../../../../project/project';
import { receiptId } from '../../../../specs/gzkit/completion';
import { shortId } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { compareNaturally } from '../../../../text/order';
import { formatLocation, lineNumber } from '../../../../text/position';
import type { Problem } from '../../../../text/problem';
import { coverageOf, type Coverage } from '../coverage';
import { tagsJudged, type AdrAudit, type Judged, type ObpiAudit } from '../model';
import { hidesRequirements, lackOfRequirements, uncoveredRequirement } from '../rules/briefRules';
import { coversBackfill, coversLate } from '../rules/tagRules';
import type { GateReport, MeasuredTag, Tally } from './report';

type KeysFrom<Prefix extends string> = Pick<GateReport, keyof GateReport & `${Prefix}${string}`>;

export function buildReport(project: Project, audit: AdrAudit, options: CheckOptions): GateReport {
  const config = project.config();
  const briefed = audit.obpis.filter(({ brief }) => brief);
  const damage = inputDamage(project, audit);
  const findings = obpiFindings(audit.obpis);
  const coverage = coveragePart(briefed, config);
  return {
    adr: audit.id,
    passed:
      findings.length + coverage.coverage_blocking.length + damage.length === 0 &&
      !hidesRequirements(audit, config),
    checked_obpis: briefed.map(({ id }) => id),
    complete_obpis: briefed.filter(({ state }) => state === 'complete').map(({ id }) => id),
    findings,
    ...coverage,
    ...tagPart(audit, config, options),
    input_problems: [...damage, ...documentProblems(project, audit)].map(toInputProblem),
  };
}

export function toInputProblem({
  location,
  message,
}: Problem): GateReport['input_problems'][number] {
  return { file: location.path, line: lineNumber(location), message };
}

/** Faults in the input that fail the audit: a damaged ledger row may be a repudiation. */
export function inputDamage(project: Project, audit: AdrAudit): Problem[] {
  return [
    ...project.config().problems,
    ...project.unreadable(),
    ...audit.unparsedTests,
    ...ledgerOf(project).problems,
  ];
}

export function auditExitCode(report: GateReport, { strict }: CheckOptions): ExitCode {
  const flagged = [...report.covers_backfill_findings, ...report.covers_late_findings];
  if (!report.passed) return ExitCode.userError;
  if (flagged.some(({ severity }) => severity === 'blocking')) return ExitCode.policyBreach;
  if (strict && report.covers_backfill_unresolvable.length > 0) return ExitCode.systemError;
  return ExitCode.ok;
}

function obpiFindings(obpis: readonly ObpiAudit[]): GateReport['findings'] {
  if (obpis.length === 0) return [{ id: null, issue: 'No OBPI briefs are linked to this ADR.' }];
  const faulty = obpis.filter(({ issues }) => issues.length > 0);
  const unbriefedFirst = faulty.toSorted((a, b) => Number(!!a.brief) - Number(!!b.brief));
  return unbriefedFirst.map(({ id, brief, body, issues }) => {
    const issue = issues.join('; ');
    if (!brief) return { id, issue };
    return {
      id,
      file: brief.file.path,
      issue,
      frontmatter_status: brief.status?.toLowerCase() ?? null,
      brief_status: body?.statusLabel?.toLowerCase() ?? null,
    };
  });
}

function coveragePart(obpis: readonly ObpiAudit[], config: Config): KeysFrom<'coverage'> {
  const whole = coverageOf(obpis.flatMap(({ requirements }) => requirements));
  const gapsBlock = isRaised(uncoveredRequirement, config);
  const gaps = whole.uncovered
    .toSorted((a, b) => compareNaturally(a.id, b.id))
    .map((requirement) => ({
      requirement,
      row: {
        id: requirement.id,
        issue: 'REQ not covered by any @covers test annotation.',
        severity: gapsBlock && requirement.owesTest ? ('blocking' as const) : ('advisory' as const),
      },
    }));
  const rows = gaps.map(({ row }) => row);
  const advisory = (owed: boolean): GateReport['coverage_advisory_exempt'] =>
    gaps
      .filter(
        ({ requirement, row }) => row.severity === 'advisory' && requirement.owesTest === owed,
      )
      .map(({ requirement, row }) => ({ ...row, kind: requirement.kind.toUpperCase() }));

  return {
    coverage: {
      ...tallyOf(whole),
      by_obpi: obpis
        .map(({ id, requirements }) => ({
          obpi: shortId(id),
          ...tallyOf(coverageOf(requirements)),
        }))
        .filter(({ total_reqs }) => total_reqs > 0),
      uncovered: rows.map(({ id, severity }) => ({ req_id: id, severity })),
    },
    coverage_findings: rows,
    coverage_blocking: rows.filter(({ severity }) => severity === 'blocking'),
    coverage_advisory: rows.filter(({ severity }) => severity === 'advisory'),
    coverage_advisory_behavior: advisory(true),
    coverage_advisory_exempt: advisory(false),
  };
}

function tallyOf({ total, covered, uncovered, percent }: Coverage): Tally {
  return {
    total_reqs: total,
    covered_reqs: covered,
    uncovered_reqs: uncovered.length,
    coverage_percent: percent,
  };
}

function tagPart(audit: AdrAudit, config: Config, { strict }: CheckOptions): KeysFrom<'covers_'> {
  const backfillBlocks = audit.failsClosed || strict === true || isRaised(coversBackfill, config);
  const flagged = (
    kind: 'backfill' | 'late',
    blocks: boolean,
  ): GateReport['covers_late_findings'] =>
    tagsJudged(audit, kind).map((judged) => ({
      ...measured(judged),
      severity: blocks ? 'blocking' : 'warning',
      remedy: judged.verdict.remedy,
    }));

  return {
    covers_backfill_findings: flagged('backfill', backfillBlocks),
    covers_backfill_unresolvable: tagsJudged(audit, 'unresolvable').map(
      ({ tag, verdict }) =>
        `${formatLocation(tag.location)} REQ ${tag.requirement} introducing commit unresolvable (${verdict.cause})`,
    ),
    covers_late_findings: flagged('late', isRaised(coversLate, config)),
    covers_backfill_excused: tagsJudged(audit, 'excused').map((judged) => ({
      ...measured(judged),
      ...judged.verdict.excuse,
    })),
    covers_backfill_cleared: tagsJudged(audit, 'cleared').map((judged) => ({
      ...measured(judged),
      rewriting_commit_sha: shortSha(judged.verdict.rewrite),
    })),
    covers_tags: audit.tags.length,
  };
}

function measured({
  tag,
  obpi: { completion },
  verdict,
}: Judged<'backfill' | 'late' | 'excused' | 'cleared'>): MeasuredTag {
  const { origin, gap, claim } = verdict;
  const receipt = completion.closingReceipts.find(
    ({ line }) => line === claim.location.range.start.line,
  );
  return {
    req_id: tag.requirement,
    file: tag.location.path,
    line: lineNumber(tag.location),
    introducing_commit_sha: origin.commit ? shortSha(origin.commit) : 'uncommitted',
    closing_receipt_id: receipt ? receiptId(receipt) : '',
    gap_commits: gap.commits,
    gap_days: gap.days,
    direction: gap.direction,
  };
}

function documentProblems(project: Project, audit: AdrAudit): Problem[] {
  const { adr, body, obpis, deletedRequirements } = audit;
  const records = [adr, ...obpis.flatMap(({ brief }) => brief ?? [])];
  return [
    ...records.flatMap(({ frontMatterProblem }) => frontMatterProblem ?? []),
    ...body.unreadRows,
    ...obpis.flatMap((obpi) => [...(obpi.body?.unreadable ?? []), ...lackOfRequirements(obpi)]),
    ...deletedRequirements,
    ...ledgerOf(project).ignored,
  ];
}
