import { CodeActionKind, type CodeAction, type Command, type Range } from 'vscode-languageserver';
import { uniqueBy } from '../../core/collections';
import type { Fix } from '../../core/findings/finding';
import { resultOf } from '../checker';
import type { Place } from '../workspace';
import { clientCommand } from './command';
import { toDiagnostic } from './diagnostics';

/** The fixes for the findings on the lines of a range. */
export async function codeActions(place: Place, range: Range): Promise<CodeAction[]> {
  const { findings } = await resultOf(place.session.project);
  const actions = findings.flatMap((finding) => {
    const {
      path,
      range: { start, end },
    } = finding.location;
    const isHere =
      path === place.file.path && start.line <= range.end.line && range.start.line <= end.line;
    if (!isHere || !finding.fix) return [];
    return {
      title: finding.fix.title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [toDiagnostic(place.session, finding)],
      command: commandFor(place, finding.fix),
    };
  });
  return uniqueBy(actions, ({ title }) => title);
}

function commandFor({ session, file }: Place, fix: Fix): Command {
  if ('ask' in fix) {
    return clientCommand(fix.title, 'specwarden.askAndInsert', {
      uri: session.uriOf(file.path),
      ...fix.ask,
    });
  }
  const { path, text } = fix.create;
  return clientCommand(fix.title, 'specwarden.createFile', { uri: session.uriOf(path), text });
}
