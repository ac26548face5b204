import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver-protocol/node';
import { URI } from 'vscode-uri';
import { repositoryRoot } from '../../scripts/paths';

/** Talks to the built server as an editor would. Paths are relative to the first folder. */
export class LanguageClient {
  status;
  /** How many checks have been published. */
  updates = 0;
  /** What the server sent up to the end of its first check. */
  events = [];
  #diagnostics = new Map();
  #version = 0;
  #onUpdate;

  /** `params` overrides those of `initialize`, and `onRequest` answers what the server asks. */
  static async start(
    roots,
    {
      isTrusted = true,
      hasCommands = true,
      env = {},
      params = {},
      open = [],
      command = ['cli.js', 'lsp'],
      onRequest = undefined,
    } = {},
  ) {
    const client = new LanguageClient(roots[0], env, command);
    if (onRequest) client.connection.onRequest(onRequest);
    await client.connection.sendRequest('initialize', {
      processId: process.pid,
      capabilities: {},
      initializationOptions: { isTrusted, hasCommands },
      workspaceFolders: roots.map((root) => ({ uri: URI.file(root).toString(), name: '' })),
      ...params,
    });
    await client.connection.sendNotification('initialized', {});
    for (const path of open) await client.#show(path);
    if (client.updates === 0) await client.nextUpdate();
    return client;
  }

  constructor(root, env, [script, ...args]) {
    this.root = root;
    this.process = spawn(
      process.execPath,
      [join(repositoryRoot, 'dist', script), ...args, '--stdio'],
      { env: { ...process.env, ...env } },
    );
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
    this.connection.onNotification('specwarden/status', (status) => {
      this.status = status;
      if (status.reading) this.#note(`reading ${status.reading}`, this.findings());
      if (!status.isBusy) this.#note('settled');
      if (status.isBusy) return;
      this.updates++;
      this.#onUpdate?.();
    });
    this.connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
      const path = relative(root, fileURLToPath(uri)).replaceAll(sep, '/');
      this.#diagnostics.set(path, diagnostics);
      this.#note(`diagnostics of ${path}`, diagnostics);
    });
    this.connection.listen();
  }

  /** As an editor opens a file: it asks at once for the lenses, and for the fixes at the cursor. */
  async #show(path) {
    await this.type(path, readFileSync(join(this.root, path), 'utf8'));
    const [textDocument, start] = [{ uri: this.uri(path) }, { line: 0, character: 0 }];
    const params = { textDocument, range: { start, end: start }, context: { diagnostics: [] } };
    for (const method of ['codeLens', 'codeAction'])
      this.connection.sendRequest(`textDocument/${method}`, params).then(
        () => this.#note(method),
        // The test may have stopped the server by then.
        () => undefined,
      );
  }

  #note(name, findings) {
    if (this.updates === 0) this.events.push({ name, findings, time: performance.now() });
  }

  nextUpdate() {
    return new Promise((resolve) => (this.#onUpdate = resolve));
  }

  uri(path) {
    return URI.file(join(this.root, path)).toString();
  }

  /** Every diagnostic, in the form and order of `check --format json`. */
  findings() {
    return [...this.#diagnostics.keys()].sort().flatMap((file) =>
      this.#diagnostics.get(file).map(({ code, severity, range, message }) => ({
        rule: code,
        severity: ['error', 'warning', 'info', 'info'][severity - 1],
        file,
        line: range.start.line + 1,
        column: range.start.character + 1,
        message,
      })),
    );
  }

  /** The LSP severities that a rule's diagnostics have, from 1 for an error to 4 for a hint. */
  severitiesOf(rule) {
    const diagnostics = [...this.#diagnostics.values()].flat().filter(({ code }) => code === rule);
    return [...new Set(diagnostics.map(({ severity }) => severity))];
  }

  /** Opens the file with text that is not saved. */
  async type(path, text) {
    const textDocument = { uri: this.uri(path), languageId: '', version: ++this.#version, text };
    await this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  /** Opens the file as it is on disk, and says that it was saved. */
  async save(path) {
    await this.type(path, readFileSync(join(this.root, path), 'utf8'));
    await this.connection.sendNotification('textDocument/didSave', {
      textDocument: { uri: this.uri(path) },
    });
  }

  async close(path) {
    await this.connection.sendNotification('textDocument/didClose', {
      textDocument: { uri: this.uri(path) },
    });
  }

  async filesChanged(kind, ...paths) {
    const type = ['created', 'changed', 'deleted'].indexOf(kind) + 1;
    const changes = paths.map((path) => ({ uri: this.uri(path), type }));
    await this.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
  }

  ask(method, path, params = {}) {
    return this.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: this.uri(path) },
      ...params,
    });
  }

  tree(view, ...keys) {
    return this.connection.sendRequest('specwarden/tree', { view, keys });
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
  }
}
