import { commands, Uri, window, workspace } from 'vscode';

/** Lists the pages that ship in `docs` by their titles, and previews the one that is picked. */
export async function openManual(extensionUri: Uri): Promise<void> {
  const folder = Uri.joinPath(extensionUri, 'docs');
  const names = (await workspace.fs.readDirectory(folder)).map(([name]) => name);
  const pages = await Promise.all(
    names.filter((name) => name.endsWith('.md')).map((name) => pageAt(Uri.joinPath(folder, name))),
  );
  const picked = await window.showQuickPick(
    pages.sort((a, b) => a.label.localeCompare(b.label)),
    { title: 'Specwarden Manual', matchOnDetail: true },
  );
  if (picked) await commands.executeCommand('markdown.showPreview', picked.uri);
}

async function pageAt(uri: Uri): Promise<{ uri: Uri; label: string; detail: string }> {
  const lines = Buffer.from(await workspace.fs.readFile(uri))
    .toString()
    .split(/\r?\n/);
  const headings = (marker: string): string[] =>
    lines.filter((line) => line.startsWith(marker)).map((line) => line.slice(marker.length));
  return { uri, label: headings('# ')[0] ?? uri.path, detail: headings('## ').join(' · ') };
}
