import { commands, ExtensionMode, Uri, window, workspace, type ExtensionContext } from 'vscode';
import { State, type LanguageClient } from 'vscode-languageclient/node';
import { statusNotification } from '../server/protocol';
import { agentServers, offerAgentServers } from './agentServer';
import { createClient } from './client';
import { registerCommands } from './commands';
import { Dossiers } from './dossier/dossiers';
import { Reports } from './reports';
import type { Services } from './services';
import { StatusDisplay } from './statusDisplay';
import { ServerTree } from './treeView';

let running: LanguageClient | undefined;

/** Returns its internals in test mode: VS Code has no API to read a tree, webview or MCP server. */
export async function activate(
  context: ExtensionContext,
): Promise<
  (Pick<Services, 'client' | 'trees' | 'dossiers'> & { agentServers: object[] }) | undefined
> {
  const log = window.createOutputChannel('Specwarden', { log: true });
  const client = createClient(context.extensionUri, log);
  const trees = {
    audit: new ServerTree(client, 'audit'),
    ranking: new ServerTree(client, 'ranking'),
    reviews: new ServerTree(client, 'reviews'),
  };
  const reports = new Reports(client);
  const dossiers = new Dossiers(client, context.extensionUri);
  const statusDisplay = new StatusDisplay();

  context.subscriptions.push(
    log,
    reports,
    dossiers,
    statusDisplay,
    ...Object.values(trees),
    ...offerAgentServers(context.extensionUri),
    ...registerCommands({ client, trees, reports, dossiers }),
    client.onNotification(statusNotification, (status) => {
      statusDisplay.show(status);
      if (status.isBusy) return;
      for (const kind of ['prds', 'triage'] as const) {
        const paths = status[kind].map((uri) => Uri.parse(uri).fsPath);
        void commands.executeCommand('setContext', `specwarden.${kind}`, paths);
      }
      for (const view of [...Object.values(trees), reports]) view.refresh();
    }),
    // A restarted server publishes only files that have findings, so clear the old diagnostics.
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) client.diagnostics?.clear();
    }),
    // The server learns about trust when it starts.
    workspace.onDidGrantWorkspaceTrust(() => client.restart()),
  );

  running = client;
  await client.start();
  return context.extensionMode === ExtensionMode.Test
    ? { client, trees, dossiers, agentServers: agentServers(context.extensionUri) }
    : undefined;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
