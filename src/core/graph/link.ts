/** Joins the facts of a family's files into symbols and edges. */

import { groupBy, only, sum, uniqueBy } from '../collections';
import { EXPORT } from '../languages/names';
import { lazy, memoize, remember } from '../memoize';
import { folderOf } from '../text/paths';
import { isTypeKind, LITERAL, type Call } from './facts';
import {
  MODULE_NAME,
  symbolId,
  type CodeSymbol,
  type Edge,
  type Misfit,
  type SymbolPart,
} from './model';
import { Resolver } from './resolver';
import { enclosing, type Family, type Node, type Unit } from './units';
import { CONFIDENCE, type Resolution, type Value } from './values';

interface Site {
  readonly kind: Edge['kind'];
  readonly from: Node;
  readonly to: Node;
  readonly rule: Resolution;
  readonly line: number;
  readonly argumentCount?: number | undefined;
}

export class Linker {
  readonly #family: Family;
  readonly #isTestPath: (path: string) => boolean;
  readonly #resolver: Resolver;
  readonly #callables: ReadonlyMap<string | undefined, readonly Node[]>;
  readonly #sites: Site[] = [];
  readonly #externals = new Map<string, string[]>();
  readonly #ambiguities = new Map<string, number>();

  constructor(family: Family, isTestPath: (path: string) => boolean) {
    this.#family = family;
    this.#isTestPath = isTestPath;
    this.#resolver = new Resolver(family);
    const nodes = family.units.flatMap((unit) => unit.nodes);
    this.#callables = groupBy(
      uniqueBy(nodes.filter(isReachableByName), idOf),
      ({ definition }) => definition?.name,
    );

    for (const unit of family.units)
      for (const call of unit.file.facts.calls) this.#resolve(call, unit);
    for (const node of nodes) this.#inherit(node);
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
      const isWeak = rule === 'name-only';
      const sites = all.filter((site) => isWeak || site.rule !== 'name-only').length;
      return {
        kind,
        from: idOf(from),
        to: idOf(to),
        rule,
        sites,
        line,
        ...(isWeak && { misfits: this.#misfits(best) }),
      };
    });
  }

  /** A type leans on its bases, and whoever calls a base's method leans on each override. */
  #inherit(node: Node): void {
    const { types } = this.#resolver;
    const add = (from: Node, to: Node): unknown =>
      this.#sites.push({
        kind: 'inherits',
        from,
        to,
        rule: to.unit === from.unit ? 'lexical' : 'import',
        line: from.definition?.line ?? 1,
      });
    for (const base of types.basesOf(node)) add(node, base);
    const { kind, name = '' } = node.definition ?? {};
    const type =
      kind === 'method' && name !== this.#family.syntax.constructorName
        ? types.around(node)
        : undefined;
    const overridden = type && types.member(type, name, true, true);
    if (overridden?.fields.length === 0) add(overridden.node, node);
  }

  #resolve(call: Call, unit: Unit): void {
    const { chain, at, line, argumentCount } = call;
    const from = unit.node(call.scope);
    const value = this.#overload(
      this.#callee(this.#resolver.evaluate(chain, from, at, true), from),
      call,
    );
    const add = (to: Node | undefined, rule: Resolution): void => {
      if (to) this.#sites.push({ kind: 'call', from, to, rule, line, argumentCount });
    };

    if (value.is === 'external') remember(this.#externals, idOf(from), () => []).push(value.name);
    else if (value.is === 'super')
      add(this.#resolver.types.constructorOf(value.node, true), value.rule);
    else if (value.is === 'definition') {
      add(value.node, value.rule);
      if (isTypeKind(value.node.definition?.kind))
        add(this.#resolver.types.constructorOf(value.node), value.rule);
    } else if (chain.length > 1 && this.#isUnsure(value)) {
      // `Vec::new` and `"".join` are spelt out in full, and are plainly not ours.
      if (chain.length === 2 && (chain[0] === LITERAL || /^\p{Lu}\p{Ll}/u.test(chain[0] ?? '')))
        return;
      const candidates = this.#callables.get(chain.at(-1)) ?? [];
      const to = only(candidates);
      if (candidates.length > 1)
        this.#ambiguities.set(idOf(from), (this.#ambiguities.get(idOf(from)) ?? 0) + 1);
      // A wrapper's method calls its namesake on what it wraps far more often than itself.
      const isLikely =
        to &&
        to !== symbolNodeOf(from) &&
        value.is === 'unknown' &&
        this.#isOwnerImported(to, unit) &&
        this.#shapeMisfits({ from, to, argumentCount }).length === 0;
      add(to, isLikely ? 'imported-owner' : 'name-only');
    }
  }

  /** Where methods are overloaded, one whose arguments cannot fit does not hide an inherited one. */
  #overload(value: Value, { argumentCount }: Call): Value {
    if (
      value.is !== 'definition' ||
      !this.#family.syntax.hasImplicitThis ||
      argumentCount === undefined
    )
      return value;
    const { node } = value;
    const fits = (each: Node): boolean => takes(each, argumentCount);
    const namesakes = node.unit.nodes.filter(
      (each) => each.definition && idOf(each) === idOf(node),
    );
    const type = namesakes.some(fits) ? undefined : this.#resolver.types.around(node);
    const inherited =
      type && this.#resolver.types.member(type, node.definition?.name ?? '', true, true);
    return inherited ? { ...value, node: inherited.node } : value;
  }

  /** In Rust our own traits can add methods to the standard types, so even those leave a doubt. */
  #isUnsure({ is }: Value): boolean {
    return is === 'unknown' || (is === 'standard' && this.#family.syntax.wrapsResults === true);
  }

  /** Calling a CommonJS module calls what it exports. */
  #callee(value: Value, from: Node): Value {
    const [unit] = value.is === 'module' ? this.#family.unitsOf(value.name) : [];
    const { names } = unit?.node(0) ?? from;
    const [binding] = unit ? (names.get(`${EXPORT}default`) ?? names.get('exports') ?? []) : [];
    return unit && binding ? this.#resolver.valueOf(binding, unit) : value;
  }

  #isOwnerImported(method: Node, unit: Unit): boolean {
    const owner = this.#resolver.types.around(method);
    const isBeside =
      this.#family.syntax.hasPackageScope === true && owner?.unit.module === unit.module;
    return (
      owner !== undefined &&
      (owner.unit === unit ||
        isBeside ||
        this.#importsOf(unit).some((value) => value.is === 'definition' && value.node === owner))
    );
  }

  readonly #importsOf = memoize((unit: Unit): Value[] =>
    unit.file.facts.bindings
      .filter(({ kind }) => kind === 'import')
      .map((binding) => this.#resolver.valueOf(binding, unit)),
  );

  #shapeMisfits({
    from,
    to,
    argumentCount,
  }: Pick<Site, 'from' | 'to' | 'argumentCount'>): Misfit[] {
    const { name = '', kind, isExported } = to.definition ?? {};
    const checks: [Misfit, boolean][] = [
      ['standard-method', this.#family.syntax.standardMethods.has(name)],
      ['free-function', kind === 'function'],
      ['argument-count', argumentCount !== undefined && !takes(to, argumentCount)],
      ['private', !isExported && from.unit.module !== to.unit.module],
      ['test-code', this.#isTest(to) && !this.#isTest(from)],
    ];
    return checks.flatMap(([misfit, applies]) => (applies ? misfit : []));
  }

  #misfits(site: Site): Misfit[] {
    const isImported = this.#foldersReached(site.from.unit).has(folderOf(site.to.unit.file.path));
    return [...this.#shapeMisfits(site), ...(isImported ? [] : (['no-import-path'] as const))];
  }

  /** The folders that a chain of imports leads to from a file's own. */
  readonly #foldersReached = memoize((start: Unit): Set<string> => {
    const reached = new Set([folderOf(start.file.path)]);
    for (const folder of reached)
      for (const next of this.#folderImports().get(folder) ?? []) reached.add(next);
    return reached;
  });

  readonly #folderImports = lazy(() => {
    const imports = new Map<string, Set<string>>();
    const note = (from: Unit, to: Unit): unknown =>
      remember(imports, folderOf(from.file.path), () => new Set()).add(folderOf(to.file.path));
    for (const { from, to, rule } of this.#sites)
      if (rule !== 'name-only') note(from.unit, to.unit);
    for (const unit of this.#family.units)
      for (const value of this.#importsOf(unit)) {
        if ('node' in value) note(unit, value.node.unit);
        if (value.is === 'module')
          for (const other of this.#family.unitsOf(value.name)) note(unit, other);
      }
    return imports;
  });

  #isTest(node: Node): boolean {
    return (
      this.#isTestPath(node.unit.file.path) || symbolNodeOf(node).definition?.isTestOnly === true
    );
  }

  #symbol(first: Node, rest: readonly Node[]): CodeSymbol {
    const { unit, definition } = first;
    const id = idOf(first);
    const type = definition?.kind === 'method' ? this.#resolver.types.around(first) : undefined;
    const parent = type ?? enclosing(first.parent, (node) => node.definition !== undefined);
    const externals = [...groupBy(this.#externals.get(id) ?? [], String)];
    return {
      id,
      path: unit.file.path,
      name: definition?.qualifiedName ?? MODULE_NAME,
      kind: definition?.kind ?? 'module',
      parts: [partOf(first), ...rest.map(partOf)],
      parent: parent && idOf(parent),
      complexity: sum([first, ...rest].map((node) => node.definition?.complexity ?? 1)),
      isExported:
        definition !== undefined && (definition.isExported || this.#exportsOf(unit).has(first)),
      isImplicit: definition?.isImplicit ?? false,
      test: this.#isTest(first) ? (definition?.isCase ? 'case' : 'support') : undefined,
      externals:
        externals.length > 0 ? externals.map(([name, { length }]) => [name, length]) : undefined,
      ambiguousCalls: this.#ambiguities.get(id),
    };
  }

  readonly #exportsOf = memoize((unit: Unit): Set<Node> => {
    const listed = unit.file.facts.bindings.filter(({ name }) => name.startsWith(EXPORT));
    const values = listed.map((binding) => this.#resolver.valueOf(binding, unit));
    return new Set(values.flatMap((value) => (value.is === 'definition' ? value.node : [])));
  });
}

/** Code in a closure belongs to the definition around it, or else to the file. */
function symbolNodeOf(node: Node): Node {
  return enclosing(node, ({ definition }) => definition !== undefined) ?? node.unit.node(0);
}

const idOf = memoize((node: Node): string =>
  symbolId(node.unit.file.path, symbolNodeOf(node).definition?.qualifiedName ?? MODULE_NAME),
);

function isReachableByName({ definition, parent }: Node): boolean {
  const outer = parent && symbolNodeOf(parent).definition?.kind;
  const isLocal =
    (outer !== undefined && !isTypeKind(outer) && outer !== 'namespace') ||
    definition?.qualifiedName.includes('<anonymous>');
  return (definition?.kind === 'function' || definition?.kind === 'method') && !isLocal;
}

function partOf({ start, end, definition }: Node): SymbolPart {
  return { start, end, line: definition?.line ?? 1, endLine: definition?.endLine ?? 1 };
}

function takes({ definition }: Node, argumentCount: number): boolean {
  const [least = 0, most = Infinity] = definition?.arity ?? [];
  return least <= argumentCount && argumentCount <= most;
}
