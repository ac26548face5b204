/** A project's source files, indexed by what they import and mention. */

import { groupBy } from '../../collections';
import { languageOf } from '../../languages';
import type { Language } from '../../languages/language';
import { isManifest, isVendored } from '../../graph/sources';
import { lazy, remember } from '../../memoize';
import type { Project } from '../../project/project';
import { isTestCode } from '../../tests/testPaths';
import { baseName, folderOf } from '../../text/paths';
import { outlineOf } from './outline';
import type { Dependency, Statement, Trait } from './statement';
import { wordsOf } from './words';

export interface CodeFile {
  readonly path: string;
  readonly language: Language;
  readonly isTestCode: boolean;
  readonly statements: readonly Statement[];
}

export interface Place {
  readonly file: CodeFile;
  readonly statement: Statement;
}

export interface Importer extends Place {
  readonly dependency: Dependency;
}

export const isCodePath = (path: string): boolean =>
  languageOf(path) !== undefined && !isVendored(path);

/** `deleted` are paths that are gone. They are indexed as empty, since code may still import them. */
export async function indexCode(project: Project, deleted: readonly string[]): Promise<CodeIndex> {
  const { paths } = project.config();
  const files = await Promise.all(
    [...project.paths(isCodePath), ...deleted.filter(isCodePath)].map(async (path) => {
      const [language, source] = [languageOf(path), project.file(path)];
      const statements = source ? await outlineOf(source, project.host) : [];
      return language ? { path, language, isTestCode: isTestCode(path, paths), statements } : [];
    }),
  );
  return new CodeIndex(project, files.flat());
}

export class CodeIndex {
  readonly #project: Project;
  readonly #byPath: ReadonlyMap<string, CodeFile>;
  readonly #families: ReadonlyMap<string, readonly CodeFile[]>;
  readonly #importers = new Map<string, Map<CodeFile, Importer[]>>();

  constructor(
    project: Project,
    readonly files: readonly CodeFile[],
  ) {
    this.#project = project;
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    this.#families = groupBy(files, ({ language }) => language.graph.family);
  }

  file(path: string): CodeFile | undefined {
    return this.#byPath.get(path);
  }

  /** The files of the languages that can call this one. */
  familyOf({ language }: CodeFile): readonly CodeFile[] {
    return this.#families.get(language.graph.family) ?? [];
  }

  importersOf(file: CodeFile): readonly Importer[] {
    const byFile = remember(this.#importers, file.language.graph.family, () =>
      this.#linkImports(file),
    );
    return byFile.get(file) ?? [];
  }

  /** The statements that have this file or folder name in a string. */
  naming(pathPart: string): readonly Place[] {
    return this.#byPathPart().get(pathPart) ?? [];
  }

  withTrait(trait: Trait): Place[] {
    return this.places().filter(({ statement }) => statement.traits.includes(trait));
  }

  declarersOf(name: string): readonly CodeFile[] {
    return this.#byName().get(name) ?? [];
  }

  readonly places = lazy((): readonly Place[] =>
    this.files.flatMap((file) => file.statements.map((statement) => ({ file, statement }))),
  );

  readonly #byName = lazy(() => {
    const files = new Map<string, CodeFile[]>();
    for (const { file, statement } of this.places())
      for (const name of statement.names) remember(files, name, () => []).push(file);
    return files;
  });

  readonly #byPathPart = lazy(() => {
    const places = new Map<string, Place[]>();
    for (const place of this.places())
      for (const part of wordsOf(place.statement.pathParts))
        remember(places, part, () => []).push(place);
    return places;
  });

  #linkImports(member: CodeFile): Map<CodeFile, Importer[]> {
    const files = this.familyOf(member);
    const resolve = this.#resolverFor(member.language, files);
    const importers = new Map<CodeFile, Importer[]>();
    for (const file of files)
      for (const statement of file.statements)
        for (const written of statement.imports ?? [])
          for (const [targets, dependency] of readingsOf(written, file, resolve))
            for (const target of targets)
              remember(importers, target, () => []).push({ file, statement, dependency });
    return importers;
  }

  #resolverFor({ graph }: Language, files: readonly CodeFile[]): Resolve {
    const modules = graph.modules({
      paths: files.map(({ path }) => path),
      manifests: this.#project.files(isManifest).filter(({ path }) => graph.manifest?.test(path)),
    });
    const byModule = groupBy(files, ({ path }) => modules.nameOf(path, undefined));
    const found = new Map<string, readonly CodeFile[]>();
    // Every candidate counts: which of them a runner picks depends on its settings.
    return (module, { path }) =>
      remember(found, `${folderOf(path)} ${module}`, () =>
        modules.candidates(module, path).flatMap((name) => byModule.get(name) ?? []),
      );
  }
}

type Resolve = (module: string, importer: CodeFile) => readonly CodeFile[];

/** The files that a dependency may be on, each with what it then takes from them. */
function readingsOf(
  dependency: Dependency,
  importer: CodeFile,
  resolve: Resolve,
): [readonly CodeFile[], Dependency][] {
  const { module, taken, local } = dependency;
  const { visibility, packageFile } = importer.language.reach;
  if (module === undefined || visibility === 'project') return [];
  const asWritten: [readonly CodeFile[], Dependency] = [resolve(module, importer), dependency];
  if (packageFile === undefined) return [asWritten];

  // `from a import b` may take a submodule.
  if (taken !== undefined) {
    const submodule = module.endsWith('.') ? module + taken : `${module}.${taken}`;
    return [asWritten, [resolve(submodule, importer), { ...dependency, taken: undefined }]];
  }
  if (local !== undefined) return [asWritten];
  // A string such as "shop.loans.Loan.renew" goes on past its module.
  const names = module.split(/[.:]/);
  for (let length = names.length; length > 0; length--) {
    const files = resolve(names.slice(0, length).join('.'), importer);
    if (files.length > 0) return [[files, { ...dependency, taken: names[length] }]];
  }
  return [];
}

export function isPackageFile({ path, language }: CodeFile): boolean {
  return baseName(path) === language.reach.packageFile;
}

export function isFixtureFile({ path, language }: CodeFile): boolean {
  return baseName(path) === language.reach.fixtureFile;
}
