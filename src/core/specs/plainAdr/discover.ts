/** Finds the ADRs that follow Nygard, MADR or log4brains, with no configuration. */

import { commonest, groupBy, only } from '../../collections';
import { isMarkdown, isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { baseName, folderOf, isWithin, resolvePath } from '../../text/paths';
import { formatOf, NUMBERED, readPlainAdr, type PlainAdr } from './plainAdr';

const USUAL_FOLDER = /(?:^|[/_.-])(?:adrs?|decisions?|decision[-_]?(?:records?|log))(?:\/|$)/i;
const BLANK_FORM = /^(?:adr[-_]?)?\d+[-_ ](?:m?adr[-_])?template\.md$/i;

export function mayBePlainAdr(path: string): boolean {
  return (
    isMarkdown(path) &&
    NUMBERED.test(baseName(path)) &&
    !BLANK_FORM.test(baseName(path)) &&
    !isNotInUse(`${folderOf(path)}/`)
  );
}

const adrFormatOf = fileFacts('ADR format', (file) => formatOf(file) ?? null);

/** The ADRs among the numbered files at these paths. */
export function findPlainAdrs(paths: readonly string[], project: Project): PlainAdr[] {
  const declared = declaredFolders(project);
  const numbered = paths.flatMap((path) => project.file(path) ?? []);
  return [...groupBy(numbered, ({ path }) => folderOf(path))].flatMap(([folder, files]) => {
    const formats = files.flatMap((file) => adrFormatOf(file, project.host) ?? []);
    const usual = commonest(formats);
    // Tutorials and posts are numbered too, so elsewhere most files of a folder must look like ADRs.
    const isAdrFolder =
      declared.some((each) => isWithin(each, folder)) ||
      formats.length > (USUAL_FOLDER.test(folder) ? 0 : files.length / 2);
    return isAdrFolder
      ? files.map((file) =>
          readPlainAdr(file)(adrFormatOf(file, project.host) ?? usual ?? 'nygard'),
        )
      : [];
  });
}

/** The folders that adr-tools, log4brains or the project's own configuration name. */
export function declaredFolders(project: Project): string[] {
  const markers = project.files((path) => /(?:^|\/)\.(?:adr-dir|log4brains\.ya?ml)$/.test(path));
  const named = markers.flatMap(({ path, text }) =>
    (path.endsWith('-dir')
      ? [text]
      : [...text.matchAll(/^[ \t-]*adrFolder:\s*["']?([^"'#\n]+)/gm)].map(
          ([, folder = '']) => folder,
        )
    )
      .filter((folder) => folder.trim() !== '')
      .map((folder) => resolvePath(folderOf(path), folder.trim())),
  );
  return [
    ...named,
    ...(project.config().settings.paths?.adrs ?? []).map((folder) => resolvePath('', folder)),
  ];
}

/** The ADR that a number means where it is written: one in the same folder, or else the only one. */
export function plainAdrNumbered(
  adrs: readonly PlainAdr[],
  number: number,
  from: string,
): PlainAdr | undefined {
  const hits = adrs.filter((adr) => adr.number === number);
  return only(hits.filter(({ file }) => folderOf(file.path) === folderOf(from))) ?? only(hits);
}
