/** Helpers for project paths, which are relative to the root and always use `/`. */

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Lower case, without the dot. */
export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]+$/, '');
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Where a relative link from a folder leads. It keeps any `..` that goes above the root. */
export function resolvePath(folder: string, link: string): string {
  const segments: string[] = [];
  for (const segment of normalizePath(joinPath(folder, link)).split('/')) {
    if (segment === '..' && (segments.at(-1) ?? '..') !== '..') segments.pop();
    else segments.push(segment);
  }
  return segments.join('/');
}

/** True for the folder itself, too. The root is the empty path. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Reads a path as people type it: `.\docs\adr\` is `docs/adr`. */
export function normalizePath(typed: string): string {
  return typed
    .trim()
    .split(/[\\/]/)
    .filter((segment) => segment !== '' && segment !== '.')
    .join('/');
}

/** The folders above a path, from its own up to the root. */
export function ancestorsOf(path: string): string[] {
  return path === '' ? [] : [folderOf(path), ...ancestorsOf(folderOf(path))];
}

/** The way from a folder to a path, as a link would write it. */
export function relativePath(folder: string, path: string): string {
  return isWithin(folder, path)
    ? path.slice(folder === '' ? 0 : folder.length + 1)
    : `../${relativePath(folderOf(folder), path)}`;
}

/** For a URL, also inside a markdown link. */
export function encodePath(path: string): string {
  return path
    .split('/')
    .map(encodeURIComponent)
    .join('/')
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
}

/** A `%` that begins no escape stays as it is. */
export function decodePath(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

/** `src/a.py:12` or `src/a.py#name`, as the path and what follows it. A drive letter is no such mark. */
export function splitPlace(typed: string): [path: string, place: string] {
  const name = Math.max(typed.lastIndexOf('/'), typed.lastIndexOf('\\'), 0) + 1;
  const mark = typed.slice(name).search(/[:#]/);
  return mark < 0 ? [typed, ''] : [typed.slice(0, name + mark), typed.slice(name + mark)];
}

export function withoutFinalSlashes(address: string): string {
  return address.replace(/(?<!\/)\/+$/, '');
}
