import {
  DidChangeWatchedFilesNotification,
  type Connection,
  type Disposable,
  type GlobPattern,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { isInside } from '../node/roots';

/** Asks the editor to watch its folders, and any project root that lies outside them. */
export class FileWatching {
  readonly #connection: Connection;
  readonly #outside = new Map<string, Promise<Disposable>>();

  constructor(connection: Connection) {
    this.#connection = connection;
    void this.#register('**/*');
  }

  cover(roots: readonly string[], folders: readonly string[]): void {
    const outside = roots.filter((root) => !folders.some((folder) => isInside(folder, root)));
    for (const root of outside.filter((each) => !this.#outside.has(each))) {
      this.#outside.set(
        root,
        this.#register({ baseUri: URI.file(root).toString(), pattern: '**/*' }),
      );
    }
    for (const [root, registration] of this.#outside) {
      if (outside.includes(root)) continue;
      this.#outside.delete(root);
      void registration.then((watcher) => watcher.dispose());
    }
  }

  #register(globPattern: GlobPattern): Promise<Disposable> {
    return this.#connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern }],
    });
  }
}
