import { createHash } from 'node:crypto';
import { Uri, workspace, type Webview } from 'vscode';
import shellTemplate from '../../../data/templates/dossierShell.html.njk';
import { template } from '../../core/text/template';
import type { RenderedDossier } from '../../server/protocol';
import type { ShownDossier } from './messages';

const renderShell = template(shellTemplate, 'html');

export function assetsOf(extension: Uri): { readonly style: Uri; readonly script: Uri } {
  return {
    style: Uri.joinPath(extension, 'media', 'dossier.css'),
    script: Uri.joinPath(extension, 'dist', 'webview', 'dossier.js'),
  };
}

export function panelPage(
  webview: Webview,
  extension: Uri,
  shown: ShownDossier,
  body: string,
): string {
  const { style, script } = assetsOf(extension);
  const urlOf = (uri: Uri): string => webview.asWebviewUri(uri).toString();
  return renderShell({
    styleSource: webview.cspSource,
    scriptSource: webview.cspSource,
    panel: { shown, styleUrl: urlOf(style), scriptUrl: urlOf(script) },
    body,
  });
}

/** A self-contained page. Its content security policy allows only its own style and script. */
export async function standalonePage(
  extension: Uri,
  { name, html }: RenderedDossier,
): Promise<string> {
  const read = async (uri: Uri): Promise<string> =>
    Buffer.from(await workspace.fs.readFile(uri)).toString();
  const assets = assetsOf(extension);
  const [style, script] = await Promise.all([read(assets.style), read(assets.script)]);
  return renderShell({
    styleSource: `'sha256-${digest(style)}'`,
    scriptSource: `'sha256-${digest(script)}'`,
    name,
    style,
    script,
    body: html,
  });
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}
