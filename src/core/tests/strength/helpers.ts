/** Finds the definitions that a test's names refer to, in its own file and in other test code. */

import { groupBy, only } from '../../collections';
import { languageOf } from '../../languages';
import type { Project } from '../../project/project';
import { baseName } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import type { Definition } from './definitions';
import { summarizeFile, type FileSummary } from './fileSummary';
import { implicitSupport, importedSupport, isSupportPath } from './supportFiles';

export interface Module extends FileSummary {
  readonly path: string;
}

export interface Placed {
  readonly module: Module;
  readonly definition: Definition;
}

export interface Resolution {
  readonly candidates: readonly Placed[];
  /** False if they only share a name with a method of some unknown object. */
  readonly isCertain: boolean;
}

const SELF = /^(?:self|this|cls|super)$/;

/** A test file, with all the test code that it can reach. */
export class Helpers {
  readonly #project: Project;
  readonly #modules: readonly Module[];
  readonly #byName: ReadonlyMap<string, Placed[]>;

  private constructor(project: Project, modules: readonly Module[]) {
    const { paths } = project.config();
    const placed = modules.flatMap((module) => {
      // A file that keeps tests among its sources also holds the code under test.
      const isMixed = !isSupportPath(module.path, paths);
      return module.definitions
        .filter(({ kind, name }) => kind !== 'test' || /^test\w*$/i.test(name))
        .filter(({ isInlineTest }) => !isMixed || isInlineTest)
        .map((definition) => ({ module, definition }));
    });
    this.#project = project;
    this.#modules = modules;
    this.#byName = groupBy(placed, ({ definition }) => definition.name);
  }

  static async around(project: Project, own: Module): Promise<Helpers> {
    const language = languageOf(own.path);
    if (!language) return new Helpers(project, [own]);
    const modules: Module[] = [];
    const paths = new Set([own.path, ...implicitSupport(project, language, own.path)]);
    // A set's iterator also visits what is added meanwhile.
    for (const path of paths) {
      const module = path === own.path ? own : await readModule(project, project.file(path));
      if (!module) continue;
      modules.push(module);
      for (const imported of module.imports)
        for (const each of importedSupport(project, language, path, imported)) paths.add(each);
    }
    return new Helpers(project, modules);
  }

  /** The functions that a path such as `self.check()` may call, from inside a definition. */
  resolve(path: string, from: Placed): Resolution {
    const [root = '', ...members] = path.replace(/[^\p{L}\p{N}_$.]/gu, '').split('.');
    const imported = from.module.imports.find(({ name }) => name === root);
    const language = languageOf(from.module.path);
    if (imported?.module !== undefined && language) {
      const sources = importedSupport(this.#project, language, from.module.path, imported);
      if (sources.length === 0) return { candidates: [], isCertain: false };
      const functions = this.#functionsNamed([imported.chain.at(-1) ?? root, root, ...members]);
      const direct = functions.filter(({ module }) => sources.includes(module.path));
      // With no direct match, the module may pass on another module's function.
      const found = only(direct.length > 0 ? direct : functions);
      const isCertain = found && (members.length === 0 || found.definition.name === members.at(-1));
      return isCertain
        ? { candidates: [found], isCertain }
        : { candidates: functions, isCertain: false };
    }

    if (members.length !== (SELF.test(root) ? 1 : 0))
      return { candidates: this.#functionsNamed([root, ...members]), isCertain: false };
    const functions = this.#functionsNamed([members[0] ?? root]);
    for (const scope of this.scopesOf(from)) {
      const candidates = functions.filter(
        (each) => parentOf(each)?.definition === scope.definition,
      );
      if (candidates.length > 0) return { candidates, isCertain: true };
    }
    const isInPackage = language?.graph.hasPackageScope === true && functions.length === 1;
    return { candidates: functions, isCertain: isInPackage };
  }

  /** The groups and the file around a definition, innermost first, each followed by its bases. */
  scopesOf(placed: Placed): Placed[] {
    const parent = parentOf(placed);
    return parent ? [...this.withBases(parent), ...this.scopesOf(parent)] : [];
  }

  withBases(group: Placed): Placed[] {
    const lineage = new Map([[group.definition, group]]);
    for (const { definition } of lineage.values())
      for (const name of definition.kind === 'group' ? (definition.mentions ?? []) : [])
        for (const base of this.#byName.get(name) ?? [])
          if (base.definition.kind === 'group') lineage.set(base.definition, base);
    return [...lineage.values()];
  }

  /** The hooks that run after a test: those of its scopes, and those at the top of a fixture file. */
  hooksAfter(test: Placed): Placed[] {
    const fixtureFile = languageOf(test.module.path)?.checks.fixtureFile;
    const shared = this.#modules
      .filter(({ path }) => baseName(path) === fixtureFile)
      .flatMap((module) =>
        module.definitions.slice(0, 1).map((definition) => ({ module, definition })),
      );
    return [...this.scopesOf(test), ...shared]
      .flatMap(childrenOf)
      .filter(({ definition }) => definition.hook === 'after');
  }

  #functionsNamed(names: readonly string[]): Placed[] {
    return [...new Set(names)]
      .flatMap((name) => (name === '' ? [] : (this.#byName.get(name) ?? [])))
      .filter(({ definition }) => definition.summary);
  }
}

export function parentOf({ module, definition }: Placed): Placed | undefined {
  const parent = module.definitions[definition.parent ?? -1];
  return parent && { module, definition: parent };
}

export function childrenOf({ module, definition }: Placed): Placed[] {
  const index = module.definitions.indexOf(definition);
  return module.definitions
    .filter(({ parent }) => parent === index)
    .map((child) => ({ module, definition: child }));
}

/** A helper file that cannot be read leaves its helpers unknown, which counts in a test's favour. */
async function readModule(
  project: Project,
  file: SourceFile | undefined,
): Promise<Module | undefined> {
  try {
    return file && { path: file.path, ...(await summarizeFile(file, project.host)) };
  } catch {
    return undefined;
  }
}
