export type { Measurement, Verdict } from './backfill/verdict';
export { auditCheck, findAdr, type AuditCheckOptions } from './gzkit/auditCheck';
export { newVersionedAdr, nextVersion } from './gzkit/authoring/newAdr';
export { newBrief } from './gzkit/authoring/newBrief';
export { newWork, plannedWorkOf } from './gzkit/authoring/plannedWork';
export { tagFormsFor } from './gzkit/authoring/tagForms';
export { coverageOf } from './gzkit/coverage';
export { auditEngine } from './gzkit/engine';
export type { AdrAudit, ObpiAudit, ObpiState, RequirementAudit } from './gzkit/model';
export { newRecordClaims, touchesRecords } from './gzkit/newClaims';
export { obpiSubjects, requirementSubjects } from './gzkit/output/attribution';
export { withProblems, type CheckedAudit, type Concerns } from './gzkit/output/concerns';
export { formatInputProblems, formatReport } from './gzkit/output/formatReport';
export { reportOn } from './gzkit/output/fullReport';
export { auditReportSchema, type AuditReport } from './gzkit/output/report';
export { describeStanding, standingOf, type Standing } from './gzkit/output/standing';
export { auditProject, type ProjectAudit } from './gzkit/projectAudit';
export {
  adrHeading,
  adrNamed,
  displayId,
  mayBeAudited,
  mentionAt,
  tagOriginOf,
  testsOf,
  type CoveringTest,
  type Mention,
} from './gzkit/queries';
export { summarizeRuns, type RunSummary } from '../../evidence/results/taggedResults';
export { starterThresholds, thresholdsOf } from './thresholds';
export {
  checkAnswers,
  completionChange,
  planCompletion,
  withdrawalChange,
  type CompletionAnswers,
  type CompletionPlan,
  type LedgerChange,
  type PassedRun,
} from './gzkit/completing/completion';
