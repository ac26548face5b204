import {
  CodeActionKind,
  CodeLensRefreshRequest,
  TextDocuments,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { starterThresholds } from '../core/engines/audit';
import type { Runtime } from '../node/host';
import { Checker } from './checker';
import { answerAdrRequests } from './engines/adr/requests';
import { codeActions } from './features/codeActions';
import { answerDossierRequests, dossierLenses } from './engines/dossier';
import { answerModelReviews } from './engines/modelReview';
import { answerNavigation } from './features/navigation';
import { answerPrdRequests } from './engines/prd/requests';
import { prdLenses } from './engines/prd/lenses';
import { recordHover } from './engines/audit/hover';
import { recordLenses } from './engines/audit/lenses';
import { adrChoices, reportText } from './engines/audit';
import { symbolHover } from './engines/adr/hover';
import { answerTriageRequests } from './engines/triage/requests';
import { triageHover } from './engines/triage/hover';
import { triageLenses } from './engines/triage/lenses';
import { FileWatching } from './fileWatching';
import {
  adrsRequest,
  refreshNotification,
  reportRequest,
  thresholdsRequest,
  treeRequest,
  type InitializationOptions,
} from './protocol';
import type { SessionContext } from './session';
import { treeLevel } from './features/trees';
import { Workspace } from './workspace';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: TextDocumentSyncKind.Incremental,
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  workspaceSymbolProvider: true,
  renameProvider: { prepareProvider: true },
  completionProvider: { triggerCharacters: ['-', '"', "'", ' '] },
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

export function startServer(connection: Connection, runtime: Runtime): void {
  connection.onInitialize((params) => {
    const { isTrusted = true, hasCommands = false } = (params.initializationOptions ??
      {}) as InitializationOptions;
    const workspace = openWorkspace(connection, { runtime, isTrusted }, params);
    answerRequests(connection, workspace, hasCommands);
    answerPrdRequests(connection, workspace);
    answerTriageRequests(connection, workspace);
    answerDossierRequests(connection, workspace);
    answerAdrRequests(connection, workspace);
    answerNavigation(connection, workspace);
    answerModelReviews(connection, workspace);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'specwarden' } };
  });
  connection.listen();
}

/** Feeds the editor's events to the workspace, and its results back to the editor. */
function openWorkspace(
  connection: Connection,
  context: Pick<SessionContext, 'runtime' | 'isTrusted'>,
  params: InitializeParams,
): Workspace {
  const supports = params.capabilities.workspace ?? {};
  let watching: FileWatching | undefined;

  const workspace: Workspace = new Workspace({
    ...context,
    onChange: (isBulkChange) => checker.schedule(isBulkChange),
  });
  const checker = new Checker(
    connection,
    () => workspace.sessions(),
    () => {
      watching?.cover(
        workspace.projects().map(({ root }) => root),
        workspace.folders,
      );
      if (supports.codeLens?.refreshSupport)
        void connection.sendRequest(CodeLensRefreshRequest.type);
    },
  );

  connection.onInitialized(() => {
    if (supports.didChangeWatchedFiles?.dynamicRegistration)
      watching = new FileWatching(connection);
    workspace.changeFolders(params.workspaceFolders ?? [], []);
    if (!supports.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
      workspace.changeFolders(added, removed),
    );
  });
  connection.onDidChangeWatchedFiles(({ changes }) => workspace.applyFileEvents(changes));
  connection.onNotification(refreshNotification, () => workspace.reset());
  connection.onShutdown(() => workspace.dispose());

  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) =>
    workspace.setOpenText(document.uri, document.getText()),
  );
  documents.onDidClose(({ document }) => workspace.setOpenText(document.uri, undefined));
  // An editor that watches no files would otherwise never show what changed on disk.
  documents.onDidSave(() => {
    if (!watching) workspace.reset();
  });
  documents.listen(connection);
  return workspace;
}

function answerRequests(connection: Connection, workspace: Workspace, hasCommands: boolean): void {
  connection.onHover(async ({ textDocument, position }) => {
    const place = workspace.placeOf(textDocument.uri);
    return (
      place &&
      ((await recordHover(place, position)) ??
        (await symbolHover(place, position)) ??
        triageHover(place, position))
    );
  });
  connection.onCodeLens(async ({ textDocument }) => {
    const place = workspace.placeOf(textDocument.uri);
    return (
      place && [
        ...(await recordLenses(place)),
        ...(await prdLenses(place)),
        ...triageLenses(place),
        ...dossierLenses(place),
      ]
    );
  });
  connection.onCodeAction(({ textDocument, range }) => {
    const place = workspace.placeOf(textDocument.uri);
    return place && codeActions(place, range, hasCommands);
  });

  connection.onRequest(treeRequest, (address) => treeLevel(workspace.sessions(), address));
  connection.onRequest(adrsRequest, async () =>
    (await Promise.all(workspace.sessions().map(adrChoices))).flat(),
  );
  connection.onRequest(reportRequest, (address) => {
    const session = workspace.sessionAt(address.root);
    return session ? reportText(session, address) : 'This project is no longer open.\n';
  });
  connection.onRequest(thresholdsRequest, () =>
    workspace.projects().map((session) => {
      const { path, text } = starterThresholds(session.project);
      return { uri: session.uriOf(path), text };
    }),
  );
}
