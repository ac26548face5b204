import {
  CodeActionKind,
  CreateFile,
  TextEdit,
  type CodeAction,
  type Command,
  type Range,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { uniqueBy } from '../../core/collections';
import type { Fix } from '../../core/findings/finding';
import { suppressionFixes } from '../../core/findings/suppressions';
import { canBeHidden } from '../../core/service/rules';
import { insert } from '../../core/text/edit';
import type { ProjectFile } from '../workspace';
import { clientCommand } from './command';
import { toDiagnostic } from './diagnostics';

/** The fixes for the findings on the lines of a range. */
export async function codeActions(
  document: ProjectFile,
  range: Range,
  hasCommands: boolean,
): Promise<CodeAction[]> {
  const here = (await document.session.findingsIn(document.file)).filter(({ location }) => {
    const { start, end } = location.range;
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  // Fixes come before suppressions.
  const offers = [
    ...here.flatMap((finding) => (finding.fix ? { finding, fix: finding.fix } : [])),
    ...here
      .filter(canBeHidden)
      .flatMap((finding) =>
        suppressionFixes(document.file, finding).map((fix) => ({ finding, fix })),
      ),
  ];
  const actions = offers.map(({ finding, fix }): CodeAction => ({
    title: fix.title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(document.session, finding)],
    ...(hasCommands && !('edits' in fix)
      ? { command: commandFor(document, fix) }
      : { edit: editFor(document, fix) }),
  }));
  return uniqueBy(actions, ({ title, edit }) => JSON.stringify([title, edit]));
}

function commandFor(
  { session, file }: ProjectFile,
  fix: Exclude<Fix, { edits: unknown }>,
): Command {
  return 'ask' in fix
    ? clientCommand(fix.title, 'specwarden.askAndInsert', {
        uri: session.uriOf(file.path),
        ...fix.ask,
      })
    : clientCommand(fix.title, 'specwarden.createFile', {
        uri: session.uriOf(fix.create.path),
        text: fix.create.text,
      });
}

/** For a fix that asks a question, inserts the text around the answer and leaves the user to type it. */
function editFor({ session, file }: ProjectFile, fix: Fix): WorkspaceEdit {
  if ('create' in fix) {
    const uri = session.uriOf(fix.create.path);
    const edits = [TextEdit.insert({ line: 0, character: 0 }, fix.create.text)];
    return {
      documentChanges: [CreateFile.create(uri), { textDocument: { uri, version: null }, edits }],
    };
  }
  const edits =
    'edits' in fix
      ? [...fix.edits]
      : [insert(file, file.offsetAt(fix.ask.position), fix.ask.prefix + (fix.ask.suffix ?? ''))];
  const path = ('edits' in fix ? fix.path : undefined) ?? file.path;
  return { changes: { [session.uriOf(path)]: edits } };
}
