import {
  Disposable,
  DocumentLink,
  EventEmitter,
  languages,
  Range,
  Uri,
  window,
  workspace,
  type DocumentLinkProvider,
  type TextDocument,
  type TextDocumentContentProvider,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { reportRequest, type ReportAddress } from '../server/protocol';

const SCHEME = 'specwarden-report';
/** A `path:line` that begins a line of the report. */
const LOCATION = /^(?: {2}(?:- )?)?([^\s:][^:\n]*\.\w+):(\d+)/gm;

/** Reports, scorecards and reviews as live, read-only documents that link to source files. */
export class Reports implements TextDocumentContentProvider, DocumentLinkProvider {
  readonly #changed = new EventEmitter<Uri>();
  readonly #client: LanguageClient;
  readonly #registrations: Disposable;
  readonly onDidChange = this.#changed.event;

  constructor(client: LanguageClient) {
    this.#client = client;
    this.#registrations = Disposable.from(
      this.#changed,
      workspace.registerTextDocumentContentProvider(SCHEME, this),
      languages.registerDocumentLinkProvider({ scheme: SCHEME }, this),
    );
  }

  async open({ root, kind, id }: ReportAddress): Promise<void> {
    const uri = Uri.from({
      scheme: SCHEME,
      path: `/${id} ${kind}`,
      query: JSON.stringify({ root, kind, id }),
    });
    await window.showTextDocument(uri, { preview: true });
  }

  refresh(): void {
    for (const { uri } of workspace.textDocuments)
      if (uri.scheme === SCHEME) this.#changed.fire(uri);
  }

  provideTextDocumentContent(uri: Uri): Promise<string> {
    return this.#client.sendRequest(reportRequest, addressIn(uri));
  }

  provideDocumentLinks(document: TextDocument): DocumentLink[] {
    const { root: address, id } = addressIn(document.uri);
    const base = Uri.parse(address);
    // For a file outside any project, `root` is the file itself.
    const root = base.path.endsWith(`/${id}`) ? Uri.joinPath(base, '..') : base;
    return [...document.getText().matchAll(LOCATION)].map(
      ({ 0: whole, 1: path = '', 2: line = '', index }) => {
        const end = index + whole.length;
        const range = new Range(
          document.positionAt(end - `${path}:${line}`.length),
          document.positionAt(end),
        );
        return new DocumentLink(range, Uri.joinPath(root, path).with({ fragment: `L${line}` }));
      },
    );
  }

  dispose(): void {
    this.#registrations.dispose();
  }
}

function addressIn(uri: Uri): ReportAddress {
  return JSON.parse(uri.query) as ReportAddress;
}
