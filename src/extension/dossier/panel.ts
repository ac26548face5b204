import { Range, Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import { assetsOf, panelPage } from './html';
import { ACTIONS, type PageMessage, type ShownDossier } from './messages';

export const PANEL_TYPE = 'specwarden.dossier';

type Action = (typeof ACTIONS)[number];

/** The one webview, which every dossier reuses. */
export class DossierPanel {
  readonly #extension: Uri;
  readonly #onAction: (action: Action) => unknown;
  #panel: WebviewPanel | undefined;
  #root: Uri | undefined;

  constructor(extension: Uri, onAction: (action: Action) => unknown) {
    this.#extension = extension;
    this.#onAction = onAction;
  }

  get isOpen(): boolean {
    return this.#panel !== undefined;
  }

  /** Takes over a panel that VS Code has restored. */
  adopt(panel: WebviewPanel): WebviewPanel {
    this.#panel?.dispose();
    this.#panel = panel;
    const localResourceRoots = Object.values(assetsOf(this.#extension)).map((asset) =>
      Uri.joinPath(asset, '..'),
    );
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots };
    panel.webview.onDidReceiveMessage((message: PageMessage) => this.#receive(message));
    panel.onDidDispose(() => (this.#panel = undefined));
    return panel;
  }

  show(shown: ShownDossier, name: string, body: string): void {
    const panel =
      this.#panel ??
      this.adopt(
        window.createWebviewPanel(PANEL_TYPE, 'Dossier', ViewColumn.Active, {
          enableFindWidget: true,
        }),
      );
    this.#root = Uri.parse(shown.root);
    panel.title = `Dossier: ${name.split(/[/#]/).at(-1) ?? name}`;
    panel.webview.html = panelPage(panel.webview, this.#extension, shown, body);
    if (!panel.visible) panel.reveal();
  }

  dispose(): void {
    this.#panel?.dispose();
  }

  #receive(message: PageMessage): unknown {
    if ('action' in message)
      return ACTIONS.includes(message.action) && this.#onAction(message.action);
    const [, path = '', line] = /^\.\/(.*)#L(\d+)$/.exec(message.open) ?? [];
    const segments = decodeURIComponent(path).split('/');
    if (!this.#root || line === undefined || segments.includes('..')) return undefined;
    const selection = new Range(Number(line) - 1, 0, Number(line) - 1, 0);
    const viewColumn =
      this.#panel?.viewColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
    return window.showTextDocument(Uri.joinPath(this.#root, ...segments), {
      selection,
      viewColumn,
    });
  }
}
