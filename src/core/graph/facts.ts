/** What one source file says by itself. Plain data, so that it can be cached. */

import type { Chain, Import } from '../languages/names';
import type { Span } from '../text/position';

export const CALL = '()';
/** An instance of the type before it. */
export const INSTANCE = '{}';
/** A list, option or result of the value before it. */
export const WRAP = '[]';
export const UNWRAP = '?';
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
  /** In a language where a file says which package it is in. */
  readonly package: string | undefined;
  /** From 1. */
  readonly firstErrorLine: number | undefined;
}

export interface Scope extends Span {
  readonly parent: number | undefined;
  /** Undefined for the file, a closure or an `impl` block. */
  readonly definition?: Definition;
  /** The type that this adds members to, when that is defined elsewhere. */
  readonly owner?: Chain;
  /** `this` in it is not the type around it. */
  readonly isDetached?: boolean;
  readonly bases?: readonly Chain[];
}

export interface Definition {
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: Kind;
  /** From 1, and both included. */
  readonly line: number;
  readonly endLine: number;
  readonly complexity: number;
  readonly isExported: boolean;
  /** Marked as a test. That makes it one only in a test file, or with `isTestOnly`. */
  readonly isCase: boolean;
  readonly isTestOnly: boolean;
  /** The language calls it, as with a getter or an operator, so that no call site names it. */
  readonly isImplicit: boolean;
  readonly returns: Chain | undefined;
  /** The least and most arguments. There is no most when it is variadic. */
  readonly arity: readonly [least: number, most?: number] | undefined;
}

/** A name that a scope gives to something. Those of a type's scope are its members. */
export type Binding = { readonly name: string; readonly scope: number; readonly at: number } & (
  | { readonly kind: 'definition'; readonly target: number }
  | ({ readonly kind: 'import' } & Import)
  /** `from` is where the chain is written: `self.x = y` is in a method, but binds in the class. */
  | { readonly kind: 'variable'; readonly chain: Chain; readonly from: number }
);

export interface Call {
  readonly chain: Chain;
  readonly scope: number;
  readonly at: number;
  readonly line: number;
  /** Counted only where it can tell methods apart, and the list is short. */
  readonly argumentCount: number | undefined;
}

export function isTypeKind(kind: string | undefined): boolean {
  return (TYPE_KINDS as readonly (string | undefined)[]).includes(kind);
}
