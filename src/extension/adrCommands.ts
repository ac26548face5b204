import { Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import {
  authorRequest,
  recordChoicesRequest,
  type AdrOption,
  type Authoring,
} from '../server/protocol';
import { createAndShow } from './documents';
import type { Commands, Services } from './services';
import type { TreeElement } from './treeView';
import { activeDocument, escapeIcons, requestOrWarn, warn } from './ui';

export function adrCommands({ client }: Services): Commands {
  return {
    'specwarden.newAdr': () => newAdr(client),
    'specwarden.newObpi': (element) => newObpi(client, element),
    'specwarden.supersedeAdr': (element) => supersedeAdr(client, element),
  };
}

async function newAdr(client: LanguageClient): Promise<void> {
  const { series } = await client.sendRequest(recordChoicesRequest);
  if (series.length === 0) {
    warn('Open a folder first: an ADR belongs to a project.');
    return;
  }
  const hasSeveralProjects = series.some(({ root }) => root !== series[0]?.root);
  const items = series.map((each) => ({
    each,
    label: each.label,
    description: escapeIcons(each.next),
    detail: hasSeveralProjects ? escapeIcons(each.project) : undefined,
  }));
  const picked =
    items.length === 1 ? items[0] : await window.showQuickPick(items, { title: 'New ADR' });
  const title = picked && (await askForTitle('New ADR', 'What was decided?'));
  if (picked && title)
    await applyAuthoring(client, picked.each.root, {
      action: 'new ADR',
      series: picked.each.key,
      title,
    });
}

async function newObpi(client: LanguageClient, element: TreeElement | undefined): Promise<void> {
  const { adrs } = await client.sendRequest(recordChoicesRequest);
  const versioned = adrs.filter(({ kind }) => kind === 'feature' || kind === 'foundation');
  if (versioned.length === 0) {
    warn('A brief belongs to a feature or foundation ADR. Run New ADR first.');
    return;
  }
  const adr = await pickAdr(versioned, 'New OBPI: Under Which ADR?', element);
  const title =
    adr && (await askForTitle(`New OBPI under ${adr.id}`, 'What is the piece of work?'));
  if (adr && title)
    await applyAuthoring(client, adr.root, { action: 'new OBPI', adr: adr.path, title });
}

async function supersedeAdr(
  client: LanguageClient,
  element: TreeElement | undefined,
): Promise<void> {
  const { adrs } = await client.sendRequest(recordChoicesRequest);
  if (adrs.length === 0) {
    warn('There is no ADR to supersede in this workspace.');
    return;
  }
  const old = await pickAdr(adrs, 'Supersede Which ADR?', element);
  if (!old) return;
  const candidates = adrs.filter(
    (adr) =>
      adr !== old && adr.root === old.root && (adr.kind === 'plain') === (old.kind === 'plain'),
  );
  const items = [
    { adr: undefined, label: '$(add) A New ADR…' },
    ...candidates.toReversed().map(toItem),
  ];
  const picked = await window.showQuickPick(items, {
    title: `What Supersedes ${old.id}?`,
    matchOnDescription: true,
  });
  const title =
    picked && !picked.adr ? await askForTitle('New ADR', 'What was decided instead?') : undefined;
  const by = picked?.adr ? { path: picked.adr.path } : title && { title };
  if (by) await applyAuthoring(client, old.root, { action: 'supersede', adr: old.path, by });
}

/** The ADR selected in the tree, or else one picked from a list with the open ADR first. */
async function pickAdr(
  adrs: readonly AdrOption[],
  title: string,
  element: TreeElement | undefined,
): Promise<AdrOption | undefined> {
  const chosen = adrs.find(({ uri }) => uri === element?.location?.uri);
  if (chosen) return chosen;
  const isOpen = ({ uri }: AdrOption): number => Number(uri === activeDocument().uri);
  const items = adrs.toSorted((a, b) => isOpen(b) - isOpen(a)).map(toItem);
  return (await window.showQuickPick(items, { title, matchOnDescription: true }))?.adr;
}

function toItem(adr: AdrOption): { adr: AdrOption; label: string; description: string } {
  return {
    adr,
    label: escapeIcons(adr.id),
    description: escapeIcons([adr.title, adr.status].filter(Boolean).join(' · ')),
  };
}

async function askForTitle(title: string, prompt: string): Promise<string | undefined> {
  return (await window.showInputBox({ title, prompt }))?.trim();
}

/** Edits to existing records are left unsaved, and opened for the user to review. */
async function applyAuthoring(
  client: LanguageClient,
  root: string,
  authoring: Authoring,
): Promise<void> {
  const edit = await requestOrWarn(client, authorRequest, { uri: root, authoring });
  if (!edit) return;
  await workspace.applyEdit(
    await client.protocol2CodeConverter.asWorkspaceEdit({ changes: edit.changes }),
  );
  for (const uri of Object.keys(edit.changes))
    await window.showTextDocument(Uri.parse(uri), { preview: false });
  if (edit.create) await createAndShow(edit.create);
}
