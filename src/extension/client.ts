import { Uri, workspace, type LogOutputChannel } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import type { InitializationOptions } from '../server/protocol';

/** Records, tests, and the JSON files that configure or feed a check. */
const EXTENSIONS = 'md,MD,py,ts,mts,cts,tsx,js,jsx,mjs,cjs,go,rs,java,feature,json,jsonl';

export function createClient(extension: Uri, log: LogOutputChannel): LanguageClient {
  const run = {
    module: Uri.joinPath(extension, 'dist', 'server.js').fsPath,
    transport: TransportKind.ipc,
  };
  const debug = { ...run, options: { execArgv: ['--nolazy', '--inspect=6009'] } };
  return new LanguageClient(
    'specwarden',
    'Specwarden',
    { run, debug },
    {
      documentSelector: [{ scheme: 'file', pattern: `**/*.{${EXTENSIONS}}` }],
      outputChannel: log,
      initializationOptions: (): InitializationOptions => ({
        isTrusted: workspace.isTrusted,
        hasCommands: true,
      }),
    },
  );
}
