import { window, workspace, WorkspaceEdit } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { shortSlugOf } from '../core/text/wording';
import {
  editAuditRequest,
  newPrdRequest,
  renumberRequest,
  scorecardRequest,
} from '../server/protocol';
import { askWhereToSave, proposeDocument } from './documents';
import type { Commands, Services } from './services';
import { activeDocument, requestOrWarn } from './ui';

export function prdCommands({ client, reports }: Services): Commands {
  return {
    'specwarden.newPrd': () => createPrd(client),
    'specwarden.showScorecard': async (element) => {
      const address =
        element?.report ?? (await requestOrWarn(client, scorecardRequest, activeDocument()));
      if (address) await reports?.open(address);
    },
    'specwarden.renumberRequirements': () => renumber(client),
    'specwarden.draftEditAudit': async () => {
      const audit = await requestOrWarn(client, editAuditRequest, activeDocument());
      if (audit) await proposeDocument(audit);
    },
  };
}

async function createPrd(client: LanguageClient): Promise<void> {
  const title = (
    await window.showInputBox({ title: 'New PRD', prompt: 'What is the feature called?' })
  )?.trim();
  if (!title) return;
  const uri = await askWhereToSave('New PRD', `${shortSlugOf(title) || 'prd'}.md`);
  if (uri) await proposeDocument({ uri, text: await client.sendRequest(newPrdRequest, { title }) });
}

async function renumber(client: LanguageClient): Promise<void> {
  const document = window.activeTextEditor?.document;
  const version = document?.version;
  const edits = await requestOrWarn(client, renumberRequest, activeDocument());
  // Edits computed for an older version would land in the wrong places.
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
