import { concat } from '../../../collections';
import type { CheckOptions, Engine, EngineResult } from '../../../findings/engine';
import type { Finding } from '../../../findings/finding';
import { runRules } from '../../../findings/rule';
import { memoize, reusing } from '../../../memoize';
import { catalogOf } from '../../../specs/gzkit/catalog';
import { testFilesOf } from '../../../tests/projectTags';
import { auditProject, type ProjectAudit } from './projectAudit';
import type { AuditRule } from './rules/auditRule';
import {
  duplicateBrief,
  missingEvidence,
  receiptEvidence,
  uncoveredRequirement,
  unreadableRequirement,
} from './rules/briefRules';
import { missingBrief, tickedButOpen } from './rules/checklistRules';
import { danglingId, dependencyCycle, duplicateId, statusAhead } from './rules/idRules';
import { malformedLedgerRow, thresholdsFile } from './rules/inputRules';
import {
  coversBackfill,
  coversLate,
  historyUnavailable,
  staleRequirement,
  unknownRequirement,
} from './rules/tagRules';

/** These look at one ADR or OBPI at a time, so what they find lasts as long as its audit does. */
const LOCAL = [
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
];
const PROJECT_WIDE = [
  unknownRequirement,
  staleRequirement,
  historyUnavailable,
  thresholdsFile,
  malformedLedgerRow,
  danglingId,
  duplicateId,
  dependencyCycle,
];
const reuseFindings = reusing<Finding[]>();

export const auditEngine: Engine = {
  name: 'audit',
  counts: [
    { key: 'adr', noun: 'ADR', isSpec: true },
    { key: 'obpi', noun: 'brief', isSpec: true },
    { key: 'tests', noun: 'test file', isSpec: false },
  ],
  rules: [...LOCAL, ...PROJECT_WIDE],
  async check(project, { strict = false }) {
    const audit = await auditProject(project);
    return strict ? resultOf(audit, { strict }) : usualResultOf(audit);
  },
};

const usualResultOf = memoize((audit: ProjectAudit) => resultOf(audit, {}));

function resultOf(audit: ProjectAudit, options: CheckOptions): EngineResult {
  const { project } = audit;
  const catalog = catalogOf(project);
  const [adr, obpi] = [catalog.adrs.length, catalog.briefs().length];
  const run = (some: readonly AuditRule[], part: Partial<ProjectAudit> = {}): Finding[] =>
    runRules(some, { ...audit, ...part, ...options }, project.config()).findings;
  return {
    checked: { adr, obpi, tests: adr + obpi > 0 ? testFilesOf(project).length : 0 },
    findings: concat([
      ...audit.adrs.map((each) =>
        reuseFindings(each, [options.strict], () =>
          run(LOCAL, { adrs: [each], obpis: each.obpis }),
        ),
      ),
      run(LOCAL, { adrs: [], obpis: audit.unlinked }),
      run(PROJECT_WIDE),
    ]),
  };
}
