import { commands, StatusBarAlignment, window } from 'vscode';
import type { ServerStatus, SettledStatus } from '../server/protocol';

/** Checks that end sooner than this show no progress, so that typing does not flicker. */
const PROGRESS_DELAY_MS = 400;

/** The status bar item, and the progress bar over the views. */
export class StatusDisplay {
  readonly #item = window.createStatusBarItem('specwarden.status', StatusBarAlignment.Left);
  #delay: NodeJS.Timeout | undefined;
  #endProgress: (() => void) | undefined;

  constructor() {
    this.#item.name = 'Specwarden';
    this.#item.command = 'specwarden.showAudit';
  }

  show(status: ServerStatus): void {
    if (status.isBusy) {
      this.#delay ??= setTimeout(() => this.#showProgress(), PROGRESS_DELAY_MS);
      return;
    }
    this.#stopProgress();
    this.#item.text = textOf(status);
    this.#item.tooltip = status.summary;
    this.#item.accessibilityInformation = { label: `Specwarden: ${status.summary}` };
    if (status.hasSpecs) this.#item.show();
    else this.#item.hide();
    void commands.executeCommand('setContext', 'specwarden.hasChecked', true);
  }

  dispose(): void {
    this.#stopProgress();
    this.#item.dispose();
  }

  #showProgress(): void {
    this.#item.text = '$(loading~spin) Specs';
    const ended = new Promise<void>((resolve) => (this.#endProgress = resolve));
    void window.withProgress({ location: { viewId: 'specwarden.audit' } }, () => ended);
  }

  #stopProgress(): void {
    clearTimeout(this.#delay);
    this.#delay = undefined;
    this.#endProgress?.();
  }
}

function textOf({ errors, warnings }: SettledStatus): string {
  const counts = [
    errors > 0 && `$(error) ${errors}`,
    warnings > 0 && `$(warning) ${warnings}`,
  ].filter(Boolean);
  return `$(shield) Specs ${counts.join(' ') || '$(check)'}`;
}
