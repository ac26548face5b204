/** How to find what a file declares and what each declaration may depend on, to choose tests by. */
export interface ReachSyntax {
  /**
   * A tree-sitter query with these captures:
   * - `@statement` on each child of the file, and `@prefix` on one that belongs to the next;
   * - `@name` on a name or pattern that a statement declares or adds members to, and `@contract`
   *   on a supertype through which it may be used without being named;
   * - `@member`, with its `@memberName`, and `@base` on a supertype that may call members;
   * - `@deferred` on a function, and `@call` on a call, which runs on load if it is outside one;
   * - `@import` on a statement, with `@submodule` on the `a.b` of an import that binds only `a`;
   * - `@loaded` on a string that may name a module, and `@computed` on an import whose module is
   *   worked out at run time;
   * - `@string`, `@comment` and `@prose`, which is a docstring.
   *
   * These mark the statement that they are in:
   * - `@effect`: it acts on the program though nothing names it, as a nameless statement does;
   * - `@inert`: it has no name, and no effect either;
   * - `@type`: it is gone at run time;
   * - `@entry`: a program starts here.
   */
  readonly query: string;
  /** Where a name can be used with no import. By default, in its own file alone. */
  readonly visibility?: 'package' | 'project';
  /** Whatever a module imports can be imported from it. */
  readonly exportsImports?: boolean;
  /** The name of a file that is loaded before any other in its folder or below. */
  readonly packageFile?: string;
  /** The name of a file whose declarations every test in its folder or below can use. */
  readonly fixtureFile?: string;
  /** Matches a member, from its annotations to its name, that is called without being named. */
  readonly implicitMember: RegExp;
  /** Matches code that starts another process, which may be the project's own program. */
  readonly startsProcess: RegExp;
  /** Matches code that drives the whole application, as through a browser. */
  readonly drivesApplication?: RegExp;
}
