/** The files whose helpers, fixtures and base classes a test file can use. */

import { groupBy, unique } from '../../collections';
import { languageOf } from '../../languages';
import type { GraphSyntax, Language } from '../../languages/language';
import type { Import } from '../../languages/names';
import { memoize } from '../../memoize';
import type { Paths } from '../../project/config';
import type { Project } from '../../project/project';
import { ancestorsOf, folderOf, joinPath, stemOf } from '../../text/paths';
import { isTestCode } from '../testPaths';

/** Helpers that are kept among the sources, such as `src/testing/` or `test-utils.ts`. */
const NAMED_AS_SUPPORT = /(?:^|\/)test(?:ing|[-_]?(?:utils?|helpers?|support|kit))[./]/i;

export function isSupportPath(path: string, paths: Paths): boolean {
  return isTestCode(path, paths) || NAMED_AS_SUPPORT.test(path);
}

const indexOf = memoize((project: Project) =>
  memoize((graph: GraphSyntax) => {
    const sources = project.paths((path) => languageOf(path)?.graph.family === graph.family);
    const manifests = project.paths((path) => graph.manifest?.test(path) === true);
    const modules = graph.modules({
      paths: sources,
      manifests: manifests.flatMap((path) => project.file(path) ?? []),
    });
    const support = sources.filter((path) => isSupportPath(path, project.config().paths));
    return {
      modules,
      all: new Set(support),
      byModule: groupBy(support, (path) => modules.nameOf(path, undefined)),
      byStem: groupBy(support, stemOf),
      byFolder: groupBy(support, folderOf),
    };
  }),
);

/** The test code that an import refers to. Empty for the code under test and for libraries. */
export function importedSupport(
  project: Project,
  { graph }: Language,
  importer: string,
  { module, chain }: Import,
): string[] {
  const { modules, byModule, byStem } = indexOf(project)(graph);
  const candidates = module === undefined ? [] : modules.candidates(module, importer);
  // What is imported may itself be a module, as in `from tests import helpers`.
  const names = candidates.flatMap((name) => [name, joinPath(name, chain[0] ?? '')]);
  const found = names.flatMap((name) => byModule.get(name) ?? []);
  // Java and Rust name a file by a class or a module in the middle of the import.
  const isNamedByStem = module === undefined || graph.hasImplicitThis;
  return unique([
    ...found,
    ...(isNamedByStem ? chain.flatMap((name) => byStem.get(name) ?? []) : []),
  ]);
}

/** The test code that a file sees with no import: the rest of its package, or its fixture files. */
export function implicitSupport(
  project: Project,
  { graph, checks }: Language,
  path: string,
): string[] {
  const { all, byFolder } = indexOf(project)(graph);
  if (graph.hasPackageScope) return byFolder.get(folderOf(path)) ?? [];
  const { fixtureFile } = checks;
  if (fixtureFile === undefined) return [];
  return ancestorsOf(path)
    .map((folder) => joinPath(folder, fixtureFile))
    .filter((each) => all.has(each));
}
