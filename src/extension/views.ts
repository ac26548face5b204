import { commands } from 'vscode';
import type { ViewName } from '../server/protocol';

export const VIEW_NAMES: readonly ViewName[] = ['change', 'tasks', 'ranking', 'audit', 'reviews'];

/** Their welcome texts offer to start a spec, so they show while a workspace has none. */
const STARTING_VIEWS: readonly ViewName[] = ['audit', 'reviews'];

/** Which views the sidebar shows: those that a project has a use for, and those that were asked for. */
export class Views {
  readonly #askedFor = new Set<ViewName>();
  #inUse: readonly ViewName[] = [];

  /** Where the status bar item leads, and where progress is shown. */
  get main(): ViewName {
    if (this.#inUse.includes('audit')) return 'audit';
    return this.#inUse[0] ?? 'audit';
  }

  get shown(): ViewName[] {
    const usual = this.#inUse.length > 0 ? this.#inUse : STARTING_VIEWS;
    return VIEW_NAMES.filter((name) => usual.includes(name) || this.#askedFor.has(name));
  }

  async update(inUse: readonly ViewName[]): Promise<void> {
    this.#inUse = inUse;
    await this.#publish();
    await commands.executeCommand('setContext', 'specwarden.hasChecked', true);
  }

  /** A hidden view cannot take the focus, so it is shown first. */
  async focus(name: ViewName): Promise<void> {
    this.#askedFor.add(name);
    await this.#publish();
    await commands.executeCommand(`specwarden.${name}.focus`);
  }

  async #publish(): Promise<void> {
    const { shown } = this;
    await Promise.all(
      VIEW_NAMES.map((name) =>
        commands.executeCommand('setContext', `specwarden.shows.${name}`, shown.includes(name)),
      ),
    );
  }
}
