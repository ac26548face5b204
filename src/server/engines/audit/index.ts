import {
  adrHeading,
  describeStanding,
  standingOf,
  starterThresholds,
} from '../../../core/engines/audit';
import { UserError } from '../../../core/project/userError';
import * as operations from '../../../core/service/operations';
import type { ServerEngine } from '../../features/serverEngine';
import { adrsRequest, thresholdsRequest, type AdrChoice } from '../../protocol';
import type { Session } from '../../session';
import { answerCompletionRequests } from './completion';
import { currentAudit } from './currentAudit';
import { auditHover } from './hover';
import { auditLenses } from './lenses';
import { auditTree } from './tree';

export const audit: ServerEngine = {
  hover: auditHover,
  lenses: auditLenses,
  branches: { audit: auditTree },
  reports: { audit: auditReport },
  requests(connection, workspace) {
    answerCompletionRequests(connection, workspace);
    connection.onRequest(adrsRequest, async () =>
      (await Promise.all(workspace.sessions().map(adrChoices))).flat(),
    );
    connection.onRequest(thresholdsRequest, () =>
      workspace.projects().map((session) => {
        const { path, text } = starterThresholds(session.project);
        return { uri: session.uriOf(path), text };
      }),
    );
  },
};

async function adrChoices(session: Session): Promise<AdrChoice[]> {
  const checked = await currentAudit(session);
  return checked.adrs.map((each) => ({
    root: session.id,
    kind: 'audit',
    id: each.id,
    uri: session.uriOf(each.adr.file.path),
    title: adrHeading(each.adr).title,
    summary: describeStanding(standingOf(checked, each)),
  }));
}

/** What `adr audit-check` would print on stdout and stderr. */
async function auditReport({ project }: Session, id: string): Promise<string> {
  try {
    const { text, notes } = await operations.audit(project, id, { exemptions: true });
    return [text(), notes].filter(Boolean).join('\n');
  } catch (error) {
    if (error instanceof UserError) return `${error.message}\n`;
    throw error;
  }
}
