import { window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { DocumentRequest, Refusable } from '../server/protocol';

/** Sends a request about a document. If the server refuses, shows why and returns undefined. */
export async function requestOrWarn<Result, Extra>(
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

export function warn(message: string): void {
  void window.showWarningMessage(withoutLinks(message));
}

export function inform(message: string): void {
  void window.showInformationMessage(withoutLinks(message));
}

/** Breaks up `[text](target)`, which a notification would show as a link that can run a command. */
function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}

/** Keeps `$(name)` in users' text from turning into an icon. */
export function escapeIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}
