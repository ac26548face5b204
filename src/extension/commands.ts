import { commands, Disposable, env, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import {
  adrsRequest,
  changeBaseNotification,
  refreshNotification,
  thresholdsRequest,
  type ClientCommands,
  type ReportAddress,
} from '../server/protocol';
import { adrCommands } from './adrCommands';
import { briefCommands, completeBrief } from './briefCommands';
import { createAndShow } from './documents';
import { dossierCommands } from './dossier/commands';
import { openManual } from './manual';
import { reviewWithModel } from './modelReview';
import { prdCommands } from './prdCommands';
import type { Commands, Services } from './services';
import { triageCommands } from './triageCommands';
import { escapeIcons, warn } from './ui';

export function registerCommands(services: Services): Disposable {
  const handlers = {
    ...paletteCommands(services),
    ...adrCommands(services),
    ...briefCommands(services),
    ...prdCommands(services),
    ...triageCommands(services),
    ...dossierCommands(services),
    ...serverCommands(services),
  };
  return Disposable.from(
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(name, handler)),
  );
}

function paletteCommands({ extensionUri, client, views, reports }: Services): Commands {
  return {
    'specwarden.auditAdr': async (element) => {
      const adr = element?.report ?? (await pickAdr(client));
      if (adr) await reports?.open(adr);
    },
    'specwarden.verifyChange': () => views.focus('change'),
    'specwarden.chooseChangeBase': async () => {
      const base = await window.showInputBox({
        title: 'Verify Change Since',
        prompt: 'A branch or commit, such as main. Leave it empty for the uncommitted work alone.',
      });
      if (base === undefined) return;
      await client.sendNotification(changeBaseNotification, { base: base.trim() });
      await views.focus('change');
    },
    'specwarden.showTasks': () => views.focus('tasks'),
    'specwarden.showAudit': () => views.focus('audit'),
    'specwarden.showRanking': () => views.focus('ranking'),
    'specwarden.showReviews': () => views.focus('reviews'),
    'specwarden.createThresholds': () => createThresholds(client),
    'specwarden.refresh': () => client.sendNotification(refreshNotification),
    'specwarden.getStarted': openWalkthrough,
    'specwarden.openManual': () => openManual(extensionUri),
    'specwarden.reviewWithModel': () => reviewWithModel(client),
    'specwarden.showLog': () => client.outputChannel.show(),
  };
}

type ServerCommands = {
  [Name in keyof ClientCommands]: (argument: ClientCommands[Name]) => unknown;
};

function serverCommands(services: Services): ServerCommands {
  const { client, trees, reports, dossiers } = services;
  const convert = client.protocol2CodeConverter;
  return {
    'specwarden.reveal': ({ view, keys }) => trees[view]?.reveal(keys),
    'specwarden.openReport': (address) => reports?.open(address),
    'specwarden.showDossier': (address) => dossiers.open(address),
    'specwarden.completeThisBrief': (brief) => completeBrief(services, brief),
    'specwarden.createFile': createAndShow,
    'specwarden.showLocations': ({ from, locations }) => {
      const { uri, range } = convert.asLocation(from);
      const targets = locations.map((location) => convert.asLocation(location));
      return commands.executeCommand('editor.action.showReferences', uri, range.start, targets);
    },
    'specwarden.copyText': copyText,
    'specwarden.copyOneOf': async (choices) => {
      const items = choices.map(({ text, purpose }) => ({ label: text, description: purpose }));
      const picked = await window.showQuickPick(items, { title: 'Copy Which?' });
      if (picked) await copyText(picked.label);
    },
    'specwarden.askAndInsert': async ({ uri, position, prefix, suffix = '', prompt }) => {
      const validateInput = (answer: string): string | undefined =>
        answer.trim() ? undefined : 'An answer is required.';
      const document = await workspace.openTextDocument(Uri.parse(uri));
      const { version } = document;
      const answer = await window.showInputBox({ prompt, validateInput });
      if (answer === undefined) return;
      if (document.version !== version) {
        warn(`The file changed while you typed, so this was not added: ${answer}`);
        return;
      }
      // The answer must not end the comment, or the table cell, that it goes into.
      const text = suffix.includes('-->')
        ? answer
            .trim()
            .replace(/-{1,9}>/g, '→')
            .replaceAll('|', '/')
        : answer.trim();
      const edit = new WorkspaceEdit();
      edit.insert(document.uri, convert.asPosition(position), prefix + text + suffix);
      await workspace.applyEdit(edit);
    },
  };
}

async function copyText(text: string): Promise<void> {
  await env.clipboard.writeText(text);
  window.setStatusBarMessage(`Copied ${text}`, 4000);
}

async function pickAdr(client: LanguageClient): Promise<ReportAddress | undefined> {
  const adrs = await client.sendRequest(adrsRequest);
  if (adrs.length === 0) {
    void window.showInformationMessage('There is no ADR to audit in this workspace.');
    return undefined;
  }
  const active = window.activeTextEditor?.document.uri.toString();
  const items = adrs
    .toSorted((a, b) => Number(b.uri === active) - Number(a.uri === active))
    .map((adr) => ({
      adr,
      label: escapeIcons(adr.id),
      description: escapeIcons(adr.title),
      detail: adr.summary,
    }));
  const picked = await window.showQuickPick(items, {
    title: 'Audit ADR',
    matchOnDescription: true,
  });
  return picked?.adr;
}

/** Opens twice: VS Code may list extensions' walkthroughs only after it has shown its own. */
async function openWalkthrough(): Promise<void> {
  const open = (): Thenable<unknown> =>
    commands.executeCommand('workbench.action.openWalkthrough', 'specwarden.specwarden#start');
  await open();
  await open();
}

async function createThresholds(client: LanguageClient): Promise<void> {
  const files = await client.sendRequest(thresholdsRequest);
  if (files.length === 0) {
    void window.showInformationMessage(
      'Open a folder first: the thresholds file belongs to a project.',
    );
    return;
  }
  const items = files.map((file) => ({
    file,
    label: escapeIcons(workspace.asRelativePath(Uri.parse(file.uri))),
  }));
  const picked =
    items.length === 1
      ? items[0]
      : await window.showQuickPick(items, { title: 'Create Thresholds File' });
  if (picked) await createAndShow(picked.file);
}
