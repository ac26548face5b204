import {
  CodeActionKind,
  CodeLensRefreshRequest,
  MarkupKind,
  TextDocuments,
  TextDocumentSyncKind,
  type CodeLens,
  type Connection,
  type Hover,
  type InitializeParams,
  type Position,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Runtime } from '../node/host';
import { Checker } from './checker';
import { ChosenTrackers } from './chosenTrackers';
import { SERVER_ENGINES } from './engines';
import { codeActions } from './features/codeActions';
import { answerNavigation } from './features/navigation';
import { asPlainLens } from './features/plainLens';
import { treeLevel } from './features/trees';
import { FileWatching } from './fileWatching';
import {
  refreshNotification,
  reportRequest,
  trackersNotification,
  treeRequest,
  type InitializationOptions,
} from './protocol';
import type { SessionContext } from './session';
import { Workspace, type Folder, type ProjectFile } from './workspace';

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
    const {
      isTrusted = true,
      hasCommands = false,
      trackers: saved = {},
    } = (params.initializationOptions ?? {}) as InitializationOptions;
    const trackers = new ChosenTrackers(
      saved,
      (choices) => void connection.sendNotification(trackersNotification, choices),
    );
    const { workspace, previewed } = openWorkspace(
      connection,
      { runtime, isTrusted, trackers },
      params,
    );
    answerRequests(connection, workspace, { hasCommands, previewed });
    answerNavigation(connection, workspace);
    for (const { requests } of SERVER_ENGINES) requests?.(connection, workspace);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'specwarden' } };
  });
  connection.listen();
}

/** Feeds the editor's events to the workspace, and its results back to the editor. */
function openWorkspace(
  connection: Connection,
  context: Pick<SessionContext, 'runtime' | 'isTrusted' | 'trackers'>,
  params: InitializeParams,
): { workspace: Workspace; previewed: Promise<void> } {
  const supports = params.capabilities.workspace ?? {};
  const watching = new FileWatching(connection, supports.didChangeWatchedFiles);

  const workspace: Workspace = new Workspace({
    ...context,
    onChange: (isBulkChange) => checker.schedule(isBulkChange),
  });
  const checker = new Checker(
    connection,
    () => workspace.sessions(),
    () => {
      watching.cover(
        workspace.projects().map(({ root }) => root),
        workspace.folders,
      );
      // An editor may refuse, as when it is closing. It then shows its lenses a little longer.
      if (supports.codeLens?.refreshSupport)
        connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
    },
  );

  connection.onInitialized(() => {
    watching.start();
    workspace.changeFolders(foldersOf(params), []);
    if (!supports.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
      workspace.changeFolders(added, removed),
    );
  });
  connection.onDidChangeWatchedFiles(({ changes }) => workspace.applyFileEvents(changes));
  connection.onNotification(refreshNotification, () => {
    context.trackers.forgetAnswers();
    workspace.reset();
  });
  connection.onShutdown(() => workspace.dispose());

  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) =>
    workspace.setOpenText(document.uri, document.getText()),
  );
  documents.onDidClose(({ document }) => workspace.setOpenText(document.uri, undefined));
  // What changed in files that the editor does not watch would otherwise never show.
  documents.onDidSave(() => {
    if (!watching.isComplete) workspace.reset();
  });
  documents.listen(connection);
  return { workspace, previewed: checker.previewed };
}

/** A client that knows nothing of workspace folders names its one folder in an older field. */
function foldersOf({ workspaceFolders, ...older }: InitializeParams): readonly Folder[] {
  if (workspaceFolders?.length) return workspaceFolders;
  const { rootUri, rootPath }: { rootUri: string | null; rootPath?: string | null } = older;
  const uri = rootUri ?? (rootPath && URI.file(rootPath).toString());
  return uri ? [{ uri }] : [];
}

/**
 * An editor asks for lenses, fixes and trees as soon as it opens. They start the whole check, which
 * would crowd out the first findings, so they wait until those are `previewed`.
 */
function answerRequests(
  connection: Connection,
  workspace: Workspace,
  { hasCommands, previewed }: { hasCommands: boolean; previewed: Promise<void> },
): void {
  connection.onHover(({ textDocument, position }) => {
    const document = workspace.documentAt(textDocument.uri);
    return document && hoverAt(document, position);
  });
  connection.onCodeLens(async ({ textDocument }) => {
    await previewed;
    const document = workspace.documentAt(textDocument.uri);
    const lenses = document && (await lensesOf(document));
    return hasCommands ? lenses : lenses?.flatMap(asPlainLens);
  });
  connection.onCodeAction(async ({ textDocument, range }) => {
    const document = workspace.documentAt(textDocument.uri);
    await previewed;
    return document && codeActions(document, range, hasCommands);
  });

  connection.onRequest(treeRequest, async (address) => {
    await previewed;
    return treeLevel(SERVER_ENGINES, workspace.sessions(), address);
  });
  connection.onRequest(reportRequest, ({ root, kind, id }) => {
    const session = workspace.sessionAt(root);
    if (!session) return 'This project is no longer open.\n';
    const report = SERVER_ENGINES.map(({ reports }) => reports?.[kind]).find(Boolean);
    if (!report) throw new Error(`No engine writes a report of the kind "${kind}".`);
    return report(session, id);
  });
}

async function hoverAt(document: ProjectFile, position: Position): Promise<Hover | undefined> {
  for (const { hover } of SERVER_ENGINES) {
    const card = await hover?.(document, position);
    if (card)
      return {
        contents: { kind: MarkupKind.Markdown, value: card.content.source },
        range: card.range,
      };
  }
  return undefined;
}

async function lensesOf(document: ProjectFile): Promise<CodeLens[]> {
  const byEngine = await Promise.all(
    SERVER_ENGINES.map(async ({ lenses }) => lenses?.(document) ?? []),
  );
  return byEngine.flat();
}
