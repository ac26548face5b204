/** Joins the audit to the findings that `check` shows, so that no summary can disagree with them. */

import { unique } from '../collections';
import {
  auditCheck,
  auditProject,
  reportOf,
  standingOf,
  withProblems,
  type AuditCheckOptions,
  type AuditReport,
  type CheckedAudit,
  type ProjectAudit,
} from '../engines/audit';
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
  return remember(checkedAudits, result, async () => join(await auditProject(project), result));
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
  const checked = join(audit, await finishCheck(project, [result], options, files));
  const standings = audit.adrs.map((adr) => standingOf(checked, adr, options));
  return {
    reports: standings.map(reportOf),
    exitCode: worstExitCode(standings.map(({ exitCode }) => exitCode)),
  };
}

function join(audit: ProjectAudit, { findings, suppressed, baselined }: CheckResult): CheckedAudit {
  return withProblems(audit, {
    shown: findings.filter(isAboutTheWork),
    hidden: [...suppressed, ...baselined].filter(isAboutTheWork),
    hasCrashed: findings.some(({ rule }) => rule === checkFailed.id),
  });
}

/** A check that could not be made leaves an ADR unchecked, wherever its finding happens to stand. */
function isAboutTheWork(finding: Finding): boolean {
  const stopsACheck = finding.severity === 'error' && ruleOf(finding)?.obstacle !== undefined;
  return canBeHidden(finding) && !stopsACheck;
}
