/** Resolves a chain of names at a position in the code. */

import { EXPORT, PATH, WILDCARD, type Chain } from '../languages/names';
import { remember } from '../memoize';
import { folderOf, joinPath } from '../text/paths';
import {
  CALL,
  holdsMembers,
  INSTANCE,
  isTypeKind,
  LITERAL,
  OBJECT,
  SELECT,
  SELF,
  UNKNOWN,
  UNWRAP,
  WRAP,
  type Binding,
} from './facts';
import { TypeTable } from './typeTable';
import { enclosing, type Family, type ScopeNode, type Unit } from './units';
import {
  CALLBACK,
  FOREIGN,
  isFunction,
  limitConfidence,
  moreExact,
  STANDARD,
  UNKNOWN_VALUE,
  type Value,
} from './values';

const UNWRAPPING = /^(?:unwrap\w*|expect|get|orElse\w*)$/;
const REWRAPPING =
  /^(?:iter|iter_mut|into_iter|as_ref|as_mut|as_deref|clone|ok|context|with_context|map_err|values)$/;

/** A name and its role. A field and a method, or a module and a variable, may share a name. */
interface Use {
  readonly name: string;
  readonly role: 'called' | 'path' | 'value';
}

export class Resolver {
  readonly types: TypeTable;
  readonly #family: Family;
  readonly #values = new Map<Binding | ScopeNode, Value>();
  /** Resolutions in progress, to break cycles of imports or variables. */
  readonly #pending = new Set<Binding | ScopeNode>();

  constructor(family: Family) {
    this.#family = family;
    this.types = new TypeTable(family);
    this.types.link((chain, node) => {
      const value = this.evaluate(chain, node.parent ?? node, node.start);
      const isLiteral = value.is === 'instance' && value.node.literal !== undefined;
      return value.is === 'definition' || isLiteral ? value.node : undefined;
    });
  }

  /** `isCalled` says that a call follows the chain's last name. */
  evaluate(chain: Chain, node: ScopeNode, at: number, isCalled = false): Value {
    const [first = UNKNOWN] = chain;
    const root = this.#root(useOf(first, chain[1] ?? (isCalled ? CALL : '')), node, at);
    return this.#follow(root, chain.slice(1), isCalled);
  }

  valueOf(binding: Binding, unit: Unit): Value {
    if (binding.kind === 'definition')
      return { is: 'definition', node: unit.node(binding.target), rule: 'lexical' };
    return this.#memoized(binding, () => {
      if (binding.kind === 'variable') {
        // Evaluate just before the binding, so that `x = x.next` sees the earlier `x`.
        const evaluate = (chain: Chain): Value =>
          this.evaluate(chain, unit.node(binding.from), binding.at - 1);
        const actual = evaluate(binding.chain);
        if (binding.chain[0] === SELF && binding.chain.length === 1) return actual;
        const value = binding.declared ? moreExact(actual, evaluate(binding.declared)) : actual;
        return limitConfidence('typed', value.is === 'external' ? FOREIGN : value);
      }
      if (binding.module === undefined)
        return limitConfidence(
          'import',
          this.evaluate(binding.chain, unit.node(binding.scope), binding.at),
        );
      const name = this.#family.find(binding.module, unit);
      const module: Value =
        name === undefined ? { is: 'external', name: binding.module } : { is: 'module', name };
      return this.#follow(module, binding.chain, false);
    });
  }

  #memoized(key: Binding | ScopeNode, compute: () => Value): Value {
    if (this.#pending.has(key)) return UNKNOWN_VALUE;
    return remember(this.#values, key, () => {
      this.#pending.add(key);
      const value = compute();
      this.#pending.delete(key);
      return value;
    });
  }

  #root(use: Use, node: ScopeNode, at: number): Value {
    const { name, role } = use;
    if (name === UNKNOWN) return UNKNOWN_VALUE;
    if (name === LITERAL) return STANDARD;
    if (name.startsWith(OBJECT)) {
      const literal = node.unit.node(Number(name.slice(OBJECT.length)));
      return { is: 'instance', node: literal, rule: 'lexical' };
    }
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

  #inScopes(use: Use, start: ScopeNode, at: number): Value | undefined {
    const { hasImplicitThis, hasPackageScope } = this.#family.syntax;
    for (let node: ScopeNode | undefined = start; node; node = node.parent) {
      const isType = holdsMembers(node);
      if (isType && !hasImplicitThis) continue;
      const bindings = this.#candidateBindings(node.names.get(use.name), use);
      // A variable is visible only after its declaration, except from a nested function.
      const binding =
        (isType ? undefined : bindings.findLast((each) => each.at <= at)) ??
        bindings.find(({ kind }) => kind !== 'variable' || node !== start);
      const value = binding
        ? this.#valueInScope(binding, node, use)
        : isType
          ? this.#member({ is: 'instance', node, rule: 'self' }, use)
          : node.parent && this.#inWildcardImports(node, use);
      if (value) return value;
    }
    const { unit } = start;
    const siblings = hasPackageScope ? this.#family.unitsOf(unit.module) : [];
    for (const sibling of siblings) {
      const own = this.#candidateBindings(sibling.node(0).names.get(use.name), use).find(
        ({ kind }) => kind !== 'import',
      );
      if (own && sibling !== unit) return this.valueOf(own, sibling);
    }
    return this.#inWildcardImports(unit.node(0), use);
  }

  /** A parameter or a local variable that is called may hold anything, unless it is an alias. */
  #valueInScope(binding: Binding, node: ScopeNode, { role }: Use): Value {
    const isCalledLocal =
      binding.kind === 'variable' && role === 'called' && node.parent !== undefined;
    const value = this.valueOf(binding, node.unit);
    return isCalledLocal && !isFunction(value) && !isStore(value) ? UNKNOWN_VALUE : value;
  }

  #candidateBindings(bindings: readonly Binding[] = [], { role }: Use): readonly Binding[] {
    const wantsVariables =
      role === 'value' || (role === 'called' && !this.#family.syntax.hasImplicitThis);
    return bindings.filter(
      (each) => !this.#pending.has(each) && (wantsVariables || each.kind !== 'variable'),
    );
  }

  /** A builtin, or the start of a path such as `crate::`, `serde::` or `com.example`. */
  #unbound({ name, role }: Use, node: ScopeNode): Value {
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

  #inWildcardImports(node: ScopeNode, use: Use): Value | undefined {
    // Where two give the same name, the later one wins.
    for (const binding of node.names.get(WILDCARD)?.toReversed() ?? []) {
      if (this.#pending.has(binding)) continue;
      const source = this.valueOf(binding, node.unit);
      if (source.is === 'module' && !this.#isGivenByWildcard(source.name, use.name)) continue;
      this.#pending.add(binding);
      const value =
        source.is === 'module' || source.is === 'definition'
          ? this.#member(source, use)
          : undefined;
      this.#pending.delete(binding);
      if (value) return limitConfidence('import', value);
    }
    return undefined;
  }

  #isGivenByWildcard(module: string, name: string): boolean {
    if (!this.#family.syntax.readPublicNames) return true;
    const listed = this.#family.unitsOf(module)[0]?.file.facts.publicNames;
    return listed?.includes(name) ?? !name.startsWith('_');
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
      } else if (next === CALL && givesItself(value, step)) index++;
      else if (use.role === 'called' && isFunction(value) && /^(?:call|apply)$/.test(step))
        continue;
      else if (step.startsWith(SELECT)) value = this.#selected(value, step.slice(SELECT.length));
      else if (step === CALL || step === INSTANCE) value = this.#result(value, step);
      else if (step === WRAP) value = { is: 'container', item: value };
      else if (step === UNWRAP)
        value =
          value.is === 'container' ? value.item : value.is === 'foreign' ? value : UNKNOWN_VALUE;
      // An undeclared static member, such as a derived constructor, may return the project's type.
      else
        value = this.#member(value, use) ?? (value.is === 'definition' ? UNKNOWN_VALUE : FOREIGN);
    }
    return value;
  }

  #selected(value: Value, key: string): Value {
    if (!isStore(value) || key === '') return value;
    return this.#member(value, { name: key, role: 'value' }) ?? UNKNOWN_VALUE;
  }

  #result(value: Value, step: string): Value {
    const { wrapsResults } = this.#family.syntax;
    if (value.is === 'external' || value.is === 'foreign' || value.is === 'callback')
      return wrapsResults && step === CALL ? STANDARD : FOREIGN;
    // What a builtin returns may be anything, as with `next(doors)`.
    if (value.is === 'standard') return step === CALL && !wrapsResults ? UNKNOWN_VALUE : value;
    if (value.is === 'super' || isStore(value)) return value;
    if (value.is !== 'definition') return UNKNOWN_VALUE;

    const { node, rule } = value;
    const { kind, name = '', returns } = node.definition ?? {};
    // A capitalised JavaScript function with prototype members is a constructor.
    if (isTypeKind(kind) || (!returns && this.types.hasMembers(node) && /^\p{Lu}/u.test(name)))
      return limitConfidence('typed', { is: 'instance', node, rule });
    if (step === INSTANCE) return UNKNOWN_VALUE;
    const returned = this.#memoized(node, () => this.#returnedBy(node));
    return limitConfidence('typed', limitConfidence(rule, returned));
  }

  #returnedBy(node: ScopeNode): Value {
    const { result, definition, unit } = node;
    const actual = result && this.evaluate(result.chain, unit.node(result.scope), result.at);
    const declared = definition?.returns && this.evaluate(definition.returns, node, node.start);
    if (actual && declared) return moreExact(actual, declared);
    return declared ?? (actual && 'node' in actual ? actual : UNKNOWN_VALUE);
  }

  /** Undefined if the value is resolved and has no such member. */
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
        const own = this.#ownMember(value, use) ?? this.#inSpreads(value.node, use);
        const isKnown = own !== undefined && own.is !== 'unknown' && own.is !== 'callback';
        const declared = value.declared?.is === 'instance' ? value.declared : undefined;
        return isKnown || !declared ? own : (this.#member(declared, use) ?? own);
      }
      default:
        return value;
    }
  }

  #ownMember(
    { is, node: type, rule }: Extract<Value, { node: ScopeNode }>,
    use: Use,
  ): Value | undefined {
    const member = this.types.member(type, use.name, use.role === 'called', is === 'super');
    if (!member) return undefined;
    const { node, fields } = member;
    if (fields.length === 0) {
      const definition: Value = { is: 'definition', node, rule };
      const isGetter = node.definition?.isImplicit && use.role === 'value';
      return isGetter ? this.#result(definition, CALL) : definition;
    }
    const found = fields
      .map((field) => this.valueOf(field, node.unit))
      .find((value) => value.is !== 'unknown' && value.is !== 'standard');
    if (use.role !== 'called') return found ?? UNKNOWN_VALUE;
    return found?.is === 'definition' ? found : found?.is === 'foreign' ? FOREIGN : CALLBACK;
  }

  /** Unknown if the literal spreads a value that is not known, since that may have the member. */
  #inSpreads(node: ScopeNode, use: Use): Value | undefined {
    const literal = node.contents === undefined ? node : node.unit.node(node.contents);
    const spreads = literal.literal ? (literal.names.get(WILDCARD) ?? []) : [];
    let isOpen = false;
    for (const spread of spreads.toReversed()) {
      if (this.#pending.has(spread)) continue;
      const source = this.valueOf(spread, node.unit);
      this.#pending.add(spread);
      const value =
        'node' in source || source.is === 'module' ? this.#member(source, use) : undefined;
      this.#pending.delete(spread);
      if (value) return limitConfidence('typed', value);
      isOpen ||= source.is === 'unknown';
    }
    return isOpen ? UNKNOWN_VALUE : undefined;
  }

  #inModule(module: string, use: Use): Value | undefined {
    const child = use.name === 'super' ? folderOf(module) : joinPath(module, use.name);
    for (const unit of this.#family.unitsOf(module)) {
      const value = this.#exported(unit.node(0), use);
      if (value) return limitConfidence('import', value);
    }
    // A CommonJS module is its own default export.
    if (use.name === 'default') return { is: 'module', name: module };
    return this.#family.has(child) ? { is: 'module', name: child } : undefined;
  }

  #exported(node: ScopeNode, use: Use): Value | undefined {
    const { hasPackageScope } = this.#family.syntax;
    const bindings = this.#candidateBindings(
      node.names.get(EXPORT + use.name) ?? node.names.get(use.name),
      use,
    ).filter(({ kind }) => kind !== 'import' || !hasPackageScope);
    // In Rust a function may have the name of the module that it is imported from.
    const values = bindings.map((binding) => this.valueOf(binding, node.unit));
    const value =
      values.findLast(({ is }) => (is === 'module') === (use.role !== 'called')) ?? values.at(-1);
    return value ?? (hasPackageScope ? undefined : this.#inWildcardImports(node, use));
  }
}

function isStore(value: Value): boolean {
  if (!('node' in value)) return false;
  const { contents, unit } = value.node;
  return (contents === undefined ? value.node : unit.node(contents)).literal === 'store';
}

/** Whether calling this method gives back, for the graph's purposes, the value that it is called on. */
function givesItself(value: Value, method: string): boolean {
  return method === 'bind' ? isFunction(value) : method === 'getState' && isStore(value);
}

function useOf(step: string, next: string): Use {
  if (step.endsWith(PATH)) return { name: step.slice(0, -PATH.length), role: 'path' };
  return { name: step, role: next === CALL ? 'called' : 'value' };
}
