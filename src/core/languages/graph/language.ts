import type { Import } from '../../graph/facts';
import type { Grammar } from '../../project/ports';
import type { SourceFile } from '../../text/sourceFile';

/** What it takes to find definitions and calls in one programming language. */
export interface Language {
  /** Calls never cross from one family to another. */
  readonly family: string;
  readonly grammar: Grammar;
  readonly extensions: readonly string[];
  /**
   * A tree-sitter query. Each pattern has one of these sets of captures:
   * - a kind such as `@function` or `@class` around a definition, with its `@name` and, where it
   *   has them, `@params`, `@returns`, and the `@owner` and `@receiver` of a method;
   * - `@scope` around a closure, `@detached` too if it has a `this` of its own, or around a block with an `@owner`; and `@base` on a supertype;
   * - `@bind` on a name or pattern, with its `@type`, its `@value`, or `@each` for a collection
   *   or option that it is taken out of; `@field` in its place for a parameter that is one too;
   * - a call's `@name` and `@args`, or its `@tokens` inside a macro;
   * - `@import`, `@package`, `@branch` for what adds to complexity, `@ignored` for comments,
   *   or `@optional` for `?.`.
   */
  readonly query: string;
  /** Tested on a definition from its annotations to the end of its name. */
  readonly marks: Readonly<Partial<Record<'exported' | 'case' | 'testOnly' | 'implicit', RegExp>>>;
  readonly readImports: (statement: string) => Import[];
  /** The names for the instance, its type and its supertype. */
  readonly selves: Readonly<Record<string, 'instance' | 'type' | 'super'>>;
  readonly constructorName?: string;
  /** A method can use its class's members by their bare names. */
  readonly seesMembers?: boolean;
  /** Files with one module name see one another's definitions. */
  readonly sharesPackages?: boolean;
  /** What outside code returns is likely an option or result, and so of a standard type. */
  readonly wrapsResults?: boolean;
  /** Methods of the standard types. A call to one proves nothing about a namesake of ours. */
  readonly standardMethods: ReadonlySet<string>;
  /** The files that say where modules are. */
  readonly manifest?: RegExp;
  readonly modules: (layout: SourceLayout) => Modules;
}

export interface SourceLayout {
  /** The source files of the family. */
  readonly paths: readonly string[];
  readonly manifests: readonly SourceFile[];
}

/** Module names are paths, so that `a/b` is inside `a`. */
export interface Modules {
  readonly nameOf: (path: string, declared: string | undefined) => string;
  /** The names that an import may mean, the likeliest first. */
  readonly candidates: (module: string, importer: string) => string[];
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
