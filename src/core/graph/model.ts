/** The code graph. Plain data, so that it can be cached. */

import type { Span } from '../text/position';
import type { Kind } from './facts';
import { CONFIDENCE, type Resolution } from './values';

export interface CodeGraph {
  /** Sorted by id. */
  readonly symbols: readonly CodeSymbol[];
  readonly edges: readonly Edge[];
  /** The files that were parsed. */
  readonly paths: readonly string[];
  readonly gaps: readonly FileGap[];
}

/** Overloads, and other definitions of one name in one file, are parts of one symbol. */
export interface CodeSymbol {
  /** `path#Qualified.name`. */
  readonly id: string;
  readonly path: string;
  readonly name: string;
  /** A `module` stands for a file's top-level code. */
  readonly kind: Kind | 'module';
  readonly parts: readonly [SymbolPart, ...SymbolPart[]];
  /** The type of a member, or the function around a nested one. */
  readonly parent: string | undefined;
  readonly complexity: number;
  readonly isExported: boolean;
  readonly isImplicit: boolean;
  /** `case` for a test, `support` for other test code, undefined for production code. */
  readonly test: 'case' | 'support' | undefined;
  /** Callees outside the project, with their numbers of call sites. */
  readonly externals?: readonly (readonly [name: string, sites: number])[];
  /** The number of its calls that match several definitions. */
  readonly ambiguousCalls?: number;
  /** The lines where it calls a parameter, a field or a computed value. */
  readonly dynamicCalls?: readonly number[];
  /** Calls of its name on values of unknown type, which have no edge, and where the first is. */
  readonly possibleCalls?: { readonly count: number; readonly path: string; readonly line: number };
}

export interface SymbolPart extends Span {
  readonly line: number;
  readonly endLine: number;
}

export interface Edge {
  /** `uses` is for a function that is passed or stored as a value. */
  readonly kind: 'call' | 'inherits' | 'uses';
  readonly from: string;
  readonly to: string;
  /** The most reliable resolution among the call sites. */
  readonly rule: Resolution;
  readonly sites: number;
  /** The line of the first site with that resolution. */
  readonly line: number;
  /** For a name-only match: the signs that the callee only shares the name. */
  readonly mismatches?: readonly Mismatch[];
}

export type Mismatch =
  | 'standard-method'
  | 'no-import-path'
  | 'free-function'
  | 'argument-count'
  | 'private'
  | 'test-code';

export interface FileGap {
  readonly path: string;
  readonly reason:
    | 'syntax-error'
    | 'unreadable'
    | 'too-large'
    | 'minified'
    | 'generated'
    | 'vendored'
    | 'other-language';
  readonly line?: number;
}

export const MODULE_NAME = '<module>';

export function symbolId(path: string, name: string): string {
  return `${path}#${name}`;
}

export function isTrusted({ rule }: Edge): boolean {
  return CONFIDENCE[rule] >= 0.7;
}

/** Ways to write a symbol: `save`, `Store.save`, `store.Store.save` and so on, or after its path. */
export function spellingsOf({ id, path, name }: CodeSymbol): string[] {
  const modules = path
    .replace(/(?:\/(?:__init__|index|mod|lib))?\.\w+$/, '')
    .split('/')
    .filter((each) => each !== 'src');
  const names = [...modules, ...name.split('.')];
  return [
    id,
    `${path}:${name}`,
    `${path}.${name}`,
    ...names.map((_, from) => names.slice(from).join('.')),
  ];
}

export function isTrustedCall(edge: Edge): boolean {
  return edge.kind === 'call' && isTrusted(edge);
}
