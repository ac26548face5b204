import { Uri, window, workspace } from 'vscode';
import { locateTargetRequest } from '../../server/protocol';
import type { Services } from '../services';
import { escapeIcons, requestOrWarn, warn } from '../ui';

export function dossierCommands(
  services: Services,
): Record<string, (resource?: unknown) => unknown> {
  const { dossiers } = services;
  const withDossier = (action: () => Promise<void>) => async (): Promise<void> => {
    if (!dossiers.rendered) await chooseTarget(services);
    if (dossiers.rendered) await action();
  };
  return {
    'specwarden.openDossier': () => chooseTarget(services),
    'specwarden.openDossierAtCursor': () => {
      const { document, selection } = window.activeTextEditor ?? {};
      if (!document || !selection) {
        warn('Open a source file first.');
        return;
      }
      return openFor(services, document.uri, `:${selection.active.line + 1}`);
    },
    'specwarden.openDossierForPath': async (resource) => {
      const uri = resource instanceof Uri ? resource : window.activeTextEditor?.document.uri;
      if (uri) await openFor(services, uri);
      else warn('Open a file first.');
    },
    'specwarden.refreshDossier': () => dossiers.refresh(),
    'specwarden.summarizeDossier': withDossier(() => dossiers.summarize()),
    'specwarden.saveDossier': withDossier(() => dossiers.save()),
  };
}

async function openFor({ client, dossiers }: Services, uri: Uri, line = ''): Promise<void> {
  const address = await requestOrWarn(client, locateTargetRequest, { uri: uri.toString() });
  if (address && (await ensureSaved(uri)))
    await dossiers.open({ ...address, target: address.target + line });
}

/** Offers to save the file: a dossier reads from disk, so unsaved edits would shift its lines. */
async function ensureSaved(uri: Uri): Promise<boolean> {
  const document = workspace.textDocuments.find((each) => each.uri.toString() === uri.toString());
  if (!document?.isDirty) return true;
  const choice = await window.showInformationMessage(
    'A dossier reads files as they are saved.',
    'Save and Continue',
  );
  return choice !== undefined && document.save();
}

async function chooseTarget(services: Services): Promise<void> {
  const { document, selection } = window.activeTextEditor ?? {};
  const active = document?.uri.scheme === 'file' ? document.uri : undefined;
  const folders = workspace.workspaceFolders ?? [];
  const openTarget = async (target: string | undefined): Promise<void> => {
    if (!target) return;
    const uri =
      active ?? (folders.length > 1 ? await window.showWorkspaceFolderPick() : folders[0])?.uri;
    const address =
      uri && (await requestOrWarn(services.client, locateTargetRequest, { uri: uri.toString() }));
    if (address) await services.dossiers.open({ ...address, target });
  };
  if (!active && folders.length === 0) {
    warn('A dossier needs a project. Open its folder first.');
    return;
  }

  const prompt = 'A symbol, a path, PATH:LINE, a spec, feature or task list, or diff:REVISION';
  const editorItems = active &&
    selection && [
      ...(document?.languageId === 'markdown'
        ? []
        : [
            {
              label: '$(symbol-method) The Symbol at the Cursor',
              open: () => openFor(services, active, `:${selection.active.line + 1}`),
            },
          ]),
      {
        label: '$(file) This File',
        description: escapeIcons(workspace.asRelativePath(active)),
        open: () => openFor(services, active),
      },
    ];
  const picked = await window.showQuickPick(
    [
      ...(editorItems ?? []),
      { label: '$(git-compare) Uncommitted Changes', open: () => openTarget('diff:working') },
      {
        label: '$(search) Another Target…',
        detail: prompt,
        open: async () => openTarget(await window.showInputBox({ title: 'Open Dossier', prompt })),
      },
    ],
    { title: 'Open Dossier' },
  );
  await picked?.open();
}
