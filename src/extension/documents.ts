import { Range, Uri, window, workspace, WorkspaceEdit, type TextEditor } from 'vscode';
import { messageOf } from '../core/text/wording';
import { writeFile } from '../node/write';
import type { NewDocument } from '../server/protocol';
import { warn } from './ui';

/** An existing file is left as it is. */
export async function createDocument({ uri, text }: NewDocument): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.createFile(Uri.parse(uri), { ignoreIfExists: true, contents: Buffer.from(text) });
  await workspace.applyEdit(edit);
}

export async function createAndShow(document: NewDocument): Promise<TextEditor> {
  await createDocument(document);
  return window.showTextDocument(Uri.parse(document.uri));
}

/** An existing file gets the text as an unsaved edit, which the user can undo. */
export async function proposeDocument(proposal: NewDocument): Promise<void> {
  const editor = await createAndShow(proposal);
  const { document } = editor;
  if (document.getText().replaceAll('\r', '') === proposal.text.replaceAll('\r', '')) return;
  await editor.edit((edit) => edit.replace(new Range(0, 0, document.lineCount, 0), proposal.text));
}

/** A bare name is suggested in the first workspace folder. */
export async function askWhereToSave(
  title: string,
  suggestion: Uri | string,
): Promise<string | undefined> {
  const folder = workspace.workspaceFolders?.[0]?.uri;
  const defaultUri =
    typeof suggestion === 'string' ? folder && Uri.joinPath(folder, suggestion) : suggestion;
  return (await window.showSaveDialog({ title, defaultUri }))?.toString();
}

/** Warns the user of a failure. Returns whether the file was written. */
export function writeOrWarn(file: Uri, text: string): boolean {
  try {
    writeFile(file.fsPath, text, { name: workspace.asRelativePath(file) });
    return true;
  } catch (error) {
    warn(messageOf(error));
    return false;
  }
}
