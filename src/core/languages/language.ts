import type { SourceFile } from '../text/sourceFile';
import type { CheckSyntax } from './checks/checkSyntax';
import type { Import } from './names';
import type { ReachSyntax } from './reach/reachSyntax';

/** A programming language. Each job has its own query, so that none pays for another's. */
export interface Language {
  /** As shown to users. */
  readonly name: string;
  /** The NAME of `tree-sitter-NAME.wasm` in @vscode/tree-sitter-wasm. */
  readonly grammar: string;
  readonly extensions: readonly string[];
  readonly lineComment: string;
  readonly tests: TestSyntax;
  readonly checks: CheckSyntax;
  readonly graph: GraphSyntax;
  readonly reach: ReachSyntax;
}

/** How to find tests, and the comments and annotations that may tag them. */
export interface TestSyntax {
  /**
   * A tree-sitter query with these captures:
   * - `@function` or `@class` around a definition, with its `@name` and `@body`;
   * - `@test` or `@group` around a call that declares one, with its `@name` and any `@body`;
   * - `@comment` and `@annotation`;
   * - `@docstring` on a string, which counts only if it comes first in a body or file.
   */
  readonly query: string;
  /** Whether a runner collects this `@function` as a test. */
  readonly isTest: (candidate: TestCandidate) => boolean;
  /** Test files by the language's convention, in addition to the configured test folders. */
  readonly paths: RegExp;
  /** The usual way to run them, which Complete Brief suggests. */
  readonly command: string;
  /** More files that are test code, such as fixtures. Their tags are not read. */
  readonly supportPaths?: RegExp;
  /** Matches the annotation that marks a test inside a production file. */
  readonly inlineMarker?: RegExp;
  /** Matches the annotation or call that gives a parametrised test its rows. */
  readonly caseTable?: RegExp;
  /** Matches a commented-out test. Make it with `commentedOut`. */
  readonly commentedOut: RegExp;
}

export interface TestCandidate {
  readonly name: string;
  /** Its annotations and signature: all that comes before its body, less comments. */
  readonly header: string;
  /** The class or module around it. */
  readonly owner: Pick<TestCandidate, 'name' | 'header'> | undefined;
  readonly file: SourceFile;
}

/** How to find definitions and calls, and resolve the calls. */
export interface GraphSyntax {
  /** Languages that can call one another, like TypeScript and JavaScript, share a family. */
  readonly family: string;
  /**
   * A tree-sitter query. Each pattern has one of these sets of captures:
   * - a kind such as `@function` or `@class` around a definition, with its `@name` and optionally
   *   `@params`, `@returns`, and a method's `@owner` and `@receiver`;
   * - `@scope` around a closure, plus `@detached` if the closure has its own `this`;
   * - `@scope` and `@owner` for a block that adds members to a type, like Rust's `impl`;
   * - `@base` on a supertype;
   * - `@bind` on a variable or pattern, with its `@type`, its `@value`, or `@each` on the
   *   collection or option that it comes from. Use `@field` for a parameter that declares a field;
   * - a call's `@name` and `@args`, or its `@name` and `@tokens` inside a macro;
   * - `@computed` on the arguments of a call whose callee is no name, as in `table[key](x)`;
   * - `@result` on what a function returns, and `@block` on a `@scope` that is no function;
   * - `@cast` around the `@type` that it gives a value, or an `@inner` value that it leaves as it is;
   * - `@variable` around a `@bind` whose `@value` may make it a definition, `@creator` on the callee
   *   that makes a store, and `@exports` on an object literal that is the module;
   * - `@parent` on an object literal, with a `@member`, its `@key` and its `@entry`, or a `@spread`;
   * - `@assignment` of an `@entry` to the `@key` of a `@holder`;
   * - `@import`, `@package`, `@branch` (adds to complexity), `@ignored` (a comment) or
   *   `@optional` (`?.`).
   */
  readonly query: string;
  /** Each is tested on a definition's text, from its annotations to the end of its name. */
  readonly markers: Readonly<Partial<Record<DefinitionMarker, RegExp>>>;
  readonly readImports: (statement: string) => Import[];
  /**
   * Matches a call that stands for its first argument. It is tested on the callee, the bracket and
   * the start of the argument: `memo(Butto`, or `connect()(Butto` for a call of a call.
   */
  readonly wrappers?: RegExp;
  /** The names that a wildcard import takes from a file. Undefined if it has no complete list. */
  readonly readPublicNames?: (code: string) => string[] | undefined;
  /** Set if a type satisfies an interface by having its methods. Gives the types to compare. */
  readonly signatureOf?: (parameters: string, results: string) => string[];
  /** The keywords for the current instance, its type and its supertype. */
  readonly selfNames: Readonly<Record<string, 'instance' | 'type' | 'super'>>;
  readonly constructorName?: string;
  /** A method can use its class's members by their bare names. */
  readonly hasImplicitThis?: boolean;
  /** Files of one package see one another's definitions without an import. */
  readonly hasPackageScope?: boolean;
  /** Assume that an external call returns a standard type, such as an option or result. */
  readonly wrapsResults?: boolean;
  /** Methods of the standard types. A call to one is never matched to the project by name alone. */
  readonly standardMethods: ReadonlySet<string>;
  /** Matches the files that configure module resolution, such as `go.mod`. */
  readonly manifest?: RegExp;
  readonly modules: (layout: SourceLayout) => Modules;
}

/** `testOnly` code is left out of production builds. `implicit` code has no call site: a getter. */
export type DefinitionMarker = 'exported' | 'test' | 'testOnly' | 'implicit';

export interface SourceLayout {
  /** The source files of the family. */
  readonly paths: readonly string[];
  readonly manifests: readonly SourceFile[];
}

/** Module names are paths, so that `a/b` is inside `a`. */
export interface Modules {
  readonly nameOf: (path: string, declaredPackage: string | undefined) => string;
  /** The modules that an import may refer to, the likeliest first. */
  readonly candidates: (module: string, importer: string) => string[];
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A sticky pattern, from the end of a line: commented-out annotations, then a test's first line. */
export function commentedOut(lineComment: string, firstLine: RegExp): RegExp {
  const nextComment = String.raw`\n[ \t]*(?:${lineComment}[ \t]*|/\*\s*)`;
  const annotation = String.raw`(?:@|#\[).*`;
  return new RegExp(`(?:${nextComment}${annotation})*${nextComment}(?:${firstLine.source})`, 'y');
}
