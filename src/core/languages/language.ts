import type { Grammar } from '../project/ports';

/** What it takes to read tags in one programming language. */
export interface Language {
  readonly grammar: Grammar;
  readonly extensions: readonly string[];
  readonly lineComment: string;
  /** Paths that the language's own conventions make test files, wherever they are. */
  readonly testPaths?: RegExp;
  /** For tests that live inside source files: what one of a test's annotations must match. */
  readonly inlineTestMark?: RegExp;
  /**
   * A tree-sitter query with these captures:
   * - `@test`, `@subtest` or `@group` around a definition, with its `@name` and `@body`;
   * - `@comment`, `@annotation`, and `@docstring` for a string that counts only where it comes
   *   first in a body or a file.
   */
  readonly query: string;
}
