import {
  CancellationTokenSource,
  Disposable,
  ProgressLocation,
  Uri,
  window,
  workspace,
  type CancellationToken,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { linkBetween } from '../../core/text/diskLinks';
import { messageOf } from '../../core/text/wording';
import {
  dossierProgressNotification,
  dossierRequest,
  renderDossierRequest,
  type DossierAnswer,
  type RenderedDossier,
} from '../../server/protocol';
import { writeOrWarn } from '../documents';
import { askModel, chooseModel } from '../models';
import { escapeIcons, warn } from '../ui';
import { digest, standalonePage } from './html';
import type { PageState, ShownDossier } from './messages';
import { DossierPanel, PANEL_TYPE } from './panel';

interface Current {
  readonly shown: ShownDossier;
  readonly dossier: unknown;
  readonly rendered: RenderedDossier;
}

/** Generates, shows, summarizes and saves the dossier. A failure keeps the current dossier. */
export class Dossiers {
  readonly #client: LanguageClient;
  readonly #extension: Uri;
  readonly #panel: DossierPanel;
  readonly #registrations: Disposable;
  #current: Current | undefined;
  #running: CancellationTokenSource | undefined;
  #report: ((message: string) => void) | undefined;

  constructor(client: LanguageClient, extension: Uri) {
    this.#client = client;
    this.#extension = extension;
    this.#panel = new DossierPanel(extension, (action) => this[action]());
    this.#registrations = Disposable.from(
      this.#panel,
      client.onNotification(dossierProgressNotification, ({ message }) => this.#report?.(message)),
    );
  }

  restoreAfterReload(): Disposable {
    return window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: async (panel, state: PageState | undefined) => {
        this.#panel.adopt(panel);
        if (state?.shown) await this.open(state.shown);
        if (!this.#current) panel.dispose();
      },
    });
  }

  get rendered(): RenderedDossier | undefined {
    return this.#panel.isOpen ? this.#current?.rendered : undefined;
  }

  async open(shown: ShownDossier): Promise<void> {
    const { root, target } = shown;
    const answer = await this.#withProgress('Dossier', (token) =>
      this.#client.sendRequest(dossierRequest, { root, target }, token),
    );
    if (answer && 'dossier' in answer) await this.#show(shown, answer.dossier);
    else if (answer) await this.#offerCandidates(root, answer);
  }

  async refresh(): Promise<void> {
    if (this.#current) await this.open(this.#current.shown);
  }

  /** Sends the overlay prompt to a model, and adds the answer to the dossier. */
  async summarize(): Promise<void> {
    const current = this.#current;
    const model = current && (await chooseModel());
    if (!current || !model) return;
    const { shown, dossier, rendered } = current;
    const answer = await this.#withProgress(`Asking ${model.name}`, (token) =>
      askModel(model, rendered.prompt, token),
    );
    if (answer === undefined) return;
    if ((await this.#render(dossier, answer)).hasOverlay)
      await this.#show(
        { ...shown, overlay: { promptDigest: digest(rendered.prompt), answer } },
        dossier,
      );
    else warn('The model gave no usable summary, so the dossier is unchanged.');
  }

  async save(): Promise<void> {
    if (!this.#current) return;
    const { shown, dossier } = this.#current;
    const root = Uri.parse(shown.root);
    const formats = [
      { label: 'Markdown', extension: 'md' },
      { label: 'HTML', description: 'one standalone page', extension: 'html' },
    ];
    const format = await window.showQuickPick(formats, { title: 'Save Dossier As' });
    const defaultUri = Uri.joinPath(root, `dossier.${format?.extension}`);
    const file = format && (await window.showSaveDialog({ title: 'Save Dossier', defaultUri }));
    if (!format || !file) return;
    const rendered = await this.#render(
      dossier,
      shown.overlay?.answer,
      linkBetween(Uri.joinPath(file, '..').fsPath, root.fsPath),
    );
    if (
      writeOrWarn(
        file,
        format.extension === 'md'
          ? rendered.markdown
          : await standalonePage(this.#extension, rendered),
      )
    )
      window.setStatusBarMessage(`Saved ${escapeIcons(workspace.asRelativePath(file))}`, 4000);
  }

  dispose(): void {
    this.#running?.cancel();
    this.#registrations.dispose();
  }

  async #show(wanted: ShownDossier, dossier: unknown): Promise<void> {
    let [shown, rendered] = [wanted, await this.#render(dossier, wanted.overlay?.answer)];
    if (shown.overlay && shown.overlay.promptDigest !== digest(rendered.prompt))
      [shown, rendered] = [{ ...shown, overlay: undefined }, await this.#render(dossier)];
    if (rendered.isSymbol) shown = { ...shown, target: rendered.name };
    this.#current = { shown, dossier, rendered };
    this.#panel.show(shown, rendered.name, rendered.html);
  }

  #render(dossier: unknown, modelAnswer?: string, toRoot = ''): Promise<RenderedDossier> {
    return this.#client.sendRequest(renderDossierRequest, { dossier, modelAnswer, toRoot });
  }

  async #offerCandidates(
    root: string,
    { message, candidates }: Exclude<DossierAnswer, { dossier: unknown }>,
  ): Promise<void> {
    if (candidates.length === 0) {
      warn(message);
      return;
    }
    const items = candidates.map((target) => ({ target, label: escapeIcons(target) }));
    const picked = await window.showQuickPick(items, {
      title: escapeIcons(message),
      placeHolder: 'Did you mean one of these?',
    });
    if (picked) await this.open({ root, target: picked.target });
  }

  /** Undefined if the work is cancelled, is superseded, or fails. A failure shows a warning. */
  async #withProgress<Result>(
    title: string,
    work: (token: CancellationToken) => Promise<Result>,
  ): Promise<Result | undefined> {
    this.#running?.cancel();
    const source = (this.#running = new CancellationTokenSource());
    const { token } = source;
    return window.withProgress(
      { title, location: ProgressLocation.Notification, cancellable: true },
      async (progress, button) => {
        button.onCancellationRequested(() => source.cancel());
        this.#report = (message) => progress.report({ message });
        try {
          const result = await work(token);
          return token.isCancellationRequested ? undefined : result;
        } catch (error) {
          if (!token.isCancellationRequested) warn(`${title} failed: ${messageOf(error)}`);
          return undefined;
        }
      },
    );
  }
}
