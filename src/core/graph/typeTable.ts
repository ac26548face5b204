/** The members and supertypes of a family's types, wherever they are written. */

import type { Chain } from '../languages/names';
import { remember } from '../memoize';
import { holdsMembers, isTypeKind, type Binding } from './facts';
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
    const node = enclosing(scope, ({ owner, definition, isDetached, keepsThis }) => {
      const kind = definition?.kind;
      const hasThis = owner !== undefined || kind === 'method' || isTypeKind(kind);
      return isDetached === true || (hasThis && !keepsThis && kind !== 'object');
    });
    return node && (isTypeKind(node.definition?.kind) ? node : this.ownerOf(node));
  }

  /** The type or object that a method is a member of. An anonymous object is not known. */
  ownerOf(method: ScopeNode): ScopeNode | undefined {
    const { owner, parent } = method;
    if (owner) return this.#owners.get(method);
    if (method.definition?.kind !== 'method' || !parent || !holdsMembers(parent)) return undefined;
    if (parent.owner) return this.#owners.get(parent);
    const object = enclosing(parent, ({ definition }) => definition !== undefined);
    return object?.contents !== undefined && object.unit.node(object.contents) === parent
      ? object
      : parent;
  }

  basesOf(type: ScopeNode): readonly ScopeNode[] {
    return this.#bases.get(type) ?? [];
  }

  hasMembers(node: ScopeNode): boolean {
    return this.#extensions.has(node);
  }

  /** The type and then its supertypes, the nearest first. */
  hierarchyOf(type: ScopeNode): ScopeNode[] {
    const hierarchy = new Set([type]);
    for (const each of hierarchy) for (const base of this.basesOf(each)) hierarchy.add(base);
    return [...hierarchy];
  }

  member(type: ScopeNode, name: string, isCalled: boolean, skipsOwn = false): Member | undefined {
    for (const each of this.hierarchyOf(type).slice(skipsOwn ? 1 : 0)) {
      const member = this.#own(each, name, isCalled);
      if (member) return member;
    }
    return undefined;
  }

  constructorOf(type: ScopeNode, skipsOwn = false): ScopeNode | undefined {
    const member = this.member(type, this.#family.syntax.constructorName ?? '', true, skipsOwn);
    return member?.fields.length === 0 ? member.node : undefined;
  }

  #own(type: ScopeNode, name: string, isCalled: boolean): Member | undefined {
    const holder = type.contents === undefined ? type : type.unit.node(type.contents);
    const bindings = holdsMembers(holder) ? (holder.names.get(name) ?? []) : [];
    const extensions = this.#extensions.get(type) ?? [];
    const fields = bindings.filter(({ kind }) => kind === 'variable');
    const [method] = [
      ...definitionsIn(type, bindings),
      ...extensions.flatMap((node) =>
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
    if (fields.length > 0) return isHidden ? undefined : { node: type, fields };
    const assigned = extensions.find((node) => !node.definition && node.names.has(name));
    return assigned && { node: assigned, fields: assigned.names.get(name) ?? [] };
  }
}

function definitionsIn({ unit }: ScopeNode, bindings: readonly Binding[] = []): ScopeNode[] {
  return bindings.flatMap((binding) =>
    binding.kind === 'definition' ? unit.node(binding.target) : [],
  );
}
