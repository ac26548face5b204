import { Uri, workspace, type ExtensionContext, type LogOutputChannel } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { trackersNotification, type InitializationOptions } from '../server/protocol';

/** A test keeps this equal to the extensions in core/languages, which is not bundled here. */
const SOURCE_EXTENSIONS = 'py,ts,mts,cts,tsx,js,jsx,mjs,cjs,go,rs,java';
/** Specs, source code, Gherkin, and the JSON files that a check reads. */
const EXTENSIONS = `md,MD,${SOURCE_EXTENSIONS},feature,json,jsonl`;
const TRACKERS = 'trackers';

export function createClient(
  { extensionUri, workspaceState }: ExtensionContext,
  log: LogOutputChannel,
): LanguageClient {
  const run = {
    module: Uri.joinPath(extensionUri, 'dist', 'server.js').fsPath,
    transport: TransportKind.ipc,
  };
  const debug = { ...run, options: { execArgv: ['--nolazy', '--inspect=6009'] } };
  const client = new LanguageClient(
    'specwarden',
    'Specwarden',
    { run, debug },
    {
      documentSelector: [{ scheme: 'file', pattern: `**/*.{${EXTENSIONS}}` }],
      outputChannel: log,
      initializationOptions: (): InitializationOptions => ({
        isTrusted: workspace.isTrusted,
        hasCommands: true,
        trackers: workspaceState.get(TRACKERS),
      }),
    },
  );
  client.onNotification(
    trackersNotification,
    (choices) => void workspaceState.update(TRACKERS, choices),
  );
  return client;
}
