import type { Language } from '../../languages/language';
import { lazy } from '../../memoize';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { asAssertion, type Assertion } from '../code/assertions';
import { referencesIn, type Reference } from '../code/references';
import { tokenize, type Tokens } from '../code/tokens';
import type { Flow } from './flow';

/** The body of one test, helper or hook, read for judging. */
export class FunctionCode {
  readonly tokens: Tokens;
  readonly references: readonly Reference[];
  readonly assertions: readonly Assertion[];
  readonly flow: Flow;

  constructor(
    readonly file: SourceFile,
    readonly language: Language,
    readonly body: Span,
    fileFlow: Flow,
  ) {
    this.tokens = this.tokensIn(body);
    this.references = referencesIn(this.tokens, language.checks.lexicon).filter(
      ({ role }) => role !== 'label',
    );
    this.assertions = this.references.flatMap((each) => asAssertion(each, language.checks) ?? []);
    this.flow = fileFlow.within(body);
  }

  /** Its own statements, without those nested in them. */
  readonly statements = lazy((): Span[] => {
    const outermost: Span[] = [];
    for (const statement of this.flow.spans('statement'))
      if (statement.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(statement);
    // Where the body is one expression, the statements that were found belong to its closures.
    const [first] = this.tokens;
    const isBlock = this.language.checks.lexicon.isLineBased === true || first?.text === '{';
    return isBlock ? outermost : [this.body];
  });

  tokensIn(span: Span): Tokens {
    return tokenize(this.file.text, span, this.language.checks.lexicon);
  }

  /** Those that start in a span. */
  referencesWithin(span: Span): Reference[] {
    return this.references.filter(({ start }) => span.start <= start && start < span.end);
  }
}
