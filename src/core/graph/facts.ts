/** The scopes, bindings and calls of one source file. Plain data, so that it can be cached. */

import type { Chain, Import } from '../languages/names';
import type { Span } from '../text/position';

/** The steps of a `Chain`, besides names. */
export const CALL = '()';
/** An instance of the preceding type. */
export const INSTANCE = '{}';
/** A list, option or result that holds the preceding value. */
export const WRAP = '[]';
/** The item of the preceding list, option or result. */
export const UNWRAP = '?';
/** Followed by a key: what a selector picks from the preceding store. With no key, all of it. */
export const SELECT = '=>';
/** Followed by the index of a scope: an object literal, with which a chain may begin. */
export const OBJECT = '<object>';
/** A chain may begin with one of these in place of a name. */
export const [UNKNOWN, LITERAL, SELF] = ['<unknown>', '<literal>', '<self>'];

const TYPE_KINDS = ['class', 'interface', 'struct', 'enum', 'trait', 'alias', 'object'] as const;
export const KINDS = [...TYPE_KINDS, 'function', 'method', 'test', 'namespace'] as const;
export type Kind = (typeof KINDS)[number];

export interface FileFacts {
  /** In document order, with the file itself first. */
  readonly scopes: readonly Scope[];
  readonly bindings: readonly Binding[];
  readonly calls: readonly Call[];
  /** The names that are used as values, and may be functions. */
  readonly mentions: readonly Expression[];
  /** The names that the file lists as public, like Python's `__all__`. */
  readonly publicNames: readonly string[] | undefined;
  /** The declared package, in languages that declare one. */
  readonly package: string | undefined;
  /** 1-based. */
  readonly firstErrorLine: number | undefined;
}

export interface Scope extends Span {
  readonly parent: number | undefined;
  /** Undefined for the file, a closure or an `impl` block. */
  readonly definition?: Definition;
  /** The type, defined elsewhere, that this scope adds members to. */
  readonly owner?: Chain;
  /** The scope has its own `this`, unrelated to the enclosing type. */
  readonly isDetached?: boolean;
  /** An arrow function that is a member: its `this` is still that of the code around it. */
  readonly keepsThis?: boolean;
  readonly bases?: readonly Chain[];
  /** Set for an object literal, whose bindings are its members. */
  readonly literal?: 'object' | 'store';
  /** For an `object` definition: the scope of the literal that has its members. */
  readonly contents?: number;
  /** What a function returns, if every return statement gives the same. */
  readonly result?: Expression;
}

export interface Definition {
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: Kind;
  /** 1-based and inclusive. */
  readonly line: number;
  readonly endLine: number;
  readonly complexity: number;
  readonly isExported: boolean;
  /** Marked as a test. It counts as one only in a test file, or if `isTestOnly`. */
  readonly isCase: boolean;
  readonly isTestOnly: boolean;
  /** Called implicitly, like a getter or an operator, so no call site names it. */
  readonly isImplicit: boolean;
  readonly returns: Chain | undefined;
  /** The allowed number of arguments. A variadic function has no maximum. */
  readonly arity: readonly [min: number, max?: number] | undefined;
  /** The types of a method's parameters and results, where interfaces are satisfied by shape. */
  readonly signature: readonly string[] | undefined;
}

/** A name declared in a scope. The bindings of a type's scope are its members. */
export type Binding = { readonly name: string; readonly scope: number; readonly at: number } & (
  | { readonly kind: 'definition'; readonly target: number }
  | ({ readonly kind: 'import' } & Import)
  | {
      readonly kind: 'variable';
      readonly chain: Chain;
      /** Its declared type, where `chain` is the value that it is given. */
      readonly declared?: Chain | undefined;
      /** The chain's scope: `self.x = y` is written in a method but binds in the class. */
      readonly from: number;
    }
);

export interface Expression {
  readonly chain: Chain;
  readonly scope: number;
  readonly at: number;
  readonly line: number;
}

export interface Call extends Expression {
  /** Set only if the count can tell methods apart and the argument list is short. */
  readonly argumentCount: number | undefined;
}

export function isTypeKind(kind: string | undefined): boolean {
  return (TYPE_KINDS as readonly (string | undefined)[]).includes(kind);
}

/** Whether a scope's bindings are members, which a bare name does not reach. */
export function holdsMembers({ definition, owner, literal }: Omit<Scope, 'parent'>): boolean {
  return definition ? isTypeKind(definition.kind) : owner !== undefined || literal !== undefined;
}

export function isCallableKind(kind: string | undefined): boolean {
  return kind === 'function' || kind === 'method';
}
