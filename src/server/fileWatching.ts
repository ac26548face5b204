import {
  DidChangeWatchedFilesNotification,
  type Connection,
  type DidChangeWatchedFilesClientCapabilities,
  type Disposable,
  type GlobPattern,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { messageOf } from '../core/text/wording';
import { isInside } from '../node/roots';

/** Asks the editor to watch its folders, and any project root that lies outside them. */
export class FileWatching {
  readonly #connection: Connection;
  readonly #supports: DidChangeWatchedFilesClientCapabilities;
  /** Undefined for a root that the editor does not watch. */
  readonly #outside = new Map<string, Promise<Disposable | undefined>>();
  #isComplete = true;

  constructor(connection: Connection, supports: DidChangeWatchedFilesClientCapabilities = {}) {
    this.#connection = connection;
    this.#supports = supports;
  }

  /** False if some change on disk may go unreported. */
  get isComplete(): boolean {
    return this.#isComplete;
  }

  start(): void {
    void this.#watch('**/*');
  }

  cover(roots: readonly string[], folders: readonly string[]): void {
    const outside = roots.filter((root) => !folders.some((folder) => isInside(folder, root)));
    for (const root of outside.filter((each) => !this.#outside.has(each))) {
      // Only a relative pattern can name a folder outside the editor's own.
      if (this.#supports.relativePatternSupport)
        this.#outside.set(
          root,
          this.#watch({ baseUri: URI.file(root).toString(), pattern: '**/*' }),
        );
      else this.#isComplete = false;
    }
    for (const [root, registration] of this.#outside) {
      if (outside.includes(root)) continue;
      this.#outside.delete(root);
      void registration.then((watcher) => watcher?.dispose());
    }
  }

  async #watch(globPattern: GlobPattern): Promise<Disposable | undefined> {
    try {
      if (this.#supports.dynamicRegistration)
        return await this.#connection.client.register(DidChangeWatchedFilesNotification.type, {
          watchers: [{ globPattern }],
        });
    } catch (error) {
      this.#connection.console.warn(
        `The editor refused to watch files, so they are read again at each save: ${messageOf(error)}`,
      );
    }
    this.#isComplete = false;
    return undefined;
  }
}
