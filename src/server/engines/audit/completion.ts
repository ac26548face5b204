import type { Connection } from 'vscode-languageserver';
import { displayId, type LedgerChange, type ObpiAudit } from '../../../core/engines/audit';
import type { Project } from '../../../core/project/project';
import { UserError } from '../../../core/project/userError';
import * as operations from '../../../core/service/operations';
import type { Problem } from '../../../core/text/problem';
import { changeLedger } from '../../../node/ledgerFile';
import { WriteError } from '../../../node/write';
import { refusable } from '../../features/refusable';
import {
  completeBriefRequest,
  openBriefsRequest,
  planCompletionRequest,
  withdrawBriefRequest,
  type BriefChoice,
  type PlacedMessage,
} from '../../protocol';
import type { Session } from '../../session';
import type { Workspace } from '../../workspace';
import { currentAudit } from './currentAudit';

export function answerCompletionRequests(connection: Connection, workspace: Workspace): void {
  connection.onRequest(openBriefsRequest, async () =>
    (await Promise.all(workspace.projects().map(openBriefsIn))).flat(),
  );
  connection.onRequest(planCompletionRequest, ({ uri, id }) =>
    refusable(async () => {
      const session = workspace.requireSession(uri);
      const plan = await operations.planCompletion(session.readFromDisk(), id);
      const placed = ({ location, message }: Problem): PlacedMessage => ({
        location: session.locate(location),
        message,
      });
      return {
        ...plan,
        obstacles: plan.obstacles.map(placed),
        warnings: plan.warnings.map(placed),
      };
    }),
  );
  connection.onRequest(completeBriefRequest, ({ uri, id, run, answers }) =>
    refusable(() =>
      record(workspace.requireSession(uri), (project) =>
        operations.completeBrief(project, id, run, answers),
      ),
    ),
  );
  connection.onRequest(withdrawBriefRequest, ({ uri, id, reason }) =>
    refusable(() =>
      record(workspace.requireSession(uri), (project) =>
        operations.withdrawBrief(project, id, reason),
      ),
    ),
  );
}

/** Whether an OBPI still needs a receipt, or a better one. */
export function needsReceipt({ state }: ObpiAudit): boolean {
  return ['open', 'repudiated', 'unproven'].includes(state);
}

async function openBriefsIn(session: Session): Promise<BriefChoice[]> {
  const { adrs } = await currentAudit(session);
  return adrs
    .flatMap(({ obpis, deletedRequirements }) =>
      obpis.filter(
        (obpi) =>
          obpi.state !== 'complete' ||
          deletedRequirements.some(({ location }) => location.path === obpi.location.path),
      ),
    )
    .map((obpi) => ({
      root: session.id,
      id: displayId(obpi),
      uri: session.uriOf(obpi.location.path),
      title: obpi.title,
    }));
}

async function record(
  session: Session,
  decide: (project: Project) => Promise<LedgerChange>,
): Promise<string> {
  const { adrId } = await changeLedger(session.root, () => session.readFromDisk(), decide).catch(
    (error: unknown) => {
      throw error instanceof WriteError ? new UserError(error.message) : error;
    },
  );
  return operations.describeAdr(session.readFromDisk(), adrId);
}
