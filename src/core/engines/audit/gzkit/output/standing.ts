import type { CheckOptions } from '../../../../findings/engine';
import { ExitCode, worstExitCode } from '../../../../findings/exitCode';
import { toPlainFinding } from '../../../../findings/output';
import { count } from '../../../../text/wording';
import { thresholdsOf } from '../../thresholds';
import type { AdrAudit } from '../model';
import { adrSubjects } from './attribution';
import { auditExitCode, buildReport, inputDamage } from './buildReport';
import type { CheckedAudit, Concerns } from './concerns';
import type { AdrState, AuditReport, GateReport } from './report';

/** An ADR's whole verdict: the gate's result, read together with what Problems shows. */
export interface Standing {
  readonly state: AdrState;
  readonly gate: GateReport;
  readonly concerns: Concerns;
  readonly exitCode: ExitCode;
  /** The state in words, and then what needs a look: "Audit failed", "1 backfilled tag". */
  readonly verdict: readonly string[];
  /** "2/3 OBPIs complete", "5/6 REQs covered" */
  readonly progress: readonly string[];
}

const STATE_NAMES: Readonly<Record<AdrState, string>> = {
  failed: 'Audit failed',
  unchecked: 'Not fully checked',
  'known-faults': 'Known faults',
  'in-progress': 'In progress',
  warned: 'Passed with warnings',
  passed: 'Audit passed',
};

export function standingOf(
  audit: CheckedAudit,
  adr: AdrAudit,
  options: CheckOptions = {},
): Standing {
  const gate = buildReport(audit.project, adr, options);
  const concerns = audit.concernsAbout(adrSubjects(adr));
  const state = stateOf(audit, adr, gate, concerns);
  const unchecked = gate.covers_backfill_unresolvable.length;
  const { covered_reqs: covered, total_reqs: total } = gate.coverage;
  return {
    state,
    gate,
    concerns,
    exitCode: worstExitCode([
      auditExitCode(gate, options),
      concerns.worst === 'error' ? ExitCode.policyBreach : ExitCode.ok,
      audit.hasCrashed ? ExitCode.systemError : ExitCode.ok,
    ]),
    verdict: [
      STATE_NAMES[state],
      ...concerns.counts,
      ...(unchecked > 0 ? [count(unchecked, 'unchecked tag')] : []),
    ],
    progress: [
      adr.obpis.length === 0
        ? 'no OBPIs'
        : `${gate.complete_obpis.length}/${count(adr.obpis.length, 'OBPI')} complete`,
      total === 0 ? 'no REQs' : `${covered}/${count(total, 'REQ')} covered`,
    ],
  };
}

export function describeStanding({ verdict, progress }: Standing): string {
  return [...verdict, ...progress].join(' · ');
}

export function reportOf(standing: Standing): AuditReport {
  const { gate, state, exitCode, concerns } = standing;
  return {
    ...gate,
    verdict: { state, summary: describeStanding(standing), exit_code: exitCode },
    problems: concerns.findings.map(toPlainFinding),
  };
}

/** Only an error in Problems is a failure. Work that is merely unfinished is in progress. */
function stateOf(
  { project, hasCrashed }: CheckedAudit,
  adr: AdrAudit,
  gate: GateReport,
  { worst }: Concerns,
): AdrState {
  if (worst === 'error') return 'failed';
  if (hasCrashed || inputDamage(project, adr).length > 0) return 'unchecked';
  const isUnfinished =
    adr.obpis.length === 0 ||
    adr.obpis.some(({ state }) => ['open', 'repudiated', 'no-brief'].includes(state));
  if (isUnfinished) return 'in-progress';
  // The gate heeds no baseline or suppression, and some of its checks cannot be switched off.
  if (worst === 'hidden-error' || auditExitCode(gate, {}) !== ExitCode.ok) return 'known-faults';
  if (!thresholdsOf(project).thresholds || gate.covers_backfill_unresolvable.length > 0)
    return 'unchecked';
  return worst === 'warning' ? 'warned' : 'passed';
}
