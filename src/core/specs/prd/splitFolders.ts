/** Finds the PRDs that are split into a folder of files with an index. */

import { unique, uniqueBy } from '../../collections';
import { sectionsOf, titleOf } from '../../markdown/sections';
import { lazy, memoize, reusing } from '../../memoize';
import { isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { compareNaturally } from '../../text/order';
import { baseName, decodePath, folderOf, isWithin, resolvePath } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { nameKey } from './outline';
import { isNamedAsPrd, isTitledAsPrd } from './recognise';
import { subjectOf } from './subjects';
import { SplitPrd } from './split';
import { builtInTemplates } from './templates';

const INDEX = /(?:^|\/)(?:_?index|readme)\.md$/i;
const LIST_OF_PRDS = /\b(?:index|list|catalog(?:ue)?|directory|library)$/i;
const NO_PART = /(?:^|\/)(?:changelog|agents|claude)\.md$/i;

const indexFactsOf = fileFacts('PRD index', (file) => ({
  isTitled: isTitledAsPrd(file) && !LIST_OF_PRDS.test(titleOf(file)),
  links: [...file.text.matchAll(/\]\(<?([^()<>#\n]{1,200}\.md)[#>)]/gi)].map(([, link = '']) =>
    resolvePath(folderOf(file.path), decodePath(link)),
  ),
}));

const sectionNames = lazy(
  () =>
    new Set(
      builtInTemplates()
        .flatMap(({ sections }) => sections)
        .flatMap(({ name, aliases, nearNames }) => [name, ...aliases, ...nearNames])
        .map(nameKey),
    ),
);

/** Whether the file has the title of a PRD's section, such as "Goals", and not of a feature. */
const isTitledAsSection = fileFacts('PRD part', (file): boolean => {
  const [first] = sectionsOf(file);
  return (
    first !== undefined &&
    (sectionNames().has(nameKey(first.title)) || subjectOf(first) === 'requirements') &&
    !isTitledAsPrd(file)
  );
});

/** The same files give the same object, so that its review outlasts an edit elsewhere. */
const reuse = reusing<SplitPrd>();

export interface PrdTests {
  /** It is a PRD by itself. */
  readonly isWhole: (file: SourceFile) => boolean;
  /** It is declared to be no PRD. */
  readonly isRuledOut: (file: SourceFile) => boolean;
}

export function findSplitPrds(
  paths: readonly string[],
  project: Project,
  { isWhole, isRuledOut }: PrdTests,
): SplitPrd[] {
  const isSection = (file: SourceFile): boolean => isTitledAsSection(file, project.host);
  return project.filesAt(indexesAmong(paths)).flatMap((index) => {
    const { isTitled, links } = indexFactsOf(index, project.host);
    const folder = folderOf(index.path);
    const isPrdFolder = isNamedAsPrd(baseName(folder));
    if ((!isPrdFolder && !isTitled) || isRuledOut(index)) return [];

    // The index gives the order. In a PRD's own folder, the files that it leaves out come last.
    const siblings = paths.filter((path) => folderOf(path) === folder).sort(compareNaturally);
    const linked = links.filter((path) =>
      isPrdFolder ? isWithin(folder, path) && paths.includes(path) : siblings.includes(path),
    );
    const parts = unique([...linked, ...(isPrdFolder ? siblings : [])])
      .filter((path) => !INDEX.test(path) && !NO_PART.test(path) && !isNotInUse(path))
      .flatMap((path) => project.file(path) ?? [])
      .filter((file) => !isRuledOut(file) && (!isWhole(file) || isSection(file)));
    const isSplit = isPrdFolder && isTitled ? parts.length > 0 : parts.some(isSection);
    return isSplit ? reuse(index, parts, () => new SplitPrd(index, parts)) : [];
  });
}

/** One for each folder. An `index.md` wins over a README. */
const indexesAmong = memoize((paths: readonly string[]): readonly string[] => {
  const candidates = paths.filter((path) => INDEX.test(path) && !isNotInUse(path));
  const named = candidates.filter((path) => /index\.md$/i.test(path));
  return uniqueBy([...named, ...candidates], folderOf);
});
