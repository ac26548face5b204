/** The members and supertypes of a family's types, wherever they are written. */

import type { Chain } from '../languages/names';
import { remember } from '../memoize';
import { isTypeKind, type Binding } from './facts';
import { enclosing, type Family, type ScopeNode } from './units';

/** `node` is the method or, for a field, the type that declares it with the bindings `fields`. */
export interface Member {
  readonly node: ScopeNode;
  readonly fields: readonly Binding[];
}

export class TypeTable {
  readonly #family: Family;
  /** `impl` blocks and free-standing methods, by the type they extend. `#owners` is the inverse. */
  readonly #extensions = new Map<ScopeNode, ScopeNode[]>();
  readonly #owners = new Map<ScopeNode, ScopeNode>();
  readonly #bases = new Map<ScopeNode, ScopeNode[]>();

  constructor(family: Family) {
    this.#family = family;
  }

  link(resolve: (chain: Chain, at: ScopeNode) => ScopeNode | undefined): void {
    for (const node of this.#family.units.flatMap(({ nodes }) => nodes)) {
      const owner = node.owner && resolve(node.owner, node);
      if (owner) {
        this.#owners.set(node, owner);
        remember(this.#extensions, owner, () => []).push(node);
      }
      const bases = node.bases?.flatMap((chain) => resolve(chain, node) ?? []) ?? [];
      const type = owner ?? (node.definition && node);
      if (type && bases.length > 0) remember(this.#bases, type, () => []).push(...bases);
    }
  }

  /** The type of `self` or `this` in a scope. */
  around(scope: ScopeNode): ScopeNode | undefined {
    const node = enclosing(
      scope,
      ({ owner, definition, parent, isDetached }) =>
        isDetached === true ||
        owner !== undefined ||
        isTypeKind(definition?.kind) ||
        // A method of an anonymous object has a `this` of its own.
        (definition?.kind === 'method' && !parent?.owner && !isTypeKind(parent?.definition?.kind)),
    );
    return node && (isTypeKind(node.definition?.kind) ? node : this.#owners.get(node));
  }

  basesOf(type: ScopeNode): readonly ScopeNode[] {
    return this.#bases.get(type) ?? [];
  }

  hasMembers(node: ScopeNode): boolean {
    return this.#extensions.has(node);
  }

  /** Looks in the type, then in its supertypes, the nearest first. */
  member(type: ScopeNode, name: string, isCalled: boolean, skipsOwn = false): Member | undefined {
    const hierarchy = new Set([type]);
    for (const each of hierarchy) {
      const member = skipsOwn && each === type ? undefined : this.#own(each, name, isCalled);
      if (member) return member;
      for (const base of this.basesOf(each)) hierarchy.add(base);
    }
    return undefined;
  }

  constructorOf(type: ScopeNode, skipsOwn = false): ScopeNode | undefined {
    const member = this.member(type, this.#family.syntax.constructorName ?? '', true, skipsOwn);
    return member?.fields.length === 0 ? member.node : undefined;
  }

  #own(type: ScopeNode, name: string, isCalled: boolean): Member | undefined {
    const bindings = isTypeKind(type.definition?.kind) ? (type.names.get(name) ?? []) : [];
    const fields = bindings.filter(({ kind }) => kind === 'variable');
    const [method] = [
      ...definitionsIn(type, bindings),
      ...(this.#extensions.get(type) ?? []).flatMap((node) =>
        node.definition
          ? node.definition.name === name
            ? [node]
            : []
          : definitionsIn(node, node.names.get(name)),
      ),
    ];
    if (method && (isCalled || fields.length === 0)) return { node: method, fields: [] };
    // Where methods and fields have separate namespaces, a field does not hide an inherited method.
    const isHidden = isCalled && this.#family.syntax.hasImplicitThis;
    return fields.length > 0 && !isHidden ? { node: type, fields } : undefined;
  }
}

function definitionsIn({ unit }: ScopeNode, bindings: readonly Binding[] = []): ScopeNode[] {
  return bindings.flatMap((binding) =>
    binding.kind === 'definition' ? unit.node(binding.target) : [],
  );
}
