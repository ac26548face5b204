import { createHash } from 'node:crypto';
import { Uri, workspace, type Webview } from 'vscode';
import { escapeHtml } from '../../core/text/html';
import type { RenderedDossier } from '../../server/protocol';
import type { Shown } from './messages';

export function assetsOf(extension: Uri): { readonly style: Uri; readonly script: Uri } {
  return {
    style: Uri.joinPath(extension, 'media', 'dossier.css'),
    script: Uri.joinPath(extension, 'dist', 'webview', 'dossier.js'),
  };
}

const TOOLBAR = `<div class="toolbar" role="group" aria-label="Dossier">
<button data-action="refresh">Refresh</button>
<button data-action="summarize">Summarize with a Model</button>
<button data-action="save">Save As…</button>
</div>`;

export function panelPage(webview: Webview, extension: Uri, shown: Shown, body: string): string {
  const { style, script } = assetsOf(extension);
  const address = (uri: Uri): string => webview.asWebviewUri(uri).toString();
  return page(
    `style-src ${webview.cspSource}; script-src ${webview.cspSource}`,
    `<link rel="stylesheet" href="${address(style)}"><meta name="shown" content="${escapeHtml(JSON.stringify(shown))}">`,
    `${TOOLBAR}${body}<script src="${address(script)}"></script>`,
  );
}

/** One file that needs nothing else. Its policy allows just the style and the script that are in it. */
export async function standalonePage(
  extension: Uri,
  { name, html }: RenderedDossier,
): Promise<string> {
  const read = async (uri: Uri): Promise<string> =>
    Buffer.from(await workspace.fs.readFile(uri)).toString();
  const assets = assetsOf(extension);
  const [style, script] = await Promise.all([read(assets.style), read(assets.script)]);
  return page(
    `style-src 'sha256-${digest(style)}'; script-src 'sha256-${digest(script)}'`,
    `<title>Dossier: ${escapeHtml(name)}</title><style>${style}</style>`,
    `${html}<script>${script}</script>`,
  );
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}

function page(allowed: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; ${allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${head}
</head>
<body>${body}</body>
</html>
`;
}
