import { Uri, window, workspace } from 'vscode';
import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type LanguageClient,
} from 'vscode-languageclient/node';
import {
  authorRequest,
  recordChoicesRequest,
  unbriefedWorkRequest,
  type AdrOption,
  type Authoring,
  type RecordChoices,
} from '../server/protocol';
import { createAndShow, createDocument } from './documents';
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
  await startAdr(
    client,
    series,
    'An ADR records a decision and its reasons. Which kind is this one?',
  );
}

/** Returns whether an ADR was written. */
async function startAdr(
  client: LanguageClient,
  series: RecordChoices['series'],
  placeHolder: string,
): Promise<boolean> {
  if (series.length === 0) {
    warn('Open a folder first: an ADR belongs to a project.');
    return false;
  }
  const hasSeveralProjects = series.some(({ root }) => root !== series[0]?.root);
  const items = series.map((each) => ({
    each,
    label: each.label,
    description: escapeIcons(hasSeveralProjects ? `${each.project} · ${each.next}` : each.next),
    detail: each.detail,
  }));
  const picked = await window.showQuickPick(items, { title: 'New ADR', placeHolder });
  const title = picked && (await askForTitle('New ADR', 'What was decided?'));
  if (!picked || !title) return false;
  const { root, key } = picked.each;
  return applyAuthoring(client, root, { action: 'new ADR', series: key, title });
}

async function newObpi(client: LanguageClient, element: TreeElement | undefined): Promise<void> {
  const adr = await pickOrStartParent(client, element);
  const title = adr && (await askForWork(client, adr));
  if (adr && title)
    await applyAuthoring(client, adr.root, { action: 'new OBPI', adr: adr.path, title });
}

/** Only a feature or foundation ADR has briefs. If there is none, one is written first. */
async function pickOrStartParent(
  client: LanguageClient,
  element: TreeElement | undefined,
): Promise<AdrOption | undefined> {
  const hasBriefs = (kind: string): boolean => kind === 'feature' || kind === 'foundation';
  const { series, adrs } = await client.sendRequest(recordChoicesRequest);
  const parents = adrs.filter(({ kind }) => hasBriefs(kind));
  if (parents.length > 0) return pickAdr(parents, 'New OBPI: Under Which ADR?', element);

  const offered = series.filter(({ key }) => hasBriefs(key));
  const why = 'A brief belongs to a feature or foundation ADR. Write that ADR first.';
  if (!(await startAdr(client, offered, why))) return undefined;
  return (await client.sendRequest(recordChoicesRequest)).adrs.find(({ kind }) => hasBriefs(kind));
}

/** The id of a row that has no brief yet, or the title of new work. */
async function askForWork(client: LanguageClient, adr: AdrOption): Promise<string | undefined> {
  const title = `New OBPI under ${adr.id}`;
  const planned = await requestOrWarn(client, unbriefedWorkRequest, {
    uri: adr.root,
    adr: adr.path,
  });
  if (!planned) return undefined;
  if (planned.length > 0) {
    const items = [
      ...planned.map(({ id, title }) => ({ id, label: id, description: escapeIcons(title) })),
      { id: undefined, label: '$(add) Other Work…' },
    ];
    const placeHolder = 'The ADR lists this work, which has no brief yet.';
    const picked = await window.showQuickPick(items, {
      title,
      placeHolder,
      matchOnDescription: true,
    });
    if (!picked || picked.id) return picked?.id;
  }
  return askForTitle(
    title,
    "An OBPI is the brief for one piece of an ADR's work. What is the piece?",
  );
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

/** Returns whether the changes were made. Edited records are opened for the user to review. */
async function applyAuthoring(
  client: LanguageClient,
  root: string,
  authoring: Authoring,
): Promise<boolean> {
  const edit = await requestOrWarn(client, authorRequest, { uri: root, authoring });
  if (!edit) return false;
  const { changes, create, thresholds, question } = edit;
  if (question && !(await window.showWarningMessage(question, { modal: true }, 'Replace')))
    return false;

  const documents = await Promise.all(
    Object.keys(changes).map((uri) => workspace.openTextDocument(Uri.parse(uri))),
  );
  // A new brief is on disk at once, so its row is saved too, unless that would save the user's typing.
  const toSave = authoring.action === 'new OBPI' ? documents.filter(({ isDirty }) => !isDirty) : [];
  await workspace.applyEdit(await client.protocol2CodeConverter.asWorkspaceEdit({ changes }));
  for (const document of documents) await window.showTextDocument(document, { preview: false });
  for (const document of toSave) await document.save();
  if (thresholds) await createDocument(thresholds);
  if (!create) return true;
  await createAndShow(create);
  // The next command may need the new record before the editor's watcher has reported it.
  await client.sendNotification(DidChangeWatchedFilesNotification.type, {
    changes: [{ uri: create.uri, type: FileChangeType.Created }],
  });
  return true;
}
