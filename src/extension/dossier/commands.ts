import { Uri, window, workspace } from 'vscode';
import { locateTargetRequest } from '../../server/protocol';
import { askAbout, literal, warn } from '../asking';
import type { Services } from '../services';

export function dossierCommands(
  services: Services,
): Record<string, (resource?: unknown) => unknown> {
  const { dossiers } = services;
  const whenShown = (act: () => Promise<void>) => async (): Promise<void> => {
    if (!dossiers.rendered) await chooseTarget(services);
    if (dossiers.rendered) await act();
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
    'specwarden.summarizeDossier': whenShown(() => dossiers.summarize()),
    'specwarden.saveDossier': whenShown(() => dossiers.save()),
  };
}

async function openFor({ client, dossiers }: Services, uri: Uri, line = ''): Promise<void> {
  const address = await askAbout(client, locateTargetRequest, { uri: uri.toString() });
  if (address && (await isSaved(uri)))
    await dossiers.open({ ...address, target: address.target + line });
}

/** A dossier reads files as they are saved, so an unsaved one would have other lines. */
async function isSaved(uri: Uri): Promise<boolean> {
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
  const inProject = async (target: string | undefined): Promise<void> => {
    if (!target) return;
    const uri =
      active ?? (folders.length > 1 ? await window.showWorkspaceFolderPick() : folders[0])?.uri;
    const address =
      uri && (await askAbout(services.client, locateTargetRequest, { uri: uri.toString() }));
    if (address) await services.dossiers.open({ ...address, target });
  };
  if (!active && folders.length === 0) {
    warn('A dossier needs a project. Open its folder first.');
    return;
  }

  const prompt = 'A symbol, a path, PATH:LINE, the id of an ADR, OBPI or PRD, or diff:REVISION';
  const ofEditor = active &&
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
        description: literal(workspace.asRelativePath(active)),
        open: () => openFor(services, active),
      },
    ];
  const picked = await window.showQuickPick(
    [
      ...(ofEditor ?? []),
      { label: '$(git-compare) Uncommitted Changes', open: () => inProject('diff:working') },
      {
        label: '$(search) Another Target…',
        detail: prompt,
        open: async () => inProject(await window.showInputBox({ title: 'Open Dossier', prompt })),
      },
    ],
    { title: 'Open Dossier' },
  );
  await picked?.open();
}
