import { EXPORT } from '../languages/names';
import type { Resolver } from './resolver';
import type { Family, ScopeNode } from './units';
import type { Value } from './values';

/** The definitions that code outside their modules is meant to use. */
export class Exports {
  /** By an export statement, or by a list of public names, which may be a package's. */
  readonly #listed = new Set<ScopeNode>();

  constructor({ units }: Family, resolver: Resolver) {
    for (const unit of units) {
      const { bindings, publicNames = [] } = unit.file.facts;
      for (const binding of bindings)
        if (binding.name.startsWith(EXPORT) || binding.name === 'default')
          this.#add(resolver.valueOf(binding, unit));
      for (const name of publicNames) this.#add(resolver.evaluate([name], unit.node(0), Infinity));
    }
  }

  has(node: ScopeNode): boolean {
    const { definition, parent, unit } = node;
    const isLeftOut = unit.file.facts.publicNames !== undefined && parent === unit.node(0);
    return this.#listed.has(node) || (definition?.isExported === true && !isLeftOut);
  }

  #add(value: Value): void {
    if (value.is === 'definition') this.#listed.add(value.node);
  }
}
