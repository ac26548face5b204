import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { CancellationToken, CodeLens, Connection } from 'vscode-languageserver';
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
import type { ProjectFile, Workspace } from '../workspace';

export interface DossierJob {
  readonly root: string;
  readonly target: string;
  readonly isTrusted: boolean;
}

export type WorkerMessage = { readonly progress: string } | { readonly answer: DossierAnswer };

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

  connection.onRequest(dossierRequest, ({ root, target }, token) => {
    const session = workspace.sessionAt(root);
    const report = (message: string): void =>
      void connection.sendNotification(dossierProgressNotification, { message });
    return session
      ? runWorker({ root: session.root, target, isTrusted: session.isTrusted }, token, report)
      : NO_PROJECT;
  });

  connection.onRequest(renderDossierRequest, ({ dossier: opaque, toRoot, modelAnswer }) => {
    const dossier = opaque as Dossier;
    const overlay = modelAnswer === undefined ? undefined : readOverlay(dossier, modelAnswer);
    const rendered = renderDossier(dossier, { toRoot, overlay });
    return {
      name: dossier.target.name,
      markdown: rendered.markdown,
      html: dossierHtml(dossier, rendered, toRoot),
      prompt: composePrompt(dossier),
      hasOverlay: overlay !== undefined,
    };
  });
}

function runWorker(
  job: DossierJob,
  token: CancellationToken,
  report: (message: string) => void,
): Promise<DossierAnswer> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(join(__dirname, 'dossierWorker.js'), { workerData: job });
    const cancellation = token.onCancellationRequested(() => void worker.terminate());
    worker.on('message', (message: WorkerMessage) =>
      'answer' in message ? resolve(message.answer) : report(message.progress),
    );
    worker.on('error', reject);
    worker.on('exit', () => {
      cancellation.dispose();
      resolve(CANCELLED);
    });
  });
}

function dossierLenses({ session, file }: ProjectFile): CodeLens[] {
  const range = session.loneFile === undefined && recordTitleRange(session.project, file);
  if (!range) return [];
  const address = { root: session.id, target: file.path };
  return [{ range, command: clientCommand('Dossier', 'specwarden.showDossier', address) }];
}
