import { unique, uniqueBy } from '../../collections';
import { encloses } from '../../text/position';
import { callsAssertingMacro, isHandle } from '../code/assertions';
import type { Reference } from '../code/references';
import { alwaysFails, checkOf } from './assertionChecks';
import { deadCodeIn } from './deadCode';
import type { FunctionCode } from './functionCode';
import { originsIn } from './names';
import { canFail, verdictOn, type Check } from './verdict';

/** What one function does by itself, before its helpers are followed. Plain data. */
export interface Summary {
  readonly checks: readonly Check[];
  /** Empty once a check is sound, since no helper can add to that. */
  readonly uses: readonly Use[];
}

/** A name from outside the function: a helper, or else the code under test. */
export interface Use {
  readonly path: string;
  /** Its name or its arguments suggest that it asserts. That decides, if it cannot be followed. */
  readonly mayAssert?: boolean;
  /** It is the function's last call and its result is not used, so the test means to see that it does not throw. */
  readonly isForEffect?: boolean;
}

export const SOUND_SUMMARY: Summary = { checks: ['sound'], uses: [] };

const ASSERTING_NAME =
  /(?:^|[._])(?:assert|[aA]ssert(?=[A-Z])|expect|should|must)(?![a-z])|^Expect\(/;

export function summarize(code: FunctionCode): Summary {
  const originOf = originsIn(code);
  const flawAt = deadCodeIn(code);
  const live = code.references.filter((reference) => !flawAt(reference));
  // Code whose errors are caught still runs, and an assertion elsewhere may see what it did.
  const hasLiveAssertion = code.assertions.some((assertion) => !flawAt(assertion));
  const caught = code.references.filter((each) => hasLiveAssertion && flawAt(each) === 'swallowed');
  const reachesCode = [...live, ...caught].some((reference) => originOf(reference) === 'outside');
  const checks: Check[] = [];
  for (const assertion of code.assertions) {
    const check = flawAt(assertion) ?? checkOf(assertion, code);
    if (check === 'sound' && reachesCode) return SOUND_SUMMARY;
    checks.push(check);
  }
  for (const reference of code.references) {
    const flaw = mayAssert(reference, code) ? flawAt(reference) : undefined;
    if (flaw) checks.push(flaw);
  }
  return reachesCode
    ? { checks: unique(checks), uses: usesAmong(live, code) }
    : { checks: checksWithoutCode(unique(checks), live, code), uses: [] };
}

/** A function that reaches no code cannot learn anything about it, whatever it asserts. */
function checksWithoutCode(checks: Check[], live: Reference[], code: FunctionCode): Check[] {
  const originOf = originsIn(code);
  const isReal = (check: Check): boolean => canFail(verdictOn([check]));
  const isUnknownAssertion = (reference: Reference): boolean =>
    originOf(reference) !== 'builtin' && mayAssert(reference, code);
  if (code.references.every(({ path }) => path === 'pass' || path === 'return')) return ['empty'];
  if (live.some((reference) => originOf(reference) === 'mock')) {
    if (checks.some(isReal) || live.some(isUnknownAssertion)) return ['only-mock'];
  }
  const isUnconditional = code.flow.spans('then').length === 0;
  if (checks.includes('sound') && isUnconditional && code.assertions.every(alwaysFails))
    return ['always-fails'];
  const hasVariables = live.some((reference) => originOf(reference) === 'local');
  const onConstants = hasVariables ? 'own-values' : 'always-true';
  if (checks.length > 0)
    return checks.map((check) => (isReal(check) || check === 'always-true' ? onConstants : check));
  return [
    code.references.some((each) => originOf(each) === 'outside') ? 'nothing-runs' : 'no-assertion',
  ];
}

function usesAmong(references: readonly Reference[], code: FunctionCode): Use[] {
  const originOf = originsIn(code);
  const lastUse = references.findLast((reference) => originOf(reference) === 'outside');
  const lastEffect = code.flow.spans('effect').find((each) => lastUse && encloses(each, lastUse));
  // A method of a variable may be a helper too.
  const isUse = (reference: Reference): boolean =>
    originOf(reference) === 'outside' ||
    (originOf(reference) !== 'builtin' && reference.calls.length > 0);
  const uses = references.filter(isUse).map((reference) => ({
    path: reference.path,
    mayAssert: mayAssert(reference, code),
    isForEffect: reference.end === lastEffect?.end && originOf(reference) !== 'mock',
  }));
  return uniqueBy(uses, (use) => JSON.stringify(use));
}

function mayAssert(reference: Reference, { file, language: { checks } }: FunctionCode): boolean {
  const { path, calls } = reference;
  if (callsAssertingMacro(reference, file)) return true;
  if (calls.length === 0 || checks.framework.test(path)) return false;
  return ASSERTING_NAME.test(path) || calls.flat().some((argument) => isHandle(argument, checks));
}

/** Whether a function skips its test, whatever the platform, before it has checked anything. */
export function skipsAlways(code: FunctionCode): boolean {
  const { skipCall } = code.language.checks;
  const firstAssertion = code.assertions[0]?.start ?? Infinity;
  const firstReturn = code.references.find(({ root }) => root === 'return')?.start ?? Infinity;
  const opening = code
    .statements()
    .filter(({ start }) => start <= Math.min(firstAssertion, firstReturn));
  return opening.some((statement) => skipCall?.test(code.file.slice(statement)));
}
