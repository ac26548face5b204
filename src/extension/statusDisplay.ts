import { StatusBarAlignment, window } from 'vscode';
import type { BusyStatus, ServerStatus, SettledStatus } from '../server/protocol';
import type { Views } from './views';

/** Checks that end sooner than this show no progress, so that typing does not flicker. */
const PROGRESS_DELAY_MS = 400;

/** The status bar item, and the progress bar over the views. */
export class StatusDisplay {
  readonly #item = window.createStatusBarItem('specwarden.status', StatusBarAlignment.Left);
  readonly #views: Views;
  #reading: BusyStatus['reading'];
  #delay: NodeJS.Timeout | undefined;
  #endProgress: (() => void) | undefined;

  constructor(views: Views) {
    this.#views = views;
    this.#item.name = 'Specwarden';
  }

  show(status: ServerStatus): void {
    this.#item.command = `specwarden.${this.#views.main}.focus`;
    if (status.isBusy) {
      this.#reading = status.reading;
      if (this.#endProgress) this.#showSpinner();
      this.#delay ??= setTimeout(() => this.#showProgress(), PROGRESS_DELAY_MS);
      return;
    }
    this.#stopProgress();
    this.#item.text = textOf(status);
    this.#item.tooltip = status.summary;
    this.#item.accessibilityInformation = { label: `Specwarden: ${status.summary}` };
    if (status.hasSpecs) this.#item.show();
    else this.#item.hide();
  }

  dispose(): void {
    this.#stopProgress();
    this.#item.dispose();
  }

  #showProgress(): void {
    this.#showSpinner();
    const ended = new Promise<void>((resolve) => (this.#endProgress = resolve));
    const viewId = `specwarden.${this.#views.main}`;
    void window.withProgress({ location: { viewId } }, () => ended);
  }

  #showSpinner(): void {
    this.#item.text = `$(loading~spin) Specs${this.#reading ? `: reading ${this.#reading}` : ''}`;
    if (this.#reading) this.#item.show();
  }

  #stopProgress(): void {
    clearTimeout(this.#delay);
    this.#delay = undefined;
    this.#endProgress?.();
    this.#endProgress = undefined;
  }
}

function textOf({ errors, warnings }: SettledStatus): string {
  const counts = [
    errors > 0 && `$(error) ${errors}`,
    warnings > 0 && `$(warning) ${warnings}`,
  ].filter(Boolean);
  return `$(shield) Specs ${counts.join(' ') || '$(check)'}`;
}
