/** Finds the PRDs that are split into a folder of files with an index. */

import { groupBy, unique } from '../../collections';
import { sectionsOf } from '../../markdown/sections';
import { reusing } from '../../memoize';
import { isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { compareNaturally } from '../../text/order';
import { baseName, decodePath, folderOf, resolvePath } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { isNamedAsPrd, isPrdTopic, isTitledAsPrd } from './recognise';
import { subjectOf } from './regions';
import { SplitPrd } from './split';

const INDEX = /(?:^|\/)(?:_?index|readme)\.md$/i;
const NO_PART = /(?:^|\/)(?:changelog|agents|claude)\.md$/i;

const indexFactsOf = fileFacts('PRD index', (file) => ({
  isTitled: isTitledAsPrd(file),
  links: [...file.text.matchAll(/\]\(<?([^()<>#\n]{1,200}\.md)[#>)]/gi)].map(([, link = '']) =>
    resolvePath(folderOf(file.path), decodePath(link)),
  ),
}));

/** Whether the file's title is that of a PRD's section, such as "Goals", and not a feature's name. */
const isTitledAsSection = fileFacts('PRD part', (file): boolean => {
  const [first] = sectionsOf(file);
  return first !== undefined && (isPrdTopic(first.topic) || subjectOf(first) === 'requirements');
});

/** The same files give the same object, so that its review outlasts an edit elsewhere. */
const reuse = reusing<SplitPrd>();

/** `mayBePart` rules out a file that is a PRD by itself, or says that it is none. */
export function findSplitPrds(
  paths: readonly string[],
  project: Project,
  mayBePart: (file: SourceFile) => boolean,
): SplitPrd[] {
  const indexes = groupBy(
    paths.filter((path) => INDEX.test(path) && !isNotInUse(path)),
    folderOf,
  );
  return [...indexes].flatMap(([folder, candidates]) => {
    const index = project.file(
      candidates.find((path) => /index\.md$/i.test(path)) ?? candidates[0] ?? '',
    );
    if (!index) return [];
    const { isTitled, links } = indexFactsOf(index, project.host);
    const isPrdFolder = isNamedAsPrd(baseName(folder));
    if (!isPrdFolder && !isTitled) return [];

    // The index gives the order. In a PRD's own folder, files that it leaves out come last.
    const siblings = paths.filter((path) => folderOf(path) === folder).sort(compareNaturally);
    const parts = unique([...links, ...(isPrdFolder ? siblings : [])])
      .filter((path) => siblings.includes(path) && !INDEX.test(path) && !NO_PART.test(path))
      .flatMap((path) => project.file(path) ?? [])
      .filter(mayBePart);
    return parts.some((part) => isTitledAsSection(part, project.host))
      ? reuse(index, parts, () => new SplitPrd(index, parts))
      : [];
  });
}
