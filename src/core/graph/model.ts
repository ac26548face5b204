/** The code graph. Plain data, so that it can be cached. */

import type { Span } from '../text/position';
import type { Kind } from './facts';
import { CONFIDENCE, type Resolution } from './values';

export interface CodeGraph {
  /** In the order of their ids. */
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
  /** A `module` stands for the code of a file that is in no definition. */
  readonly kind: Kind | 'module';
  readonly parts: readonly [SymbolPart, ...SymbolPart[]];
  /** The type of a member, or the function around a nested one. */
  readonly parent: string | undefined;
  readonly complexity: number;
  readonly isExported: boolean;
  readonly isImplicit: boolean;
  /** Test code, which is a `case` when it is a test itself. */
  readonly test: 'case' | 'support' | undefined;
  /** What it calls outside the project, and at how many sites. */
  readonly externals?: readonly (readonly [name: string, sites: number])[];
  /** Calls that several definitions would fit. */
  readonly ambiguousCalls?: number;
}

export interface SymbolPart extends Span {
  readonly line: number;
  readonly endLine: number;
}

export interface Edge {
  readonly kind: 'call' | 'inherits';
  readonly from: string;
  readonly to: string;
  /** The best that any of its sites has. */
  readonly rule: Resolution;
  readonly sites: number;
  /** Of the first site. */
  readonly line: number;
  /** For a match by name alone: the ways in which it looks like a mere namesake. */
  readonly misfits?: readonly Misfit[];
}

export type Misfit =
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
