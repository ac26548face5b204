import { encloses, type Span } from '../../text/position';
import type { Assertion } from '../code/assertions';
import type { Reference } from '../code/references';
import { checkOf, isNeverTrue } from './assertionChecks';
import type { FunctionCode } from './functionCode';
import { originsIn } from './names';
import type { Flaw } from './verdict';

/** Returns a function that says why a failure at some place cannot fail the test, if it cannot. */
export function deadCodeIn(code: FunctionCode): (reference: Reference) => Flaw | undefined {
  const { flow, language } = code;
  const innerFunctions = flow.having('inner', 'bind');
  const hoisted = flow
    .spans('inner')
    .filter((inner) => /^(?:async )?function\b/.test(code.file.slice(inner)));
  const unreachable = [
    ...flow.spans('dead'),
    ...flow
      .having('condition', 'then')
      .flatMap(({ condition, then }) => (isNeverTrue(code.tokensIn(condition)) ? then : [])),
    ...innerFunctions.flatMap(({ inner, bind }) => (isMentioned(bind, code) ? [] : inner)),
  ];
  const afterReturns = flow
    .having('exit', 'block')
    .map(({ exit, block }) => ({ start: exit.end, end: block.end }));
  const swallowed = flow
    .having('try')
    .flatMap((match) => (match.handler && reportsFailure(match.handler, code) ? [] : match.try));

  return (reference) => {
    const isIn = (span: Span): boolean => encloses(span, reference);
    // A function that is declared after a return can still be called before it.
    const isHoistedFrom = (span: Span): boolean =>
      hoisted.some((inner) => isIn(inner) && encloses(span, inner));
    if (afterReturns.some((span) => isIn(span) && !isHoistedFrom(span))) return 'early-return';
    if (unreachable.some(isIn)) return 'unreachable';
    const isCaught = swallowed.some(isIn) && !language.checks.uncatchable?.test(reference.path);
    return isCaught ? 'swallowed' : undefined;
  };
}

function isMentioned(name: Span, { file, references }: FunctionCode): boolean {
  return references.some(({ root, start }) => root === file.slice(name) && start !== name.start);
}

/** A handler that asserts, throws or calls other code may still fail the test. */
function reportsFailure(handler: Span, code: FunctionCode): boolean {
  const originOf = originsIn(code);
  const asserts = (assertion: Assertion): boolean =>
    encloses(handler, assertion) && checkOf(assertion, code) !== 'always-true';
  const callsCode = (reference: Reference): boolean =>
    reference.calls.length > 0 &&
    originOf(reference) !== 'builtin' &&
    !code.language.checks.prints.test(reference.path);
  return code.assertions.some(asserts) || code.referencesWithin(handler).some(callsCode);
}
