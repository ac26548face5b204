/** Finds a project's plain ADRs, with no configuration. */

import { commonest, groupBy, only, uniqueBy } from '../../collections';
import { wordsOf } from '../../markdown/prose';
import { sectionsOf } from '../../markdown/sections';
import { isMarkdown, isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { baseName, folderOf, isWithin, resolvePath } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { readFact } from './facts';
import { formatOf, namesDecision, type AdrFormat } from './layout';
import { homeOf, nameOf, recordPath, saysAdr } from './names';
import { readPlainAdr, type PlainAdr } from './plainAdr';

const USUAL_FOLDER = /(?:^|[/_. -])(?:adrs?|decisions?|decision[-_ ]?(?:records?|logs?))(?:\/|$)/i;
/** The whole name, or all of it after the number, of a file that is kept beside the records. */
const NO_RECORD =
  /^(?:(?:m?adr|decision|record|short|long|full|minimal|bare)[-_. ]){0,3}template$|^_?(?:readme|index|changelog|contributing|agents|claude)$/i;

export function mayBePlainAdr(path: string): boolean {
  return isMarkdown(path) && !isNotInUse(`${folderOf(path)}/`);
}

interface AdrSigns {
  readonly format: AdrFormat | null;
  readonly hasStatus: boolean;
  /** Only running text, such as a pointer to a record that is kept elsewhere. */
  readonly isProse: boolean;
  readonly namesDecision: boolean;
}

const FEWEST_WORDS = 25;

const signsOf = fileFacts('ADR signs', (original): AdrSigns => {
  const file = original.copy();
  return {
    format: formatOf(file) ?? null,
    hasStatus: readFact(file, 'status') !== undefined,
    isProse:
      !sectionsOf(file).some(({ heading, isBold }) => heading.depth > 1 && !isBold) &&
      wordsOf(file.text).length > FEWEST_WORDS,
    namesDecision: namesDecision(file),
  };
});

/** The ADRs among the markdown files at these paths. */
export function findPlainAdrs(paths: readonly string[], project: Project): PlainAdr[] {
  const declared = declaredFolders(project);
  const formatIn = (file: SourceFile): AdrFormat | null => signsOf(file, project.host).format;
  return [...groupBy(uniqueBy(paths, recordPath), homeOf)].flatMap(([folder, inFolder]) => {
    const isDeclared = declared.some((each) => isWithin(each, folder));
    const isHome = declared.includes(folder) || USUAL_FOLDER.test(baseName(folder));
    const hasSeries = inFolder.some(isNamedAsRecord);
    const isDraft = (path: string): boolean => hasSeries && /^adr[-_ ]/i.test(baseName(path));
    const files = inFolder
      .filter(
        (path) =>
          (isDeclared && path !== recordPath(path)) ||
          isHome ||
          isNumberedOrDated(path) ||
          isDraft(path),
      )
      .filter((path) => !isBlankForm(path))
      .flatMap((path) => project.file(path) ?? []);
    const records = recordsAmong(files, project, {
      isDeclared,
      isUsual: USUAL_FOLDER.test(folder),
    });
    const formats = records.flatMap((file) => formatIn(file) ?? []);
    // A record that fits no format is held to its neighbours', unless few of them have one.
    const usual = (formats.length * 3 >= records.length ? commonest(formats) : undefined) ?? 'own';
    return records.map((file) =>
      readPlainAdr(file)(
        formatIn(file) ?? (isAnnex(file) || signsOf(file, project.host).isProse ? 'own' : usual),
      ),
    );
  });
}

/** Tutorials and posts are numbered too, so outside a folder for ADRs most files must look like one. */
function recordsAmong(
  files: readonly SourceFile[],
  { host }: Project,
  folder: { isDeclared: boolean; isUsual: boolean },
): SourceFile[] {
  const isForAdrs = folder.isDeclared || folder.isUsual;
  const looksLikeAdr = (file: SourceFile): boolean => {
    if (!isForAdrs && !saysAdr(nameOf(file.path)) && !decides(file, host)) return false;
    const { format, hasStatus, namesDecision } = signsOf(file, host);
    if (format) return isForAdrs || namesDecision || saysAdr(nameOf(file.path));
    return hasStatus && (isForAdrs || saysAdr(nameOf(file.path)));
  };
  // A name with no number, or with a prefix that may mean anything, needs the content to back it.
  const named = files.filter(({ path }) => isNamedAsRecord(path));
  const alike = files.filter(looksLikeAdr);
  const isAdrFolder =
    folder.isDeclared ||
    alike.length > (folder.isUsual ? 0 : files.length / 2) ||
    (folder.isUsual && named.some(({ path }) => (nameOf(path).digits?.length ?? 0) > 2));
  const isBacked = (file: SourceFile): boolean =>
    alike.includes(file) &&
    (signsOf(file, host).namesDecision || (named.length === 0 && isNumberedOrDated(file.path)));
  return isAdrFolder ? files.filter((file) => named.includes(file) || isBacked(file)) : [];
}

/** Spares the parse of most numbered files that are no ADRs. */
const decides = fileFacts('decision word', ({ text }) => /decision/i.test(text));

function isNumberedOrDated(path: string): boolean {
  const { digits, isDated } = nameOf(path);
  return digits !== undefined || isDated;
}

function isNamedAsRecord(path: string): boolean {
  const name = nameOf(path);
  return isNumberedOrDated(path) && (name.prefix === '' || saysAdr(name));
}

function isBlankForm(path: string): boolean {
  const { slug } = nameOf(path);
  return isNumberedOrDated(path)
    ? NO_RECORD.test(slug)
    : NO_RECORD.test(slug) || /template|example|empty|blank|x{3}|n{3}/i.test(slug);
}

/** A translation or an appendix shares a record's number, and need not have its layout. */
export function isAnnex({ path }: SourceFile): boolean {
  return /\.[a-z]{2}(?:[-_]\w+)?\.md$|[-_.](?:addendum|appendix|annex|supplement)\b/i.test(
    baseName(path),
  );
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
  return only(hits.filter(({ file }) => homeOf(file.path) === homeOf(from))) ?? only(hits);
}
