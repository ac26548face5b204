/** What one assertion is worth, given that it runs. */

import { encloses, type Span } from '../../text/position';
import type { Assertion } from '../code/assertions';
import { compact, spanOf, splitAt, unwrap, type Tokens } from '../code/tokens';
import type { FunctionCode } from './functionCode';
import { originsIn, variablesFromOutside } from './names';
import type { Check } from './verdict';

/** These patterns are tested on an expression, as `compact` gives it. */
const FALSE = /^(?:[fF]alse|0|None|null)$/;
const TRUE = /^[tT]rue$/;
const ALWAYS_TRUE = /^(?:True or |true\|\|)|(?: or (?:True|1)|\|\|(?:true|1))$/;
/** No length is negative, so this fails only if the value is missing. */
const HAS_LENGTH = /^(?:len\([\w.]+\)|[\w.]+\.len(?:gth|\(\)))>=0$/;
const EXISTS =
  /^[\w.]+(?:\([^()]*\))?(?: is not None|!==?(?:null|undefined|nil)|\.is_some\(\))$|^(?:hasattr|callable)\([\w.]+(?:,["']\w+["'])?\)$/;
const MISSING = /^[\w.]+(?: is None|===?(?:null|undefined|nil))$/;
/** That a search found something, or that an error came, is a result. */
const TELLING = /find|search|match|query|lookup|next\(|err|exc|caught/i;

export function checkOf(assertion: Assertion, code: FunctionCode): Check {
  const { kind, operands } = assertion;
  if (kind === 'unfinished') return isDiscarded(assertion, code) ? 'no-matcher' : 'sound';
  if (kind === 'opaque' || (kind !== 'fail' && assertion.calls.length === 0)) return 'sound';
  if (kind === 'fail') return failsOnlyIfMissing(assertion, code) ? 'only-exists' : 'sound';
  if (kind === 'no-throw') return 'no-throw';
  if (operands.every((operand) => isConstant(operand, code)))
    return alwaysFails(assertion) ? 'sound' : 'always-true';

  const [first = [], second = []] = operands;
  if (kind === 'exists') return existence(first, code);
  if (kind === 'true') return checkOfCondition(first, code);
  if (kind !== 'equal') return HAS_LENGTH.test(asLowerBound(assertion)) ? 'only-exists' : 'sound';
  return TRUE.test(compact(second))
    ? checkOfCondition(first, code)
    : comparison(first, second, code);
}

/** A way to say "this line must not be reached": `fail()`, `assert False` or `expect(1).toBe(2)`. */
export function alwaysFails({ kind, operands }: Assertion): boolean {
  const [first = '', second = ''] = operands.map((operand) => compact(unwrap(operand)));
  const areLiterals = operands.every(
    ([token, ...more]) =>
      more.length === 0 &&
      (token?.kind !== 'word' || TRUE.test(token.text) || FALSE.test(token.text)),
  );
  if (kind === 'true') return FALSE.test(first);
  if (kind === 'unary') return TRUE.test(first) || /^["'`]../.test(first);
  return kind === 'fail' || (kind === 'equal' && areLiterals && first !== second);
}

/** Whether the code that a condition guards never runs: `false`, or `a != a`. */
export function isNeverTrue(condition: Tokens): boolean {
  const tokens = unwrap(condition);
  const [left = [], right = []] = sidesOf(tokens, ['!=', '!==']);
  const isSame = left.length === 1 && compact(left) === compact(right);
  return isSame || FALSE.test(compact(tokens));
}

function checkOfCondition(operand: Tokens, code: FunctionCode): Check {
  const condition = unwrap(operand);
  const text = compact(condition);
  // `assert (value, "message")` asserts a tuple.
  const isTuple =
    condition !== operand && splitAt(condition, ',').length > 1 && !/\b(?:for|lambda) /.test(text);
  if (isTuple || ALWAYS_TRUE.test(text)) return 'always-true';
  if (HAS_LENGTH.test(text)) return 'only-exists';
  if (EXISTS.test(text)) return existence(condition, code);
  const [left, right] = sidesOf(condition, ['==', '===', 'is']);
  return left && right ? comparison(left, right, code) : 'sound';
}

function comparison(left: Tokens, right: Tokens, code: FunctionCode): Check {
  const [a, b] = [compact(unwrap(left)), compact(unwrap(right))];
  if (a.startsWith('typeof ') && /^.function.$/.test(b)) return 'only-exists';
  if (a === b) return a.includes('(') ? 'same-call' : 'self-comparison';
  return isFreshCopy([a, b], spanOf(left), code) ? 'self-comparison' : 'sound';
}

/** Whether the statement just before a place sets one of two names to the other. */
function isFreshCopy(names: string[], place: Span, code: FunctionCode): boolean {
  const statements = code.statements();
  const index = statements.findIndex((statement) => encloses(statement, place));
  const [previous, own] = [statements[index - 1], statements[index]];
  if (!previous || !code.assertions.some(({ start }) => start === own?.start)) return false;
  const copy = /^(?:const |let |var )?(\w+) ?:?= ?(\w+);?$/.exec(code.file.slice(previous));
  return names.every((name) => copy?.includes(name));
}

/** An assertion that is kept in a variable may get its matcher later. */
function isDiscarded({ end }: Assertion, { flow, body }: FunctionCode): boolean {
  return end === body.end || flow.spans('effect').some((effect) => effect.end === end);
}

function existence(operand: Tokens, { file, flow }: FunctionCode): Check {
  const values = flow
    .having('bind', 'value')
    .filter(({ bind }) => file.slice(bind) === operand[0]?.text)
    .map(({ value }) => file.slice(value));
  return [compact(operand), ...values].some((text) => TELLING.test(text)) ? 'sound' : 'only-exists';
}

function failsOnlyIfMissing(assertion: Assertion, code: FunctionCode): boolean {
  const guard = code.flow
    .having('condition', 'then')
    .findLast(({ then }) => encloses(then, assertion));
  const condition = guard ? compact(unwrap(code.tokensIn(guard.condition))) : '';
  return MISSING.test(condition) && !TELLING.test(condition);
}

/** `a>=b`, if that is what a matcher asserts. */
function asLowerBound({ path, operands }: Assertion): string {
  const isLowerBound = /^(?:self\.assertGreaterEqual|expect\(\)\.toBeGreaterThanOrEqual)\(/.test(
    path,
  );
  return isLowerBound ? operands.map((operand) => compact(operand)).join('>=') : '';
}

function sidesOf(tokens: Tokens, operators: readonly string[]): Tokens[] {
  const at = tokens.findIndex(({ text }) => operators.includes(text));
  return at < 0 ? [] : [tokens.slice(0, at), tokens.slice(at + 1)];
}

function isConstant(operand: Tokens, code: FunctionCode): boolean {
  const originOf = originsIn(code);
  return code.referencesWithin(spanOf(operand)).every((reference) => {
    const origin = originOf(reference);
    return (
      origin === 'builtin' ||
      (origin === 'local' && !variablesFromOutside(code).has(reference.root))
    );
  });
}
