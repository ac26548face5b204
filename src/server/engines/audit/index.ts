import {
  auditCheck,
  auditProject,
  formatInputProblems,
  formatReport,
  standingOf,
} from '../../../core/engines/audit';
import { buildScoreReport, formatScorecard, prdReviewOf } from '../../../core/engines/prd';
import { buildTriageReport, formatTriageText, triageReviewOf } from '../../../core/engines/triage';
import { UserError } from '../../../core/project/userError';
import { headingOf } from '../../../core/specs/gzkit/header';
import type { AdrChoice, ReportAddress } from '../../protocol';
import type { Session } from '../../session';
import { describeStanding } from '../../features/labels';

export async function adrChoices(session: Session): Promise<AdrChoice[]> {
  const { project, adrs } = await auditProject(session.project);
  return adrs.map((audit) => ({
    root: session.id,
    kind: 'audit',
    id: audit.id,
    uri: session.uriOf(audit.adr.file.path),
    title: headingOf(audit.adr.file).title,
    summary: describeStanding(standingOf(project, audit)),
  }));
}

export async function reportText(session: Session, { kind, id }: ReportAddress): Promise<string> {
  switch (kind) {
    case 'audit':
      return auditReport(session, id);
    case 'scorecard': {
      const review = await prdReviewOf(session.project, id);
      return review ? formatScorecard(buildScoreReport(review)) : `${id} is no longer a PRD.\n`;
    }
    case 'triage': {
      const review = triageReviewOf(session.project, id);
      return review
        ? formatTriageText(buildTriageReport(review))
        : `${id} is no longer a triage report.\n`;
    }
  }
}

/** What `adr audit-check` would print on both of its streams. */
async function auditReport(session: Session, id: string): Promise<string> {
  try {
    const { reports } = await auditCheck(session.project, id, { exemptions: true });
    return [...reports.map(formatReport), formatInputProblems(reports)].filter(Boolean).join('\n');
  } catch (error) {
    if (error instanceof UserError) return `${error.message}\n`;
    throw error;
  }
}
