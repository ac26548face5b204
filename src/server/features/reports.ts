import { auditCheck } from '../../core/audit/auditCheck';
import { formatInputProblems, formatReport } from '../../core/audit/output/formatReport';
import { standingOf } from '../../core/audit/output/standing';
import { auditProject } from '../../core/audit/projectAudit';
import { UserError } from '../../core/project/userError';
import { headingOf } from '../../core/records/header';
import type { AdrChoice } from '../protocol';
import type { Session } from '../session';
import { describeStanding } from './labels';

export async function adrChoices(session: Session): Promise<AdrChoice[]> {
  const { project, adrs } = await auditProject(session.project);
  return adrs.map((audit) => ({
    root: session.uriOf(''),
    id: audit.id,
    uri: session.uriOf(audit.adr.file.path),
    title: headingOf(audit.adr.file).title,
    summary: describeStanding(standingOf(project, audit)),
  }));
}

/** What `adr audit-check` would print on both of its streams. */
export async function auditReport(session: Session, id: string): Promise<string> {
  try {
    const { reports } = await auditCheck(session.project, id, { exemptions: true });
    return [...reports.map(formatReport), formatInputProblems(reports)].filter(Boolean).join('\n');
  } catch (error) {
    if (error instanceof UserError) return `${error.message}\n`;
    throw error;
  }
}
