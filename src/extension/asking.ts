import { window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { DocumentRequest, Refusable } from '../server/protocol';

/** Undefined, once the user has been told why, when the request is turned down. */
export async function askAbout<Result, Extra>(
  client: LanguageClient,
  request: DocumentRequest<Result, Extra>,
  params: Extra & { readonly uri: string | undefined },
): Promise<Result | undefined> {
  const answer: Refusable<Result> =
    params.uri === undefined
      ? { refusal: 'Open the document first.' }
      : await client.sendRequest(request.method, params);
  if ('result' in answer) return answer.result;
  warn(answer.refusal);
  return undefined;
}

export function activeDocument(): { readonly uri: string | undefined } {
  return { uri: window.activeTextEditor?.document.uri.toString() };
}

/** A notification would make a link of `[text](target)`, even one that runs a command. */
export function warn(message: string): void {
  void window.showWarningMessage(message.replaceAll('](', '] ('));
}

/** Keeps `$(name)` in users' text from turning into an icon. */
export function literal(text: string): string {
  return text.replaceAll('$(', '\\$(');
}
