/** The things that a test checks, in a form in which two versions of it can be compared. */

import { languageOf } from '../../../languages';
import type { AssertionKind, CheckSyntax } from '../../../languages/checks/checkSyntax';
import { asAssertion, callsAssertingMacro, type Assertion } from '../../../tests/code/assertions';
import { normalize } from '../../../tests/code/normalize';
import { referencesIn, type Reference } from '../../../tests/code/references';
import { compact, tokenize, type Token, type Tokens } from '../../../tests/code/tokens';
import type { FoundTest } from '../../../tests/projectTests';
import type { Span } from '../../../text/position';
import { rowsInAnnotation, rowsInLoops } from './tables';

export interface Check extends Span {
  /**
   * - `assertion`: one of the framework's;
   * - `helper`: a call of a function that asserts;
   * - `case`: a row of a parametrised test;
   * - `row`: a row of a table that is looped over to make a check;
   * - `expected`: the value of a variable that is named for what is expected.
   */
  readonly kind: 'assertion' | 'helper' | 'case' | 'row' | 'expected';
  /** Without its message, and whatever a formatter changes. */
  readonly code: string;
  /** The same without its literals. */
  readonly shape: string;
  /** Set for an assertion that a value is exactly something, or is merely true or within a bound. */
  readonly pins?: { readonly value: string; readonly isExact: boolean } | undefined;
}

/** These pass on nearly any result, so losing one loses little, and gaining one makes up for nothing. */
const SLIGHT: readonly AssertionKind[] = ['exists', 'no-throw', 'unfinished'];
/** Calls such as `unwrap` and `getByRole` can fail too, but are there to get a value. */
const SAYS_IT_ASSERTS =
  /assert|^expect|raises|warns|throw|should|snapshot|verify|_err\(|\.to[A-Z]/i;
/** In a test this is mostly a fake that is made to fail. */
const THROWS = /^(?:raise|throw)\b/;
const ONLY_EXISTS = /^assert [^=<>]* (?:is not None|is_(?:ok|some) \()$/;
const HELPER_NAME = /(?:^|\.)_?(?:assert|expect|check|verify)\w+\(\)$/;
const EXPECTED_NAME = /^(?:expect|want)/i;
const COMPARISON = /^(?:[=!]==?|[<>]=?)$/;
const BOUND = /Greater|Less|NotEqual|assert_ne|\.not\.to(?:Be|Equal)\(/;
const LITERAL = /"[^"]*"|(?<![\w$])(?:\d[\w.]*|[tT]rue|[fF]alse|null|None|nil|undefined)\b/g;

/** `helpers` are the names of the project's own functions that assert. */
export function checksOf({ file, test }: FoundTest, helpers: ReadonlySet<string>): Check[] {
  const syntax = languageOf(file.path)?.checks;
  if (!syntax) return [];
  const read = (span: Span): Tokens => tokenize(file.text, span, syntax.lexicon);
  const checkAt = (kind: Check['kind'], { start, end }: Span): Check => {
    const code = normalize(read({ start, end }), [], syntax);
    return { kind, start, end, code, shape: code.replace(LITERAL, '_').replaceAll('- _', '_') };
  };

  const checks = test.cases
    .flatMap((span) => rowsInAnnotation(read(span)))
    .map((row) => checkAt('case', row));
  for (const reference of referencesIn(read(test.body), syntax.lexicon)) {
    if (reference.start < (checks.at(-1)?.end ?? 0)) continue;
    const kind = callsAssertingMacro(reference, file)
      ? 'helper'
      : kindOf(reference, syntax, helpers);
    const end = kind === 'expected' ? endOfValue(read({ ...test.body, start: reference.end })) : 0;
    if (!kind) continue;
    const check = checkAt(kind, { ...reference, end: Math.max(end, reference.end) });
    checks.push({ ...check, pins: pinsOf(asAssertion(reference, syntax)) });
  }
  const rows = rowsInLoops(file, checks).map((row) => checkAt('row', row));
  // An assertion on literals alone normalises to nothing.
  return [...rows, ...checks].filter(({ code }) => code !== '' && !ONLY_EXISTS.test(code));
}

function kindOf(
  reference: Reference,
  syntax: CheckSyntax,
  helpers: ReadonlySet<string>,
): Check['kind'] | undefined {
  const { path, role } = reference;
  const assertion = asAssertion(reference, syntax);
  if (assertion) {
    const isInPassing =
      assertion.kind === 'opaque' ? !SAYS_IT_ASSERTS.test(path) : THROWS.test(path);
    return isInPassing || SLIGHT.includes(assertion.kind) ? undefined : 'assertion';
  }
  if (role === 'target') return EXPECTED_NAME.test(path) ? 'expected' : undefined;
  const callee = path.endsWith('()') ? path.slice(path.lastIndexOf('.') + 1, -2) : '';
  return HELPER_NAME.test(path) || helpers.has(callee) ? 'helper' : undefined;
}

function pinsOf(assertion: Assertion | undefined): Check['pins'] {
  const { kind, path = '', operands: [first = [], second = []] = [] } = assertion ?? {};
  const sign = kind === 'true' ? first.findIndex(({ text }) => COMPARISON.test(text)) : -1;
  const value = compact(sign < 0 ? first : first.slice(0, sign));
  if (kind === 'equal' || first[sign]?.text.startsWith('=')) {
    const expected = compact(sign < 0 ? second : first.slice(sign + 1));
    return /^true$/i.test(expected) ? undefined : { value, isExact: true };
  }
  return kind === 'true' || BOUND.test(path) ? { value, isExact: false } : undefined;
}

/** The tokens begin with the sign of an assignment. */
function endOfValue([sign, ...rest]: Tokens): number {
  const next = rest.findIndex(
    (token, index) => token.text === ';' || (token.kind === 'word' && isValue(rest[index - 1])),
  );
  return (next < 0 ? rest.at(-1) : rest[next - 1])?.end ?? sign?.end ?? 0;
}

function isValue(token: Token | undefined): boolean {
  return token !== undefined && token.kind !== 'symbol';
}
