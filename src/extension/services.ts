import type { Memento, Uri } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { ViewName } from '../server/protocol';
import type { Dossiers } from './dossier/dossiers';
import type { Reports } from './reports';
import type { ServerTree, TreeElement } from './treeView';
import type { Views } from './views';

/** What command handlers work with. A view that the editor refused is undefined. */
export interface Services {
  readonly extensionUri: Uri;
  readonly client: LanguageClient;
  readonly views: Views;
  readonly trees: Readonly<Partial<Record<ViewName, ServerTree | undefined>>>;
  readonly reports: Reports | undefined;
  readonly dossiers: Dossiers;
  readonly workspaceState: Memento;
}

/** Handlers by command id. A command that is run from a tree view receives the selected element. */
export type Commands = Record<string, (element?: TreeElement) => unknown>;
