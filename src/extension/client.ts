import { Uri, workspace, type LogOutputChannel } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import type { InitializationOptions } from '../server/protocol';

/** A test keeps this equal to the extensions in core/languages, which is not bundled here. */
const SOURCE_EXTENSIONS = 'py,ts,mts,cts,tsx,js,jsx,mjs,cjs,go,rs,java';
/** Specs, source code, Gherkin, and the JSON files that a check reads. */
const EXTENSIONS = `md,MD,${SOURCE_EXTENSIONS},feature,json,jsonl`;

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
