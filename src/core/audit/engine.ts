import type { CheckOptions, Engine, EngineResult } from '../findings/engine';
import { runRules } from '../findings/rule';
import { memoize } from '../memoize';
import { catalogOf } from '../records/catalog';
import { auditProject, type ProjectAudit } from './projectAudit';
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
import { testFilesOf } from '../tags/projectTags';

const rules = [
  coversBackfill,
  coversLate,
  unknownRequirement,
  staleRequirement,
  historyUnavailable,
  missingBrief,
  tickedButOpen,
  statusAhead,
  duplicateBrief,
  missingEvidence,
  receiptEvidence,
  uncoveredRequirement,
  unreadableRequirement,
  thresholdsFile,
  malformedLedgerRow,
  danglingId,
  duplicateId,
  dependencyCycle,
];

export const auditEngine: Engine = {
  name: 'audit',
  rules,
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
  return {
    checked: { adr, obpi, tests: adr + obpi > 0 ? testFilesOf(project).length : 0 },
    findings: runRules(rules, { ...audit, ...options }, project.config()),
  };
}
