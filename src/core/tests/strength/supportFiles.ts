import { groupBy, unique } from '../../collections';
import { languageOf } from '../../languages';
import type { GraphSyntax, Language, Modules, SourceLayout } from '../../languages/language';
import type { Import } from '../../languages/names';
import { memoize, remember, reusing } from '../../memoize';
import type { Paths } from '../../project/config';
import type { Project } from '../../project/project';
import { ancestorsOf, folderOf, joinPath, stemOf } from '../../text/paths';
import { isTestCode } from '../testPaths';

/** Helpers that are kept among the sources, such as `src/testing/` or `test-utils.ts`. */
const NAMED_AS_SUPPORT = /(?:^|\/)test(?:ing|[-_]?(?:utils?|helpers?|support|kit))[./]/i;

const pathTestsOf = memoize(({ family, manifest }: GraphSyntax) => ({
  isSource: (path: string): boolean => languageOf(path)?.graph.family === family,
  isManifest: (path: string): boolean => manifest?.test(path) === true,
}));

const reuse = reusing<SupportFiles>();

/** The files of one language whose helpers, fixtures and base classes a test can use. */
export class SupportFiles {
  readonly #all: ReadonlySet<string>;
  readonly #modules: Modules;
  readonly #byModule: ReadonlyMap<string, string[]>;
  readonly #byStem: ReadonlyMap<string, string[]>;
  readonly #byFolder: ReadonlyMap<string, string[]>;
  readonly #imported = new WeakMap<Import, string[]>();

  private constructor(
    readonly language: Language,
    layout: SourceLayout,
    configured: Paths,
  ) {
    const paths = layout.paths.filter(
      (path) => isTestCode(path, configured) || NAMED_AS_SUPPORT.test(path),
    );
    this.#all = new Set(paths);
    this.#modules = language.graph.modules(layout);
    this.#byModule = groupBy(paths, (path) => this.#modules.nameOf(path, undefined));
    this.#byStem = groupBy(paths, stemOf);
    this.#byFolder = groupBy(paths, folderOf);
  }

  /** The same object until a file comes or goes, or a manifest or the configuration changes. */
  static of(project: Project, language: Language): SupportFiles {
    const { isSource, isManifest } = pathTestsOf(language.graph);
    const paths = project.paths(isSource);
    const manifests = project.paths(isManifest).flatMap((path) => project.file(path) ?? []);
    const configured = project.config().paths;
    return reuse(
      paths,
      [configured, ...manifests],
      () => new SupportFiles(language, { paths, manifests }, configured),
    );
  }

  has(path: string): boolean {
    return this.#all.has(path);
  }

  /** The test code that an import refers to. Empty for the code under test and for libraries. */
  importedBy(importer: string, imported: Import): string[] {
    return remember(this.#imported, imported, () => {
      const { module, chain } = imported;
      const candidates = module === undefined ? [] : this.#modules.candidates(module, importer);
      // What is imported may itself be a module, as in `from tests import helpers`.
      const names = candidates.flatMap((name) => [name, joinPath(name, chain[0] ?? '')]);
      // Java and Rust name a file by a class or a module in the middle of the import.
      const stems = module === undefined || this.language.graph.hasImplicitThis ? chain : [];
      return unique([
        ...names.flatMap((name) => this.#byModule.get(name) ?? []),
        ...stems.flatMap((stem) => this.#byStem.get(stem) ?? []),
      ]);
    });
  }

  /** The test code that a file sees with no import: the rest of its package, or its fixture files. */
  seenBy(path: string): string[] {
    if (this.language.graph.hasPackageScope) return this.#byFolder.get(folderOf(path)) ?? [];
    const { fixtureFile } = this.language.checks;
    if (fixtureFile === undefined) return [];
    return ancestorsOf(path)
      .map((folder) => joinPath(folder, fixtureFile))
      .filter((each) => this.has(each));
  }
}
