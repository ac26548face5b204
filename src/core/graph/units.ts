/** The parsed files of one language family, indexed so that names can be looked up in them. */

import { groupBy } from '../collections';
import type { GraphSyntax, Modules } from '../languages/language';
import { remember } from '../memoize';
import { ancestorsOf } from '../text/paths';
import type { SourceFile } from '../text/sourceFile';
import type { Binding, FileFacts, Scope } from './facts';

export interface ParsedFile {
  readonly path: string;
  readonly syntax: GraphSyntax;
  readonly facts: FileFacts;
}

/** A scope, linked to its file, its parent and its bindings. */
export interface ScopeNode extends Omit<Scope, 'parent'> {
  readonly unit: Unit;
  readonly parent: ScopeNode | undefined;
  /** Each name's bindings, in the order that they take effect. */
  readonly names: ReadonlyMap<string, readonly Binding[]>;
}

/** A parsed file and the module that it belongs to. */
export class Unit {
  readonly nodes: ScopeNode[] = [];

  constructor(
    readonly file: ParsedFile,
    readonly module: string,
  ) {
    const ordered = file.facts.bindings.toSorted((a, b) => a.at - b.at);
    const bindings = groupBy(ordered, ({ scope }) => scope);
    for (const [index, scope] of file.facts.scopes.entries()) {
      const names = groupBy(bindings.get(index) ?? [], ({ name }) => name);
      this.nodes.push({ ...scope, unit: this, parent: this.nodes[scope.parent ?? -1], names });
    }
  }

  node(index: number): ScopeNode {
    const node = this.nodes[index];
    if (!node) throw new Error(`${this.file.path} has no scope ${index}`);
    return node;
  }
}

/** The files of languages that can call one another. */
export class Family {
  readonly units: readonly Unit[];
  readonly #modules: Modules;
  readonly #byModule: ReadonlyMap<string, readonly Unit[]>;
  /** Folders that contain modules. An import path may pass through them. */
  readonly #namespaces: ReadonlySet<string>;
  readonly #found = new Map<string, string | undefined>();

  constructor(
    readonly syntax: GraphSyntax,
    files: readonly ParsedFile[],
    manifests: readonly SourceFile[],
  ) {
    this.#modules = syntax.modules({
      paths: files.map(({ path }) => path),
      manifests: manifests.filter(({ path }) => syntax.manifest?.test(path)),
    });
    this.units = files.map(
      (file) => new Unit(file, this.#modules.nameOf(file.path, file.facts.package)),
    );
    this.#byModule = groupBy(this.units, ({ module }) => module);
    this.#namespaces = new Set([...this.#byModule.keys()].flatMap(ancestorsOf));
  }

  unitsOf(module: string): readonly Unit[] {
    return this.#byModule.get(module) ?? [];
  }

  has(module: string): boolean {
    return this.#byModule.has(module) || this.#namespaces.has(module);
  }

  /** Undefined for a module from outside the project. */
  find(written: string, { file }: Unit): string | undefined {
    return remember(this.#found, `${file.path} ${written}`, () => {
      const candidates = this.#modules.candidates(written, file.path);
      return (
        candidates.find((name) => this.#byModule.has(name)) ??
        candidates.find((name) => this.has(name))
      );
    });
  }
}

export function enclosing(
  node: ScopeNode | undefined,
  isWanted: (node: ScopeNode) => boolean,
): ScopeNode | undefined {
  let current = node;
  while (current && !isWanted(current)) current = current.parent;
  return current;
}
