import { concat } from '../../../collections';
import { testResultsOf, type TestResults } from '../../../evidence/results/testResults';
import { yieldUnlessCancelled } from '../../../findings/cancellation';
import type { Engine, EngineResult } from '../../../findings/engine';
import type { Finding } from '../../../findings/finding';
import { isUsed, runRules } from '../../../findings/rule';
import { memoize, remember } from '../../../memoize';
import { catalogOf } from '../../../specs/gzkit';
import { testFilesOf } from '../../../tests/projectTags';
import type { AdrAudit } from './model';
import { withHistory, type ProjectAudit } from './projectAudit';
import { adrAround, readProjectWork, readWorkAround } from './projectReading';
import { mayBeAudited } from './queries';
import type { AuditRule } from './rules/auditRule';
import {
  deletedRequirement,
  duplicateBrief,
  missingEvidence,
  noRequirements,
  receiptEvidence,
  uncoveredRequirement,
  unreadableRequirement,
} from './rules/briefRules';
import { missingBrief, statusAhead, tickedButOpen, unreadChecklistRow } from './rules/claimRules';
import { danglingId, dependencyCycle, duplicateId } from './rules/idRules';
import { ignoredLedgerRow, malformedLedgerRow, thresholdsFile } from './rules/inputRules';
import { RESULT_RULES } from './rules/resultRules';
import {
  coversBackfill,
  coversLate,
  historyUnavailable,
  staleRequirement,
  unknownRequirement,
} from './rules/tagRules';
import { hollowTag, unreadTag, weakTest } from './rules/testRules';

/** These look at one ADR at a time, so their findings can be kept with its audit. */
const PER_ADR_RULES = [
  coversBackfill,
  coversLate,
  missingBrief,
  tickedButOpen,
  statusAhead,
  duplicateBrief,
  missingEvidence,
  receiptEvidence,
  uncoveredRequirement,
  unreadableRequirement,
  noRequirements,
  deletedRequirement,
  unreadChecklistRow,
];
const PROJECT_RULES = [
  hollowTag,
  weakTest,
  unreadTag,
  unknownRequirement,
  staleRequirement,
  historyUnavailable,
  thresholdsFile,
  malformedLedgerRow,
  ignoredLedgerRow,
  danglingId,
  duplicateId,
  dependencyCycle,
];

export const auditEngine: Engine = {
  name: 'audit',
  counts: [
    { key: 'adr', noun: 'ADR', isSpec: true },
    { key: 'obpi', noun: 'brief', isSpec: true },
    { key: 'tests', noun: 'test file', isSpec: false },
  ],
  rules: [...PER_ADR_RULES, ...PROJECT_RULES, ...RESULT_RULES],
  async check(project, { strict = false, skipsHistory, signal }) {
    const reading = await readProjectWork(project);
    await yieldUnlessCancelled(signal);
    const config = project.config();
    const audit = await withHistory(reading, {
      backfill: !skipsHistory && isUsed('history', PER_ADR_RULES, config),
      staleness: !skipsHistory && isUsed('history', PROJECT_RULES, config),
    });
    await yieldUnlessCancelled(signal);
    const result = strict ? resultOf(audit, true) : usualResultOf(audit);
    // Test results are read apart, so that a new report does not audit the project again.
    return audit.obpis.length === 0
      ? result
      : withResultFindings(result, audit, await testResultsOf(project));
  },
  async previewFile(whole, path) {
    const project = whole.part('audit');
    const adr = mayBeAudited(path) ? adrAround(project, path) : undefined;
    if (!adr) return [];
    const reading = await readWorkAround(project, adr);
    const audit = await withHistory(reading, { backfill: false, staleness: false });
    return resultOf(audit, false).findings.filter(({ location }) => location.path === path);
  },
};

const usualResultOf = memoize((audit: ProjectAudit) => resultOf(audit, false));
const usualFindings = new WeakMap<AdrAudit, Finding[]>();

export function withResultFindings(
  result: EngineResult,
  { project, obpis }: ProjectAudit,
  results: TestResults,
): EngineResult {
  if (results.reports.length === 0) return result;
  const { findings } = runRules(RESULT_RULES, { obpis, results }, project.config());
  return { ...result, findings: [...result.findings, ...findings] };
}

export function resultOf(audit: ProjectAudit, strict: boolean): EngineResult {
  const { project } = audit;
  const catalog = catalogOf(project);
  const [adr, obpi] = [catalog.adrs.length, catalog.briefs().length];
  const run = (rules: readonly AuditRule[], scope: Partial<ProjectAudit> = {}): Finding[] =>
    runRules(rules, { ...audit, ...scope, strict }, project.config()).findings;
  const findingsIn = (each: AdrAudit): Finding[] =>
    run(PER_ADR_RULES, { adrs: [each], obpis: each.obpis });
  const tests = adr + obpi > 0 ? testFilesOf(project) : [];
  const { ledger, thresholds } = project.config().paths;
  return {
    checked: { adr, obpi, tests: tests.length },
    paths: [
      ...catalog.records().map(({ file }) => file.path),
      ...tests.map(({ path }) => path),
      ...(adr > 0 ? [ledger, thresholds] : []),
    ],
    findings: concat([
      ...audit.adrs.map((each) =>
        strict ? findingsIn(each) : remember(usualFindings, each, () => findingsIn(each)),
      ),
      run(PER_ADR_RULES, { adrs: [], obpis: audit.unlinked }),
      run(PROJECT_RULES),
    ]),
    unreadable: [...project.unreadable(), ...audit.unparsedTests],
  };
}
