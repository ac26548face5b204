/**
 * What a language tells the judge of test strength.
 *
 * Most patterns are tested on a *path*: a chain of names and calls without its arguments, with a
 * dot for every kind of member access. `expect(sum).not.toBe(3)` has the path
 * `expect().not.toBe()`, and `Cart::new(1)?` has `Cart.new()?`.
 */
export interface CheckSyntax {
  readonly lexicon: Lexicon;
  /**
   * A tree-sitter query for the flow of control, with these captures:
   * - `@statement` on each statement of a function's own block;
   * - `@effect` on a call or member whose value is not used;
   * - `@bind` on a variable or pattern, with any `@value`;
   * - `@inner` on a function inside a function, with its name as `@bind`;
   * - `@exit` on a statement that always returns, with the `@block` that it is in;
   * - `@condition`, with the `@then` that it guards, and `@dead` on other code that never runs;
   * - `@try` on code whose failed assertions are caught, with any `@handler`;
   * - `@before` or `@after` on the body of a hook that has no name;
   * - `@skip` on a statement that skips the whole group or file around it;
   * - `@import` and `@error`.
   */
  readonly query: string;
  /** The first pattern that matches a path gives its kind. */
  readonly assertions: readonly (readonly [path: RegExp, kind: AssertionKind])[];
  /** As JUnit 4 does. */
  readonly mayPutMessageFirst?: boolean;
  /** Assertions that fail their test even if they are caught. */
  readonly uncatchable?: RegExp;
  /** The parameter through which a test reports failure. A function that is given it may assert. */
  readonly handle?: string;
  /** Output that no one checks. */
  readonly prints: RegExp;
  /** Keywords, and standard names that cannot reach the project's code. */
  readonly builtins: ReadonlySet<string>;
  /** Paths into the test framework, which cannot reach the project's code either. */
  readonly framework: RegExp;
  /** The project may give methods to standard types, so `"a".shout()` may run its code. */
  readonly hasExtensionMethods?: boolean;
  readonly mocks: MockSyntax;
  /** A call that skips the test that makes it. It is tested on the text of a statement. */
  readonly skipCall?: RegExp;
  /** These are tested on all that comes before a definition's body, as `compact` gives it. */
  readonly headers: {
    readonly skipped?: RegExp;
    readonly expectedToFail?: RegExp;
    /** The runner skips the file's other tests. */
    readonly focused?: RegExp;
    readonly before?: RegExp;
    readonly after?: RegExp;
  };
  /** Marks a test that the runner or compiler checks, with no assertion. Tested on its whole text. */
  readonly checkedByRunner?: RegExp;
  /** A later definition replaces an earlier one of the same name. */
  readonly allowsRedefinition?: boolean;
  /** The name of the files that give fixtures to their folder and those below it. */
  readonly fixtureFile?: string;
  /** The grammar reads all valid code, so whatever it rejects is a syntax error. */
  readonly hasCompleteGrammar?: boolean;
}

/** The patterns have no capturing group. They are joined into one, so their flags are ignored. */
export interface Lexicon {
  readonly comment: RegExp;
  readonly string: RegExp;
  /** Matches the start of a string that has code inside braces. */
  readonly template?: RegExp;
  /** A line break outside brackets ends a statement. */
  readonly isLineBased?: boolean;
  /** Where `assert` is a statement: the symbol before its message. */
  readonly assertSeparator?: string;
}

export type AssertionKind =
  /** Fails whenever it is reached, like `t.Fatal` or `throw`. */
  | 'fail'
  /** That one value is true. */
  | 'true'
  /** That one value is not null. */
  | 'exists'
  /** Anything else about one value. */
  | 'unary'
  | 'equal'
  /** Anything else about two values. */
  | 'binary'
  /** Anything else about its arguments. */
  | 'variadic'
  | 'no-throw'
  /** `expect(x)` with no matcher. */
  | 'unfinished'
  /** It checks more than its arguments, like `pytest.raises` or `unwrap`. */
  | 'opaque';

export interface MockSyntax {
  /** Makes a mock. */
  readonly create: RegExp;
  /** Makes a mock of, or sets the result of, what its arguments name: `patch("cart.total")`. */
  readonly replace?: RegExp;
  /** Matches the end of a path that sets the result of what comes before: `.return_value`. */
  readonly configure?: RegExp;
}

export const C_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;

/** One pattern from several, for a list that is too long for a line. */
export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}
