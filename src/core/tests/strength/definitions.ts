import type { CheckSyntax } from '../../languages/checks/checkSyntax';
import type { Language } from '../../languages/language';
import { encloses, type Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { referencesIn } from '../code/references';
import { compact, tokenize, type Tokens } from '../code/tokens';
import type { TestCase, TestKind } from '../model';
import type { Flow } from './flow';
import { FunctionCode } from './functionCode';
import { skipsAlways, SOUND_SUMMARY, summarize, type Summary } from './summary';
import { MARKED_AS_SKIPPED } from './verdict';

/** A test, helper, hook, group or file, as the judge sees it. Plain data. */
export interface Definition {
  readonly name: string;
  readonly kind: TestKind;
  /** The index of the definition around it. */
  readonly parent?: number | undefined;
  readonly isInlineTest?: boolean;
  /** Groups and files have none. */
  readonly summary?: Summary | undefined;
  /** The names before its body: a class's bases, or a test's fixtures and macros. */
  readonly mentions?: readonly string[] | undefined;
  readonly hook?: Hook | undefined;
  /** Why it does not run. For a group or a `before` hook, that holds for all the group's tests. */
  readonly skip?: string | undefined;
  readonly isFocused?: boolean | undefined;
}

const HOOKS = ['before', 'after'] as const;
type Hook = (typeof HOOKS)[number];

/** What can be said of a definition in any language: its name and its place. */
export function placeOf(test: TestCase, index: number, tests: readonly TestCase[]): Definition {
  const { names, kind, span, isInlineTest } = test;
  return { name: names.at(-1) ?? '', kind, parent: indexAround(span, tests, index), isInlineTest };
}

/** The innermost of the first `count` definitions that encloses a span. */
function indexAround(span: Span, tests: readonly TestCase[], count: number): number | undefined {
  for (let index = count - 1; index >= 0; index--)
    if (encloses((tests[index] as TestCase).span, span)) return index;
  return undefined;
}

export class DefinitionReader {
  readonly #syntax: CheckSyntax;
  /** The code that runs only on a condition. */
  readonly #guarded: readonly { condition: Span; then: Span }[];
  /** The indexes of the groups, or of the file, that a statement of their own skips. */
  readonly #skippedScopes: ReadonlySet<number | undefined>;
  readonly #ids: ReadonlySet<string>;

  constructor(
    readonly file: SourceFile,
    readonly language: Language,
    readonly flow: Flow,
    readonly tests: readonly TestCase[],
  ) {
    this.#syntax = language.checks;
    this.#guarded = flow.having('condition', 'then');
    this.#ids = new Set(tests.map(({ id }) => id));
    this.#skippedScopes = new Set(
      flow
        .spans('skip')
        .filter((span) => this.#conditionsOf(span).length === 0)
        .map((span) => indexAround(span, tests, tests.length))
        .filter((index) => tests[index ?? 0]?.kind !== 'test'),
    );
  }

  /** One for each `TestCase`, in their order, and then one for each hook that has no name. */
  read(): Definition[] {
    return [
      ...this.tests.map((test, index) => this.#readCase(test, index)),
      ...HOOKS.flatMap((hook) => this.flow.spans(hook).map((body) => this.#readHook(hook, body))),
    ];
  }

  #readCase(test: TestCase, index: number): Definition {
    const { headers, lexicon } = this.#syntax;
    const { kind, span, body } = test;
    const headerTokens = tokenize(this.file.text, { start: span.start, end: body.start }, lexicon);
    const header = compact(headerTokens, () => '""').replace(/^(?:await|void) /, '');
    const code = kind === 'test' || kind === 'helper' ? this.#codeOf(body) : undefined;
    const summary = code && (kind === 'test' ? this.#summarizeTest(test, code) : summarize(code));
    const isMarked =
      headers.skipped?.test(header) === true ||
      this.#skippedScopes.has(index) ||
      (code !== undefined && skipsAlways(code));
    return {
      ...placeOf(test, index, this.tests),
      summary,
      mentions:
        summary === SOUND_SUMMARY ? undefined : this.#namesAfter(test.nameSpan, headerTokens),
      hook: kind === 'helper' ? HOOKS.find((hook) => headers[hook]?.test(header)) : undefined,
      skip: isMarked ? MARKED_AS_SKIPPED : this.#otherSkipOf(test, header),
      isFocused: headers.focused?.test(header) ? true : undefined,
    };
  }

  #readHook(hook: Hook, body: Span): Definition {
    const code = this.#codeOf(body);
    return {
      name: '',
      kind: 'helper',
      parent: indexAround(body, this.tests, this.tests.length),
      hook,
      summary: hook === 'after' ? summarize(code) : undefined,
      skip: skipsAlways(code) ? MARKED_AS_SKIPPED : undefined,
    };
  }

  #summarizeTest({ span }: TestCase, code: FunctionCode): Summary {
    const summary = summarize(code);
    if (this.#syntax.checkedByRunner?.test(this.file.slice(span))) {
      if (summary.uses.length > 0) return SOUND_SUMMARY;
      // It is meant to throw, and does so by itself.
      if (summary.checks.includes('always-fails')) return { checks: ['always-true'], uses: [] };
    }
    // `it("adds", checkSum)` has the rest of its arguments for a body, and leaves its checks to them.
    if (code.tokens[0]?.text !== ',' || summary === SOUND_SUMMARY) return summary;
    return { ...summary, uses: summary.uses.map((use) => ({ ...use, mayAssert: true })) };
  }

  #otherSkipOf({ id, span, body }: TestCase, header: string): string | undefined {
    const { headers, allowsRedefinition } = this.#syntax;
    const conditions = this.#conditionsOf(span);
    const [, name = id, use = '1'] = /^(.*)~(\d+)$/.exec(id) ?? [];
    if (headers.expectedToFail?.test(header)) return 'it is marked as expected to fail';
    if (/^[\s,]*\)$/.test(this.file.slice(body))) return 'it has no function to run';
    if (conditions.some((text) => /^\(?false\)?$/i.test(text))) return 'it is never declared';
    if (
      allowsRedefinition &&
      conditions.length === 0 &&
      this.#ids.has(`${name}~${Number(use) + 1}`)
    )
      return 'it is replaced by a later definition of the same name';
    return undefined;
  }

  #conditionsOf(span: Span): string[] {
    return this.#guarded
      .filter(({ then }) => encloses(then, span))
      .map(({ condition }) => this.file.slice(condition));
  }

  /** The last name of each path, so that `helpers.Base` is `Base`. */
  #namesAfter({ end }: Span, tokens: Tokens): string[] {
    return referencesIn(tokens, this.#syntax.lexicon)
      .filter(({ start }) => start >= end)
      .flatMap(({ path }) => path.match(/[\w$]+/g)?.at(-1) ?? []);
  }

  #codeOf(body: Span): FunctionCode {
    return new FunctionCode(this.file, this.language, body, this.flow);
  }
}
