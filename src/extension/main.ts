import { commands, ExtensionMode, Uri, window, workspace, type ExtensionContext } from 'vscode';
import { State, type LanguageClient } from 'vscode-languageclient/node';
import { statusNotification, viewOutdatedNotification } from '../server/protocol';
import { agentServers, offerAgentServers } from './agentServer';
import { createClient } from './client';
import { registerCommands } from './commands';
import { Dossiers } from './dossier/dossiers';
import { optionalFeatures } from './optional';
import { Reports } from './reports';
import type { Services } from './services';
import { StatusDisplay } from './statusDisplay';
import { TickMarks } from './tickMarks';
import { ServerTree } from './treeView';
import { VIEW_NAMES, Views } from './views';

let running: LanguageClient | undefined;

/** What tests may look at: VS Code has no API to read a tree, webview or MCP server. */
type Internals = Partial<Services> & {
  readonly tickMarks: TickMarks | undefined;
  readonly agentServers: () => object[];
};

export async function activate(context: ExtensionContext): Promise<Internals | undefined> {
  const { extensionUri, subscriptions, workspaceState } = context;
  const log = window.createOutputChannel('Specwarden', { log: true });
  const client = createClient(context, log);
  const dossiers = new Dossiers(client, extensionUri);

  // Diagnostics, hovers and fixes need only the client, so nothing else may keep it from starting.
  const optional = optionalFeatures(log, subscriptions);
  const views = new Views();
  const trees = Object.fromEntries(
    VIEW_NAMES.map((name) => [
      name,
      optional(`the ${name} view`, () => new ServerTree(client, name)),
    ]),
  );
  const tickMarks = optional('the marks on ticks', () => new TickMarks(client, extensionUri));
  const reports = optional('reports', () => new Reports(client));
  const statusDisplay = optional('the status bar item', () => new StatusDisplay(views));
  optional('commands', () =>
    registerCommands({ extensionUri, client, views, trees, reports, dossiers, workspaceState }),
  );
  optional('the MCP server', () => offerAgentServers(extensionUri));
  optional('restoring a dossier after a reload', () => dossiers.restoreAfterReload());

  subscriptions.push(
    log,
    dossiers,
    client.onNotification(statusNotification, (status) => {
      if (!status.isBusy) void views.update(status.views);
      statusDisplay?.show(status);
      if (status.isBusy) return;
      for (const kind of ['prds', 'triage'] as const) {
        const paths = status[kind].map((uri) => Uri.parse(uri).fsPath);
        void commands.executeCommand('setContext', `specwarden.${kind}`, paths);
      }
      for (const view of [...Object.values(trees), reports, tickMarks]) view?.refresh();
    }),
    client.onNotification(viewOutdatedNotification, ({ view }) => trees[view]?.refresh()),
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
    ? { client, views, trees, tickMarks, dossiers, agentServers: () => agentServers(extensionUri) }
    : undefined;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
