import type { CheckOptions } from '../../../../findings/engine';
import { ExitCode, worstExitCode, type VerdictCode } from '../../../../findings/exitCode';
import { isEnabled } from '../../../../findings/rule';
import { count } from '../../../../text/wording';
import { thresholdsOf } from '../../thresholds';
import type { AdrAudit } from '../model';
import { resultsUnder, summarizeRuns } from '../../../../evidence/results/taggedResults';
import { isUnconfirmed, requirementsCalledDone } from '../results';
import { noPassingTest } from '../rules/resultRules';
import { adrSubjects } from './attribution';
import { auditExitCode, buildReport, inputDamage } from './buildReport';
import type { CheckedAudit, Concerns } from './concerns';
import type { AdrState, GateReport } from './report';

/** An ADR's whole verdict: the gate's result, read together with what Problems shows. */
export interface Standing {
  readonly state: AdrState;
  readonly gate: GateReport;
  readonly concerns: Concerns;
  readonly exitCode: VerdictCode;
  /** The state in words, and then what needs a look: "Audit failed", "1 backfilled tag". */
  readonly verdict: readonly string[];
  /** "2/3 OBPIs complete", "5/6 REQs covered", "tests: 7 passed" */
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
  const tags = adr.obpis.flatMap(({ requirements }) => requirements.flatMap(({ tags }) => tags));
  return {
    state,
    gate,
    concerns,
    exitCode: worstExitCode([
      auditExitCode(gate, options),
      audit.results.problems.length > 0 ? ExitCode.userError : ExitCode.ok,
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
      ...(tags.length > 0 ? [`tests: ${summarizeRuns(tags, audit.results).counts}`] : []),
    ],
  };
}

export function describeStanding({ verdict, progress }: Standing): string {
  return [...verdict, ...progress].join(' · ');
}

/** Only an error in Problems is a failure. Work that is merely unfinished is in progress. */
function stateOf(
  { project, hasCrashed, results }: CheckedAudit,
  adr: AdrAudit,
  gate: GateReport,
  { worst }: Concerns,
): AdrState {
  if (worst === 'error') return 'failed';
  if (hasCrashed || inputDamage(project, adr).length + results.problems.length > 0)
    return 'unchecked';
  const isUnfinished =
    adr.obpis.length === 0 ||
    adr.obpis.some(({ state }) => ['open', 'repudiated', 'no-brief'].includes(state));
  if (isUnfinished) return 'in-progress';
  // The gate heeds no baseline or suppression, and some of its checks cannot be switched off.
  if (worst === 'hidden-error' || auditExitCode(gate, {}) !== ExitCode.ok) return 'known-faults';
  if (!thresholdsOf(project).thresholds || gate.covers_backfill_unresolvable.length > 0)
    return 'unchecked';
  const lacksResults = requirementsCalledDone(adr.obpis).some(({ tags }) =>
    isUnconfirmed(resultsUnder(tags, results)),
  );
  if (lacksResults && isEnabled(noPassingTest, project.config())) return 'unchecked';
  return worst === 'warning' ? 'warned' : 'passed';
}
