import {
  DecorationRangeBehavior,
  OverviewRulerLane,
  ThemeColor,
  Uri,
  window,
  type Disposable,
  type TextEditor,
  type TextEditorDecorationType,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { tickMarksRequest, type TickMark } from '../server/protocol';

/** Each state has a shape of its own. Only a doubt is put on the scroll bar: Problems does the rest. */
const RULER_COLORS: Readonly<Record<TickMark['state'], string | undefined>> = {
  supported: undefined,
  doubtful: 'editorOverviewRuler.warningForeground',
  contradicted: undefined,
  changed: undefined,
  unverifiable: undefined,
  'looks-done': undefined,
};

/** A small mark in the gutter beside each task that is ticked or looks done. The text is left alone. */
export class TickMarks {
  readonly #client: LanguageClient;
  readonly #types: ReadonlyMap<string, TextEditorDecorationType>;
  readonly #listener: Disposable;
  readonly #drawn = new WeakMap<TextEditor, readonly TickMark[]>();

  constructor(client: LanguageClient, extensionUri: Uri) {
    this.#client = client;
    this.#types = new Map(
      Object.entries(RULER_COLORS).map(([state, rulerColor]) => [
        state,
        window.createTextEditorDecorationType({
          gutterIconPath: Uri.joinPath(extensionUri, 'media', 'marks', `${state}.svg`),
          overviewRulerColor: rulerColor && new ThemeColor(rulerColor),
          overviewRulerLane: OverviewRulerLane.Center,
          rangeBehavior: DecorationRangeBehavior.ClosedClosed,
        }),
      ]),
    );
    this.#listener = window.onDidChangeVisibleTextEditors(() => this.refresh());
  }

  refresh(): void {
    if (!this.#client.isRunning()) return;
    for (const editor of window.visibleTextEditors) {
      // A request fails while the server restarts. Its first check then draws the marks again.
      if (/\.md$/i.test(editor.document.uri.path)) this.#draw(editor).catch(() => undefined);
    }
  }

  /** VS Code has no API to read decorations back. */
  drawnIn(editor: TextEditor): readonly TickMark[] {
    return this.#drawn.get(editor) ?? [];
  }

  dispose(): void {
    this.#listener.dispose();
    for (const type of this.#types.values()) type.dispose();
  }

  async #draw(editor: TextEditor): Promise<void> {
    const { uri, version } = editor.document;
    if (uri.scheme !== 'file') return;
    const marks = await this.#client.sendRequest(tickMarksRequest, { uri: uri.toString() });
    // The old marks have moved with the text, and the check of this edit brings new ones.
    if (editor.document.version !== version) return;
    const convert = this.#client.protocol2CodeConverter;
    for (const [state, type] of this.#types) {
      const ranges = marks.filter((mark) => mark.state === state).map(({ range }) => range);
      editor.setDecorations(
        type,
        ranges.map((range) => convert.asRange(range)),
      );
    }
    this.#drawn.set(editor, marks);
  }
}
