/** The members and supertypes of a family's types, wherever they are written. */

import type { Chain } from '../languages/names';
import { remember } from '../memoize';
import { isTypeKind, type Binding } from './facts';
import { enclosing, type Family, type Node } from './units';

/** A method, or else the type that has these bindings for a field. */
export interface Member {
  readonly node: Node;
  readonly fields: readonly Binding[];
}

export class TypeTable {
  readonly #family: Family;
  /** `impl` blocks and free-standing methods, by the type that they add to, and the other way. */
  readonly #extensions = new Map<Node, Node[]>();
  readonly #owners = new Map<Node, Node>();
  readonly #bases = new Map<Node, Node[]>();

  constructor(family: Family) {
    this.#family = family;
  }

  link(resolve: (chain: Chain, at: Node) => Node | undefined): void {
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

  /** The type that `self` or `this` is at a place. */
  around(place: Node): Node | undefined {
    const node = enclosing(
      place,
      ({ owner, definition, parent, isDetached }) =>
        isDetached === true ||
        owner !== undefined ||
        isTypeKind(definition?.kind) ||
        // A method of an anonymous object has a `this` of its own.
        (definition?.kind === 'method' && !parent?.owner && !isTypeKind(parent?.definition?.kind)),
    );
    return node && (isTypeKind(node.definition?.kind) ? node : this.#owners.get(node));
  }

  basesOf(type: Node): readonly Node[] {
    return this.#bases.get(type) ?? [];
  }

  hasMembers(node: Node): boolean {
    return this.#extensions.has(node);
  }

  /** Looks in the type, then in its supertypes, the nearest first. */
  member(type: Node, name: string, isCalled: boolean, skipsOwn = false): Member | undefined {
    const lineage = new Set([type]);
    for (const each of lineage) {
      const member = skipsOwn && each === type ? undefined : this.#own(each, name, isCalled);
      if (member) return member;
      for (const base of this.basesOf(each)) lineage.add(base);
    }
    return undefined;
  }

  constructorOf(type: Node, skipsOwn = false): Node | undefined {
    const member = this.member(type, this.#family.syntax.constructorName ?? '', true, skipsOwn);
    return member?.fields.length === 0 ? member.node : undefined;
  }

  #own(type: Node, name: string, isCalled: boolean): Member | undefined {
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
    // Where methods and fields have names apart, a field does not hide an inherited method.
    const isHidden = isCalled && this.#family.syntax.hasImplicitThis;
    return fields.length > 0 && !isHidden ? { node: type, fields } : undefined;
  }
}

function definitionsIn({ unit }: Node, bindings: readonly Binding[] = []): Node[] {
  return bindings.flatMap((binding) =>
    binding.kind === 'definition' ? unit.node(binding.target) : [],
  );
}
