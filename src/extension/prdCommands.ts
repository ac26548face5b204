import { Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import {
  editAuditRequest,
  newPrdRequest,
  renumberRequest,
  scorecardRequest,
  type PrdRequest,
} from '../server/protocol';
import type { Services } from './commands';
import { proposeDocument } from './documents';
import type { TreeElement } from './treeView';

export function prdCommands({
  client,
  reports,
}: Services): Record<string, (element?: TreeElement) => unknown> {
  return {
    'specwarden.newPrd': () => createPrd(client),
    'specwarden.showScorecard': async (element) => {
      const address = element?.report ?? (await askAboutActivePrd(client, scorecardRequest));
      if (address) await reports.open(address);
    },
    'specwarden.renumberRequirements': () => renumber(client),
    'specwarden.draftEditAudit': async () => {
      const audit = await askAboutActivePrd(client, editAuditRequest);
      if (audit) await proposeDocument(audit);
    },
  };
}

async function createPrd(client: LanguageClient): Promise<void> {
  const title = (
    await window.showInputBox({ title: 'New PRD', prompt: 'What is the feature called?' })
  )?.trim();
  if (!title) return;
  const name = `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'prd'
  }.md`;
  const folder = workspace.workspaceFolders?.[0]?.uri;
  const target = await window.showSaveDialog({
    title: 'New PRD',
    defaultUri: folder && Uri.joinPath(folder, name),
  });
  if (target)
    await proposeDocument({
      uri: target.toString(),
      text: await client.sendRequest(newPrdRequest, { title }),
    });
}

async function renumber(client: LanguageClient): Promise<void> {
  const document = window.activeTextEditor?.document;
  const version = document?.version;
  const edits = await askAboutActivePrd(client, renumberRequest);
  // Edits that were worked out for an older text would land in the wrong places.
  if (!document || !edits || document.version !== version) return;
  const edit = new WorkspaceEdit();
  edit.set(document.uri, await client.protocol2CodeConverter.asTextEdits(edits));
  await workspace.applyEdit(edit);
  window.setStatusBarMessage(
    edits.length > 0
      ? `Renumbered ${edits.length} ids and references`
      : 'The ids are already in order',
    4000,
  );
}

/** Undefined, once the user has been told why, when the request is turned down. */
async function askAboutActivePrd<Result>(
  client: LanguageClient,
  request: PrdRequest<Result>,
): Promise<Result | undefined> {
  const uri = window.activeTextEditor?.document.uri.toString();
  const answer =
    uri === undefined
      ? { refusal: 'Open a PRD first.' }
      : await client.sendRequest(request, { uri });
  if ('result' in answer) return answer.result;
  void window.showWarningMessage(answer.refusal);
  return undefined;
}
