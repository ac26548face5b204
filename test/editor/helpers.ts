import {
  commands,
  extensions,
  languages,
  Range,
  Uri,
  version,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import { Sandbox } from '../../scripts/sandbox/sandbox';

const [folder] = workspace.workspaceFolders;

/** The open demo project, for changes that come from outside the editor. */
export const demo = new Sandbox(folder.uri.fsPath).wait(60);
export const extension = extensions.getExtension('specwarden.specwarden');

export const uriOf = (path) => Uri.joinPath(folder.uri, path);
export const show = (path) => window.showTextDocument(uriOf(path));

export function diagnosticsIn(path) {
  return languages
    .getDiagnostics(uriOf(path))
    .filter(({ source }) => source === 'specwarden')
    .map((each) => ({ ...each, code: each.code.value, entry: each.code.target }));
}

/** Each diagnostic as `rule@line`. */
export function marksIn(path) {
  return diagnosticsIn(path).map(({ code, range }) => `${code}@${range.start.line + 1}`);
}

export async function rangeOf(path, needle) {
  const document = await workspace.openTextDocument(uriOf(path));
  const start = document.getText().indexOf(needle);
  return new Range(document.positionAt(start), document.positionAt(start + needle.length));
}

export async function replaceText(path, old, replacement) {
  const [editor, range] = [await show(path), await rangeOf(path, old)];
  await editor.edit((edit) => edit.replace(range, replacement));
  return editor.document;
}

export async function lensTitled(path, pattern) {
  await show(path);
  const lenses = await commands.executeCommand('vscode.executeCodeLensProvider', uriOf(path));
  return lenses.find(({ command }) => pattern.test(command.title)).command;
}

/** The markdown of the hover over some text, without its escapes. */
export async function hoverOver(path, needle) {
  const { start } = await rangeOf(path, needle);
  const hovers = await commands.executeCommand('vscode.executeHoverProvider', uriOf(path), start);
  const parts = hovers.flatMap(({ contents }) => contents.map(({ value }) => value));
  return parts.join('').replaceAll('\\', '');
}

export async function fixTitled(path, range, pattern) {
  const actions = await commands.executeCommand(
    'vscode.executeCodeActionProvider',
    uriOf(path),
    range,
  );
  return actions.find(({ title }) => pattern.test(title));
}

export function runCommand({ command, arguments: args = [] }) {
  return commands.executeCommand(command, ...args);
}

/** The children of the node that these labels lead to. */
export async function childrenOf(tree, ...labels) {
  let children = await tree.getChildren();
  for (const wanted of labels)
    children = await tree.getChildren(children.find(({ label }) => label === wanted));
  return children;
}

/** Runs something while a prompt of the editor gives this answer, or what this function returns. */
export async function answering(answers, act) {
  const originals = Object.fromEntries(
    Object.keys(answers).map((prompt) => [prompt, window[prompt]]),
  );
  for (const [prompt, answer] of Object.entries(answers))
    window[prompt] = async (...args) => (typeof answer === 'function' ? answer(...args) : answer);
  try {
    await act();
  } finally {
    Object.assign(window, originals);
  }
}

export async function resetDemo() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
  await deleteNewDocuments();
  demo.git('switch', '--discard-changes', 'main');
  demo.git('clean', '--force', '-d');
}

/**
 * VS Code keeps a document open for minutes after its tab closes, unless it deletes the file itself.
 * The server would go on reading that text, and then lose it in the middle of a later test.
 */
async function deleteNewDocuments() {
  const untracked = demo.git('ls-files', '--others', '--exclude-standard').split('\n');
  const edit = new WorkspaceEdit();
  for (const { uri } of workspace.textDocuments)
    if (untracked.includes(workspace.asRelativePath(uri, false))) edit.deleteFile(uri);
  await workspace.applyEdit(edit);
}

/** An extension can provide a model from VS Code 1.104 on. */
export const withModel = version.localeCompare('1.104', 'en', { numeric: true }) < 0 ? it.skip : it;

/** Has the one registered language model give what this function makes of its prompt. */
export async function scriptModel(answer) {
  (await extensions.getExtension('specwarden-tests.scripted-model').activate()).answer = answer;
}
