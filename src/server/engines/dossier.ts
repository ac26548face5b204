import type { CodeLens, Connection } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import {
  composePrompt,
  dossierHtml,
  readOverlay,
  renderDossier,
  type Dossier,
} from '../../core/engines/dossier';
import { recordTitleRange } from '../../core/service/records';
import { toProjectPath } from '../../node/roots';
import { clientCommand } from '../features/command';
import type { ServerEngine } from '../features/serverEngine';
import {
  dossierProgressNotification,
  dossierRequest,
  locateTargetRequest,
  renderDossierRequest,
  type DossierAnswer,
} from '../protocol';
import { runJob } from '../worker/run';
import type { ProjectFile, Workspace } from '../workspace';

const CANCELLED: DossierAnswer = { reason: 'cancelled', message: 'Cancelled.', candidates: [] };
const NO_PROJECT: DossierAnswer = {
  reason: 'invalid_input',
  message: 'This project is no longer open.',
  candidates: [],
};

export const dossier: ServerEngine = { lenses: dossierLenses, requests: answerDossierRequests };

function answerDossierRequests(connection: Connection, workspace: Workspace): void {
  connection.onRequest(locateTargetRequest, ({ uri }) => {
    const session = workspace.sessionOf(uri);
    if (!session || session.loneFile !== undefined)
      return { refusal: 'A dossier needs a project. Open its folder first.' };
    return {
      result: {
        root: session.id,
        target: toProjectPath(session.root, URI.parse(uri).fsPath) || '.',
      },
    };
  });

  connection.onRequest(dossierRequest, async ({ root, target }, token) => {
    const session = workspace.sessionAt(root);
    const report = (message: string): void =>
      void connection.sendNotification(dossierProgressNotification, { message });
    if (!session) return NO_PROJECT;
    const { isTrusted } = session;
    const job = { name: 'dossier', argument: target, root: session.root, isTrusted } as const;
    return (await runJob(job, token, report)) ?? CANCELLED;
  });

  connection.onRequest(renderDossierRequest, ({ dossier: opaque, toRoot, modelAnswer }) => {
    const dossier = opaque as Dossier;
    const overlay = modelAnswer === undefined ? undefined : readOverlay(dossier, modelAnswer);
    const rendered = renderDossier(dossier, { toRoot, overlay });
    return {
      name: dossier.target.name,
      isSymbol: dossier.target.kind === 'symbol',
      markdown: rendered.markdown,
      html: dossierHtml(dossier, rendered, toRoot),
      prompt: composePrompt(dossier),
      hasOverlay: overlay !== undefined,
    };
  });
}

function dossierLenses({ session, file }: ProjectFile): CodeLens[] {
  const range = session.loneFile === undefined && recordTitleRange(session.project, file);
  if (!range) return [];
  const address = { root: session.id, target: file.path };
  return [{ range, command: clientCommand('Dossier', 'specwarden.showDossier', address) }];
}
