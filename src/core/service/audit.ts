/** Joins the audit to the findings that `check` shows, so that no summary can disagree with them. */

import { unique } from '../collections';
import {
  auditCheck,
  auditProject,
  reportOn,
  withProblems,
  type AuditCheckOptions,
  type AuditReport,
  type CheckedAudit,
  type ProjectAudit,
} from '../engines/audit';
import { testResultsOf } from '../evidence/results/testResults';
import { worstExitCode, type ExitCode } from '../findings/exitCode';
import type { Finding } from '../findings/finding';
import { checkFailed } from '../findings/rule';
import { remember } from '../memoize';
import type { Project } from '../project/project';
import { finishCheck, type CheckResult } from './check';
import { canBeHidden, ruleOf } from './rules';

const checkedAudits = new WeakMap<CheckResult, Promise<CheckedAudit>>();

/** The audit of a project, given the result of its check. */
export function checkedAuditOf(project: Project, result: CheckResult): Promise<CheckedAudit> {
  return remember(checkedAudits, result, async () =>
    join(project, await auditProject(project), result),
  );
}

/** The gate. It runs the rules of `check`, but reads no more of the project than the ADRs need. */
export async function auditReports(
  project: Project,
  id: string | undefined,
  options: AuditCheckOptions,
): Promise<{ reports: AuditReport[]; exitCode: ExitCode }> {
  const { audit, result } = await auditCheck(project, id, options);
  const paths = unique([
    ...audit.records.map(({ file }) => file.path),
    ...result.findings.map(({ location }) => location.path),
  ]);
  const files = paths.flatMap((path) => project.file(path) ?? []);
  const checked = await join(project, audit, await finishCheck(project, [result], options, files));
  const reports = audit.adrs.map((adr) => reportOn(checked, adr, options));
  return { reports, exitCode: worstExitCode(reports.map(({ verdict }) => verdict.exit_code)) };
}

async function join(
  project: Project,
  audit: ProjectAudit,
  { findings, suppressed, baselined }: CheckResult,
): Promise<CheckedAudit> {
  const problems = {
    shown: findings.filter(isAboutTheWork),
    hidden: [...suppressed, ...baselined].filter(isAboutTheWork),
    hasCrashed: findings.some(({ rule }) => rule === checkFailed.id),
  };
  return withProblems(audit, problems, await testResultsOf(project));
}

/** A check that could not be made leaves an ADR unchecked, wherever its finding happens to stand. */
function isAboutTheWork(finding: Finding): boolean {
  const stopsACheck = finding.severity === 'error' && ruleOf(finding)?.obstacle !== undefined;
  return canBeHidden(finding) && !stopsACheck;
}
