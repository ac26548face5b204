import { ExitCode } from '../../../../findings/exitCode';
import type { Project } from '../../../../project/project';
import { count } from '../../../../text/wording';
import { thresholdsOf } from '../../thresholds';
import type { AdrAudit, ObpiState } from '../model';
import { auditExitCode, buildReport, inputDamage } from './buildReport';
import type { AuditReport } from './report';

/**
 * An audit at a glance. The command only passes or fails, but the editor tells work that is
 * `in-progress` from a false claim, which has `failed`.
 */
export interface Standing {
  readonly state: 'passed' | 'in-progress' | 'failed' | 'unchecked';
  /** "2/3 OBPIs complete" */
  readonly progress: string;
  /** "5/6 REQs covered" */
  readonly coverage: string;
  /** "1 backfilled tag", and whatever else needs a look. */
  readonly concerns: readonly string[];
}

export function standingOf(project: Project, audit: AdrAudit): Standing {
  const report = buildReport(project, audit, {});
  const { covered_reqs: covered, total_reqs: total } = report.coverage;
  const inState = (state: ObpiState): number =>
    audit.obpis.filter((obpi) => obpi.state === state).length;
  const concerns = [
    [inState('no-brief'), 'missing brief'],
    [inState('duplicate'), 'duplicate brief'],
    [inState('unproven'), 'unproven OBPI'],
    [report.covers_backfill_findings.length, 'backfilled tag'],
    [report.covers_late_findings.length, 'late tag'],
    [report.covers_backfill_unresolvable.length, 'unchecked tag'],
  ] as const;
  return {
    state: stateOf(project, audit, report),
    progress:
      audit.obpis.length === 0
        ? 'no OBPIs'
        : `${inState('complete')}/${count(audit.obpis.length, 'OBPI')} complete`,
    coverage: total === 0 ? 'no REQs' : `${covered}/${count(total, 'REQ')} covered`,
    concerns: concerns
      .filter(([amount]) => amount > 0)
      .map(([amount, noun]) => count(amount, noun)),
  };
}

function stateOf(project: Project, audit: AdrAudit, report: AuditReport): Standing['state'] {
  const hasFalseClaim =
    audit.obpis.some(({ state }) => ['unproven', 'no-brief', 'duplicate'].includes(state)) ||
    auditExitCode({ ...report, passed: true }, {}) === ExitCode.policyBreach;
  if (hasFalseClaim) return 'failed';
  if (inputDamage(project, audit).length > 0) return 'unchecked';
  if (report.findings.length > 0) return 'in-progress';
  if (!report.passed) return 'failed';
  const lacksHistoryCheck =
    !thresholdsOf(project).thresholds || report.covers_backfill_unresolvable.length > 0;
  return lacksHistoryCheck ? 'unchecked' : 'passed';
}
