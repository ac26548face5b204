import { randomUUID } from 'node:crypto';
import { rename } from 'node:fs/promises';
import { Range, Uri, window, workspace, WorkspaceEdit, type TextEditor } from 'vscode';
import { messageOf } from '../core/text/wording';
import type { NewDocument } from '../server/protocol';
import { warn } from './ui';

/** An existing file is shown unchanged. */
export async function createAndShow({ uri, text }: NewDocument): Promise<TextEditor> {
  const target = Uri.parse(uri);
  const edit = new WorkspaceEdit();
  edit.createFile(target, { ignoreIfExists: true, contents: Buffer.from(text) });
  await workspace.applyEdit(edit);
  return window.showTextDocument(target);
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

/** A failure leaves the existing file intact and warns the user. Returns whether it succeeded. */
export async function writeAtomically(file: Uri, text: string): Promise<boolean> {
  const temporary = file.with({ path: `${file.path}.${randomUUID()}` });
  try {
    await workspace.fs.writeFile(temporary, Buffer.from(text));
    await rename(temporary.fsPath, file.fsPath);
    return true;
  } catch (error) {
    await workspace.fs.delete(temporary).then(undefined, () => undefined);
    warn(`${workspace.asRelativePath(file)} cannot be written: ${messageOf(error)}`);
    return false;
  }
}
