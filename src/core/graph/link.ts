/** Joins the facts of a family's files into symbols and edges. */

import { groupBy, only, sum, uniqueBy } from '../collections';
import { EXPORT } from '../languages/names';
import { lazy, memoize, remember } from '../memoize';
import { folderOf } from '../text/paths';
import { Exports } from './exports';
import { isCallableKind, isTypeKind, LITERAL, type Call, type Expression } from './facts';
import { implementationsIn } from './interfaces';
import {
  MODULE_NAME,
  symbolId,
  type CodeSymbol,
  type Edge,
  type Mismatch,
  type SymbolPart,
} from './model';
import { Resolver } from './resolver';
import { enclosing, type Family, type ScopeNode, type Unit } from './units';
import { CONFIDENCE, isFunction, type Resolution, type Value } from './values';

interface Reference {
  readonly kind: Edge['kind'];
  readonly from: ScopeNode;
  readonly to: ScopeNode;
  readonly rule: Resolution;
  readonly line: number;
  readonly argumentCount?: number | undefined;
}

export class Linker {
  readonly #family: Family;
  readonly #isTestPath: (path: string) => boolean;
  readonly #resolver: Resolver;
  readonly #exports: Exports;
  readonly #callables: ReadonlyMap<string | undefined, readonly ScopeNode[]>;
  readonly #functionNames: ReadonlySet<string | undefined>;
  readonly #sites: Reference[] = [];
  readonly #externals = new Map<string, string[]>();
  readonly #ambiguities = new Map<string, number>();
  readonly #dynamicCalls = new Map<string, number[]>();
  /** The calls on values of unknown type that have no edge, by the name that is called. */
  readonly #unresolved = new Map<string | undefined, { path: string; line: number }[]>();

  constructor(family: Family, isTestPath: (path: string) => boolean) {
    this.#family = family;
    this.#isTestPath = isTestPath;
    this.#resolver = new Resolver(family);
    this.#exports = new Exports(family, this.#resolver);
    const nodes = family.units.flatMap((unit) => unit.nodes);
    this.#functionNames = new Set(nodes.map(({ definition }) => definition?.name));
    this.#callables = groupBy(
      uniqueBy(nodes.filter(isReachableByName), idOf),
      ({ definition }) => definition?.name,
    );

    for (const unit of family.units) {
      for (const call of unit.file.facts.calls) this.#addCall(call, unit);
      for (const mention of unit.file.facts.mentions) this.#addUse(mention, unit);
    }
    for (const node of nodes) this.#addInheritance(node);
    if (family.syntax.signatureOf)
      for (const { type, contract, methods } of implementationsIn(nodes, this.#resolver.types))
        for (const [from, to] of [[type, contract] as const, ...methods])
          if (from !== to) this.#inherit(from, to, 'typed');
  }

  symbols(): CodeSymbol[] {
    const nodes = this.#family.units
      .flatMap((unit) => unit.nodes)
      .filter((node) => node.definition ?? !node.parent);
    return [...groupBy(nodes, idOf).values()].flatMap(([first, ...rest]) =>
      first ? this.#symbol(first, rest) : [],
    );
  }

  edges(): Edge[] {
    const groups = groupBy(
      this.#sites,
      ({ kind, from, to }) => `${kind} ${idOf(from)} ${idOf(to)}`,
    );
    return [...groups.values()].flatMap((all) => {
      const [best] = all.sort((a, b) => CONFIDENCE[b.rule] - CONFIDENCE[a.rule] || a.line - b.line);
      if (!best) return [];
      const { kind, from, to, rule, line } = best;
      const isNameOnly = rule === 'name-only';
      const sites = all.filter((site) => isNameOnly || site.rule !== 'name-only').length;
      return {
        kind,
        from: idOf(from),
        to: idOf(to),
        rule,
        sites,
        line,
        ...(isNameOnly && { mismatches: this.#mismatches(best) }),
      };
    });
  }

  /** A type depends on its bases, and a base method's callers depend on each override. */
  #addInheritance(node: ScopeNode): void {
    const { types } = this.#resolver;
    const add = (from: ScopeNode, to: ScopeNode): void =>
      this.#inherit(from, to, to.unit === from.unit ? 'lexical' : 'import');
    for (const base of types.basesOf(node)) add(node, base);
    const { kind, name = '' } = node.definition ?? {};
    const type =
      kind === 'method' && name !== this.#family.syntax.constructorName
        ? types.ownerOf(node)
        : undefined;
    const overridden = type && types.member(type, name, true, true);
    if (overridden?.fields.length === 0) add(overridden.node, node);
  }

  #inherit(from: ScopeNode, to: ScopeNode, rule: Resolution): void {
    this.#sites.push({ kind: 'inherits', from, to, rule, line: from.definition?.line ?? 1 });
  }

  #addUse({ chain, scope, at, line }: Expression, unit: Unit): void {
    // Most members that are read are data, and share their name with no function.
    if (chain.length > 1 && !this.#functionNames.has(chain.at(-1))) return;
    const from = unit.node(scope);
    const value = this.#resolver.evaluate(chain, from, at);
    if (value.is === 'definition' && isFunction(value) && value.node !== symbolNodeOf(from))
      this.#sites.push({ kind: 'uses', from, to: value.node, rule: value.rule, line });
  }

  #addCall(call: Call, unit: Unit): void {
    const { chain, at, line, argumentCount } = call;
    const from = unit.node(call.scope);
    const value = this.#pickOverload(
      this.#callee(this.#resolver.evaluate(chain, from, at, true), from),
      call,
    );
    const add = (to: ScopeNode | undefined, rule: Resolution): void => {
      if (to) this.#sites.push({ kind: 'call', from, to, rule, line, argumentCount });
    };

    if (value.is === 'external') remember(this.#externals, idOf(from), () => []).push(value.name);
    else if (value.is === 'super')
      add(this.#resolver.types.constructorOf(value.node, true), value.rule);
    else if (value.is === 'definition') {
      add(value.node, value.rule);
      if (isTypeKind(value.node.definition?.kind))
        add(this.#resolver.types.constructorOf(value.node), value.rule);
    } else if (value.is === 'callback' || (value.is === 'unknown' && chain.length === 1))
      remember(this.#dynamicCalls, idOf(from), () => []).push(line);
    else if (chain.length > 1 && this.#isUncertainReceiver(value)) {
      // `Vec::new` and `"".join` name their receiver's type, which is not the project's.
      if (chain.length === 2 && (chain[0] === LITERAL || /^\p{Lu}\p{Ll}/u.test(chain[0] ?? '')))
        return;
      const candidates = this.#callables.get(chain.at(-1)) ?? [];
      const to = only(candidates);
      if (candidates.length > 1)
        this.#ambiguities.set(idOf(from), (this.#ambiguities.get(idOf(from)) ?? 0) + 1);
      if (!to && value.is === 'unknown')
        remember(this.#unresolved, chain.at(-1), () => []).push({ path: unit.file.path, line });
      // A call to the caller's own name is far more often delegation than recursion.
      const isLikely =
        to &&
        to !== symbolNodeOf(from) &&
        value.is === 'unknown' &&
        this.#isOwnerImported(to, unit) &&
        this.#signatureMismatches({ from, to, argumentCount }).length === 0;
      add(to, isLikely ? 'imported-owner' : 'name-only');
    }
  }

  /** With overloading, a method of the wrong arity does not hide an inherited one. */
  #pickOverload(value: Value, { argumentCount }: Call): Value {
    if (
      value.is !== 'definition' ||
      !this.#family.syntax.hasImplicitThis ||
      argumentCount === undefined
    )
      return value;
    const { node } = value;
    const fits = (each: ScopeNode): boolean => acceptsArguments(each, argumentCount);
    const overloads = node.unit.nodes.filter(
      (each) => each.definition && idOf(each) === idOf(node),
    );
    const type = overloads.some(fits) ? undefined : this.#resolver.types.around(node);
    const inherited =
      type && this.#resolver.types.member(type, node.definition?.name ?? '', true, true);
    return inherited ? { ...value, node: inherited.node } : value;
  }

  /** In Rust a project's traits can add methods to standard types, so those are uncertain too. */
  #isUncertainReceiver({ is }: Value): boolean {
    return is === 'unknown' || (is === 'standard' && this.#family.syntax.wrapsResults === true);
  }

  /** Calling a CommonJS module calls what it exports. */
  #callee(value: Value, from: ScopeNode): Value {
    const [unit] = value.is === 'module' ? this.#family.unitsOf(value.name) : [];
    const { names } = unit?.node(0) ?? from;
    const [binding] = unit ? (names.get(`${EXPORT}default`) ?? names.get('exports') ?? []) : [];
    return unit && binding ? this.#resolver.valueOf(binding, unit) : value;
  }

  #isOwnerImported(method: ScopeNode, unit: Unit): boolean {
    const owner = this.#resolver.types.ownerOf(method);
    const isSamePackage =
      this.#family.syntax.hasPackageScope === true && owner?.unit.module === unit.module;
    return (
      owner !== undefined &&
      (owner.unit === unit ||
        isSamePackage ||
        this.#importsOf(unit).some((value) => value.is === 'definition' && value.node === owner))
    );
  }

  readonly #importsOf = memoize((unit: Unit): Value[] =>
    unit.file.facts.bindings
      .filter(({ kind }) => kind === 'import')
      .map((binding) => this.#resolver.valueOf(binding, unit)),
  );

  #signatureMismatches({
    from,
    to,
    argumentCount,
  }: Pick<Reference, 'from' | 'to' | 'argumentCount'>): Mismatch[] {
    const { name = '', kind, isExported } = to.definition ?? {};
    const checks: [Mismatch, boolean][] = [
      ['standard-method', this.#family.syntax.standardMethods.has(name)],
      ['free-function', kind === 'function'],
      ['argument-count', argumentCount !== undefined && !acceptsArguments(to, argumentCount)],
      ['private', !isExported && from.unit.module !== to.unit.module],
      ['test-code', this.#isTest(to) && !this.#isTest(from)],
    ];
    return checks.flatMap(([mismatch, applies]) => (applies ? mismatch : []));
  }

  #mismatches(site: Reference): Mismatch[] {
    const isImported = this.#reachableFolders(site.from.unit).has(folderOf(site.to.unit.file.path));
    return [
      ...this.#signatureMismatches(site),
      ...(isImported ? [] : (['no-import-path'] as const)),
    ];
  }

  /** The folders reachable through imports from a file's folder. */
  readonly #reachableFolders = memoize((start: Unit): Set<string> => {
    const reached = new Set([folderOf(start.file.path)]);
    for (const folder of reached)
      for (const next of this.#folderImports().get(folder) ?? []) reached.add(next);
    return reached;
  });

  readonly #folderImports = lazy(() => {
    const imports = new Map<string, Set<string>>();
    const addImport = (from: Unit, to: Unit): unknown =>
      remember(imports, folderOf(from.file.path), () => new Set()).add(folderOf(to.file.path));
    for (const { from, to, rule } of this.#sites)
      if (rule !== 'name-only') addImport(from.unit, to.unit);
    for (const unit of this.#family.units)
      for (const value of this.#importsOf(unit)) {
        if ('node' in value) addImport(unit, value.node.unit);
        if (value.is === 'module')
          for (const other of this.#family.unitsOf(value.name)) addImport(unit, other);
      }
    return imports;
  });

  #isTest(node: ScopeNode): boolean {
    return (
      this.#isTestPath(node.unit.file.path) || symbolNodeOf(node).definition?.isTestOnly === true
    );
  }

  #symbol(first: ScopeNode, rest: readonly ScopeNode[]): CodeSymbol {
    const { unit, definition } = first;
    const id = idOf(first);
    const type = definition?.kind === 'method' ? this.#resolver.types.ownerOf(first) : undefined;
    const parent = type ?? enclosing(first.parent, (node) => node.definition !== undefined);
    const possible = type ? (this.#unresolved.get(definition?.name) ?? []) : [];
    const externals = [...groupBy(this.#externals.get(id) ?? [], String)];
    return {
      id,
      path: unit.file.path,
      name: definition?.qualifiedName ?? MODULE_NAME,
      kind: definition?.kind ?? 'module',
      parts: [partOf(first), ...rest.map(partOf)],
      parent: parent && idOf(parent),
      complexity: sum([first, ...rest].map((node) => node.definition?.complexity ?? 1)),
      isExported: this.#exports.has(first),
      isImplicit: definition?.isImplicit ?? false,
      test: this.#isTest(first) ? (definition?.isCase ? 'case' : 'support') : undefined,
      externals:
        externals.length > 0 ? externals.map(([name, { length }]) => [name, length]) : undefined,
      ambiguousCalls: this.#ambiguities.get(id),
      dynamicCalls: this.#dynamicCalls.get(id),
      possibleCalls: possible[0] && { count: possible.length, ...possible[0] },
    };
  }
}

/** Code in a closure belongs to the definition around it, or else to the file. */
function symbolNodeOf(node: ScopeNode): ScopeNode {
  return enclosing(node, ({ definition }) => definition !== undefined) ?? node.unit.node(0);
}

const idOf = memoize((node: ScopeNode): string =>
  symbolId(node.unit.file.path, symbolNodeOf(node).definition?.qualifiedName ?? MODULE_NAME),
);

function isReachableByName({ definition, parent }: ScopeNode): boolean {
  const outer = parent && symbolNodeOf(parent).definition?.kind;
  const isLocal =
    (outer !== undefined && !isTypeKind(outer) && outer !== 'namespace') ||
    definition?.qualifiedName.includes('<anonymous>');
  return isCallableKind(definition?.kind) && !isLocal;
}

function partOf({ start, end, definition }: ScopeNode): SymbolPart {
  return { start, end, line: definition?.line ?? 1, endLine: definition?.endLine ?? 1 };
}

function acceptsArguments({ definition }: ScopeNode, argumentCount: number): boolean {
  const [min = 0, max = Infinity] = definition?.arity ?? [];
  return min <= argumentCount && argumentCount <= max;
}
