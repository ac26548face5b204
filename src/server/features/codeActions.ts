import { CodeActionKind, type CodeAction, type Range } from 'vscode-languageserver';
import { canBeHidden } from '../../core/check/rules';
import { uniqueBy } from '../../core/collections';
import type { Fix } from '../../core/findings/finding';
import { suppressionFixes } from '../../core/findings/suppressions';
import { resultOf } from '../checker';
import type { Place } from '../workspace';
import { clientCommand } from './command';
import { toDiagnostic } from './diagnostics';

/** The fixes for the findings on the lines of a range. */
export async function codeActions(place: Place, range: Range): Promise<CodeAction[]> {
  const { findings } = await resultOf(place.session.project);
  const here = findings.filter(
    ({
      location: {
        path,
        range: { start, end },
      },
    }) => path === place.file.path && start.line <= range.end.line && range.start.line <= end.line,
  );
  // Remedies come before ways to look away.
  const offers = [
    ...here.flatMap((finding) => (finding.fix ? { finding, fix: finding.fix } : [])),
    ...here
      .filter(canBeHidden)
      .flatMap((finding) => suppressionFixes(place.file, finding).map((fix) => ({ finding, fix }))),
  ];
  const actions = offers.map(({ finding, fix }) => ({
    title: fix.title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(place.session, finding)],
    ...effectOf(place, fix),
  }));
  return uniqueBy(actions, ({ title, edit }) => JSON.stringify([title, edit]));
}

function effectOf({ session, file }: Place, fix: Fix): Pick<CodeAction, 'edit' | 'command'> {
  const uri = session.uriOf(file.path);
  if ('edits' in fix) return { edit: { changes: { [uri]: [...fix.edits] } } };
  if ('ask' in fix)
    return { command: clientCommand(fix.title, 'specwarden.askAndInsert', { uri, ...fix.ask }) };
  const { path, text } = fix.create;
  return {
    command: clientCommand(fix.title, 'specwarden.createFile', { uri: session.uriOf(path), text }),
  };
}
