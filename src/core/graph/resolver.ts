/** Works out what a chain of names means at a place in the code. */

import { EXPORT, PATH, WILDCARD, type Chain } from '../languages/names';
import { remember } from '../memoize';
import { folderOf, joinPath } from '../text/paths';
import {
  CALL,
  INSTANCE,
  isTypeKind,
  LITERAL,
  SELF,
  UNKNOWN,
  UNWRAP,
  WRAP,
  type Binding,
} from './facts';
import { TypeTable } from './typeTable';
import { enclosing, type Family, type Node, type Unit } from './units';
import { FOREIGN, OPAQUE, STANDARD, through, type Value } from './values';

const UNWRAPPING = /^(?:unwrap\w*|expect|get|orElse\w*)$/;
const REWRAPPING =
  /^(?:iter|iter_mut|into_iter|as_ref|as_mut|as_deref|clone|ok|context|with_context|map_err|values)$/;

/** A name as it is used: fields and methods, or modules and variables, may share one. */
interface Use {
  readonly name: string;
  readonly role: 'called' | 'path' | 'value';
}

export class Resolver {
  readonly types: TypeTable;
  readonly #family: Family;
  readonly #values = new Map<Binding | Node, Value>();
  /** What is being worked out, so that a circle of imports or variables ends. */
  readonly #pending = new Set<Binding | Node>();

  constructor(family: Family) {
    this.#family = family;
    this.types = new TypeTable(family);
    this.types.link((chain, node) => {
      const value = this.evaluate(chain, node.parent ?? node, node.start);
      return value.is === 'definition' ? value.node : undefined;
    });
  }

  /** `isCalled` says that a call follows the chain's last name. */
  evaluate(chain: Chain, node: Node, at: number, isCalled = false): Value {
    const [first = UNKNOWN] = chain;
    const root = this.#root(useOf(first, chain[1] ?? (isCalled ? CALL : '')), node, at);
    return this.#follow(root, chain.slice(1), isCalled);
  }

  valueOf(binding: Binding, unit: Unit): Value {
    if (binding.kind === 'definition')
      return { is: 'definition', node: unit.node(binding.target), rule: 'lexical' };
    return this.#once(binding, () => {
      if (binding.kind === 'variable') {
        // Just before it takes effect, its name still means what it meant before.
        const value = this.evaluate(binding.chain, unit.node(binding.from), binding.at - 1);
        if (binding.chain[0] === SELF && binding.chain.length === 1) return value;
        return through('typed', value.is === 'external' ? FOREIGN : value);
      }
      if (binding.module === undefined)
        return through(
          'import',
          this.evaluate(binding.chain, unit.node(binding.scope), binding.at),
        );
      const name = this.#family.find(binding.module, unit);
      const module: Value =
        name === undefined ? { is: 'external', name: binding.module } : { is: 'module', name };
      return this.#follow(module, binding.chain, false);
    });
  }

  #once(key: Binding | Node, compute: () => Value): Value {
    if (this.#pending.has(key)) return OPAQUE;
    return remember(this.#values, key, () => {
      this.#pending.add(key);
      const value = compute();
      this.#pending.delete(key);
      return value;
    });
  }

  #root(use: Use, node: Node, at: number): Value {
    const { name, role } = use;
    if (name === UNKNOWN) return OPAQUE;
    if (name === LITERAL) return STANDARD;
    const { selfNames } = this.#family.syntax;
    const self =
      name === SELF ? 'instance' : Object.hasOwn(selfNames, name) ? selfNames[name] : undefined;
    if (self && (role !== 'path' || self === 'type')) {
      const type = this.types.around(node);
      return type
        ? { is: self === 'type' ? 'definition' : self, node: type, rule: 'self' }
        : FOREIGN;
    }
    const isKeyword = role === 'path' && ['self', 'super', 'crate'].includes(name);
    return (isKeyword ? undefined : this.#inScopes(use, node, at)) ?? this.#unbound(use, node);
  }

  #inScopes(use: Use, start: Node, at: number): Value | undefined {
    const { hasImplicitThis, hasPackageScope } = this.#family.syntax;
    for (let node: Node | undefined = start; node; node = node.parent) {
      const isType =
        isTypeKind(node.definition?.kind) || (node.owner !== undefined && !node.definition);
      if (isType && !hasImplicitThis) continue;
      const bindings = this.#usable(node.names.get(use.name), use);
      // A variable is not there before its declaration, except to a function that runs later.
      const binding =
        (isType ? undefined : bindings.findLast((each) => each.at <= at)) ??
        bindings.find(({ kind }) => kind !== 'variable' || node !== start);
      const value = binding
        ? this.#named(binding, node, use)
        : isType
          ? this.#member({ is: 'instance', node, rule: 'self' }, use)
          : node.parent && this.#amongWildcards(node, use);
      if (value) return value;
    }
    const { unit } = start;
    const siblings = hasPackageScope ? this.#family.unitsOf(unit.module) : [];
    for (const sibling of siblings) {
      const own = this.#usable(sibling.node(0).names.get(use.name), use).find(
        ({ kind }) => kind !== 'import',
      );
      if (own && sibling !== unit) return this.valueOf(own, sibling);
    }
    return this.#amongWildcards(unit.node(0), use);
  }

  /** A parameter or a local variable that is called may hold anything. */
  #named(binding: Binding, node: Node, { role }: Use): Value {
    const isShadow = binding.kind === 'variable' && role === 'called' && node.parent !== undefined;
    return isShadow ? OPAQUE : this.valueOf(binding, node.unit);
  }

  #usable(bindings: readonly Binding[] = [], { role }: Use): readonly Binding[] {
    const wantsVariables =
      role === 'value' || (role === 'called' && !this.#family.syntax.hasImplicitThis);
    return bindings.filter(
      (each) => !this.#pending.has(each) && (wantsVariables || each.kind !== 'variable'),
    );
  }

  /** A builtin, or the start of a path such as `crate::`, `serde::` or `com.example`. */
  #unbound({ name, role }: Use, node: Node): Value {
    if (role !== 'path')
      return this.#family.syntax.hasImplicitThis && this.#family.has(name)
        ? { is: 'module', name }
        : STANDARD;
    const inline = enclosing(node, ({ definition }) => definition?.kind === 'namespace');
    const outer =
      name === 'super' && inline
        ? enclosing(inline.parent, ({ definition }) => definition?.kind === 'namespace')
        : inline;
    if (outer && (name === 'self' || name === 'super'))
      return { is: 'definition', node: outer, rule: 'lexical' };
    const module = this.#family.find(name === 'super' && inline ? 'self' : name, node.unit);
    if (module !== undefined) return { is: 'module', name: module };
    return /^\p{Lu}/u.test(name) ? STANDARD : { is: 'external', name };
  }

  #amongWildcards(node: Node, use: Use): Value | undefined {
    for (const binding of node.names.get(WILDCARD) ?? []) {
      if (this.#pending.has(binding)) continue;
      const source = this.valueOf(binding, node.unit);
      this.#pending.add(binding);
      const value =
        source.is === 'module' || source.is === 'definition'
          ? this.#member(source, use)
          : undefined;
      this.#pending.delete(binding);
      if (value) return through('import', value);
    }
    return undefined;
  }

  #follow(start: Value, steps: Chain, isCalled: boolean): Value {
    let value = start;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index] ?? '';
      const next = steps[index + 1];
      const use = useOf(step, next ?? (isCalled ? CALL : ''));
      if (
        value.is === 'container' &&
        next === CALL &&
        (UNWRAPPING.test(step) || REWRAPPING.test(step))
      ) {
        value = UNWRAPPING.test(step) ? value.item : value;
        index++;
      } else if (step === CALL || step === INSTANCE) value = this.#result(value, step);
      else if (step === WRAP) value = { is: 'container', item: value };
      else if (step === UNWRAP)
        value = value.is === 'container' ? value.item : value.is === 'foreign' ? value : OPAQUE;
      // What a type has without defining it, such as a derived constructor, may well return that type.
      else value = this.#member(value, use) ?? (value.is === 'definition' ? OPAQUE : FOREIGN);
    }
    return value;
  }

  #result(value: Value, step: string): Value {
    const { wrapsResults } = this.#family.syntax;
    if (value.is === 'external' || value.is === 'foreign')
      return wrapsResults && step === CALL ? STANDARD : FOREIGN;
    // What a builtin returns may be anything, as with `next(doors)`.
    if (value.is === 'standard') return step === CALL && !wrapsResults ? OPAQUE : value;
    if (value.is === 'super') return value;
    if (value.is !== 'definition') return OPAQUE;

    const { node, rule } = value;
    const { kind, name = '', returns } = node.definition ?? {};
    // Before classes, JavaScript had functions with capitals.
    if (isTypeKind(kind) || (!returns && this.types.hasMembers(node) && /^\p{Lu}/u.test(name)))
      return through('typed', { is: 'instance', node, rule });
    if (!returns || step === INSTANCE) return OPAQUE;
    return through(
      'typed',
      through(
        rule,
        this.#once(node, () => this.evaluate(returns, node, node.start)),
      ),
    );
  }

  /** Undefined when the value is known, and known to lack it. */
  #member(value: Value, use: Use): Value | undefined {
    switch (value.is) {
      case 'external':
        return {
          is: 'external',
          name: use.name === 'default' ? value.name : `${value.name}.${use.name}`,
        };
      case 'module':
        return this.#inModule(value.name, use);
      case 'container':
        return STANDARD;
      case 'definition':
      case 'instance':
      case 'super': {
        if (value.node.definition?.kind === 'namespace') return this.#exported(value.node, use);
        const member = this.types.member(
          value.node,
          use.name,
          use.role === 'called',
          value.is === 'super',
        );
        if (!member) return undefined;
        const found = member.fields
          .map((field) => this.valueOf(field, member.node.unit))
          .find(({ is }) => is !== 'unknown' && is !== 'standard');
        if (member.fields.length > 0) return use.role === 'called' ? FOREIGN : (found ?? OPAQUE);
        const { node } = member;
        const definition: Value = { is: 'definition', node, rule: value.rule };
        const isGetter = node.definition?.isImplicit && use.role === 'value';
        return isGetter ? this.#result(definition, CALL) : definition;
      }
      default:
        return value;
    }
  }

  #inModule(module: string, use: Use): Value | undefined {
    const child = use.name === 'super' ? folderOf(module) : joinPath(module, use.name);
    for (const unit of this.#family.unitsOf(module)) {
      const value = this.#exported(unit.node(0), use);
      if (value) return through('import', value);
    }
    // The default of a CommonJS module is the module.
    if (use.name === 'default') return { is: 'module', name: module };
    return this.#family.has(child) ? { is: 'module', name: child } : undefined;
  }

  #exported(node: Node, use: Use): Value | undefined {
    const { hasPackageScope } = this.#family.syntax;
    const bindings = this.#usable(
      node.names.get(EXPORT + use.name) ?? node.names.get(use.name),
      use,
    ).filter(({ kind }) => kind !== 'import' || !hasPackageScope);
    // In Rust a function may have the name of the module that it is taken from.
    const values = bindings.map((binding) => this.valueOf(binding, node.unit));
    const value =
      values.findLast(({ is }) => (is === 'module') === (use.role !== 'called')) ?? values.at(-1);
    return value ?? (hasPackageScope ? undefined : this.#amongWildcards(node, use));
  }
}

function useOf(step: string, next: string): Use {
  if (step.endsWith(PATH)) return { name: step.slice(0, -PATH.length), role: 'path' };
  return { name: step, role: next === CALL ? 'called' : 'value' };
}
