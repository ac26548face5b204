/** Finds the definitions that a test's names refer to, in its own file and in other test code. */

import { groupBy, only } from '../../collections';
import { languageOf } from '../../languages';
import { remember, reusing } from '../../memoize';
import type { Host } from '../../project/ports';
import type { Project } from '../../project/project';
import { baseName } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import type { Definition } from './definitions';
import { summarizeFile, type FileSummary } from './fileSummary';
import { SupportFiles } from './supportFiles';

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

const modulesByFile = new WeakMap<SourceFile, Module>();
const reuse = reusing<Helpers>();

/** A test file, with all the test code that it can reach. */
export class Helpers {
  /** Undefined for Gherkin. */
  readonly #support: SupportFiles | undefined;
  readonly #modules: readonly Module[];
  readonly #byName: ReadonlyMap<string, Placed[]>;

  private constructor(support: SupportFiles | undefined, modules: readonly Module[]) {
    const placed = modules.flatMap((module) => {
      // A file that keeps tests among its sources also holds the code under test.
      const isMixed = !support?.has(module.path);
      return module.definitions
        .filter(({ kind, name }) => kind !== 'test' || /^test\w*$/i.test(name))
        .filter(({ isInlineTest }) => !isMixed || isInlineTest)
        .map((definition) => ({ module, definition }));
    });
    this.#support = support;
    this.#modules = modules;
    this.#byName = groupBy(placed, ({ definition }) => definition.name);
  }

  /** The same object for as long as the files stay the same, so verdicts can be memoized on it. */
  static async around(project: Project, own: Module): Promise<Helpers> {
    const language = languageOf(own.path);
    const support = language && SupportFiles.of(project, language);
    const modules: Module[] = [];
    const paths = new Set([own.path, ...(support?.seenBy(own.path) ?? [])]);
    // A set's iterator also visits what is added meanwhile.
    for (const path of paths) {
      const module = path === own.path ? own : await readSupport(project, path);
      if (!module) continue;
      modules.push(module);
      for (const imported of module.imports)
        for (const each of support?.importedBy(path, imported) ?? []) paths.add(each);
    }
    return reuse(own, [support, ...modules], () => new Helpers(support, modules));
  }

  /** The functions that a path such as `self.check()` may call, from inside a definition. */
  resolve(path: string, from: Placed): Resolution {
    const [root = '', ...members] = path.replace(/[^\p{L}\p{N}_$.]/gu, '').split('.');
    const imported = from.module.imports.find(({ name }) => name === root);
    if (imported?.module !== undefined) {
      const sources = this.#support?.importedBy(from.module.path, imported) ?? [];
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
    const isInPackage =
      this.#support?.language.graph.hasPackageScope === true && functions.length === 1;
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
    const fixtureFile = this.#support?.language.checks.fixtureFile;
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

export async function readModule(file: SourceFile, host: Host): Promise<Module> {
  const summary = await summarizeFile(file, host);
  return remember(modulesByFile, file, () => ({ path: file.path, ...summary }));
}

/** A helper file that cannot be read leaves its helpers unknown, which counts in a test's favour. */
async function readSupport(project: Project, path: string): Promise<Module | undefined> {
  const file = project.file(path);
  return file && readModule(file, project.host).catch(() => undefined);
}
