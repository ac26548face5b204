/**
 * - `sound`: it can fail on a wrong result;
 * - `weak`: it can fail, but checks little. It still covers;
 * - `cannot-fail`: no wrong result makes it fail;
 * - `skipped`: it does not run.
 */
export const STRENGTHS = ['sound', 'weak', 'cannot-fail', 'skipped'] as const;
export type Strength = (typeof STRENGTHS)[number];

export interface TestVerdict {
  readonly strength: Strength;
  /** A clause that starts with "it" or "its". A sound test needs none. */
  readonly why?: string;
}

export const SOUND: TestVerdict = { strength: 'sound' };

/** What can be wrong with a test's checks. A test that has several is known by the first. */
const FLAWS = {
  'only-mock': ['weak', 'it checks only its own mocks'],
  'only-exists': ['weak', 'it checks only that a value exists'],
  'same-call': ['weak', 'it only compares a call with the same call'],
  'no-throw': ['weak', 'it checks only that nothing throws'],
  'always-fails': ['weak', 'it fails whatever the code does'],
  swallowed: ['cannot-fail', 'it catches its own failure and ignores it'],
  'early-return': ['cannot-fail', 'it returns before its assertions'],
  unreachable: ['cannot-fail', 'its assertions are never reached'],
  'no-matcher': ['cannot-fail', 'its assertion has no matcher'],
  'self-comparison': ['cannot-fail', 'it compares a value with itself'],
  'always-true': ['cannot-fail', 'its assertion is true whatever the code does'],
  'own-values': ['cannot-fail', 'it checks only values that it makes itself, and calls no code'],
  'nothing-runs': ['cannot-fail', 'it asserts nothing, and no error can escape from it'],
  'no-assertion': ['cannot-fail', 'it asserts nothing and calls no code'],
  empty: ['cannot-fail', 'its body is empty'],
} as const satisfies Record<string, readonly [Strength, why: string]>;

export type Flaw = keyof typeof FLAWS;

/** What one assertion, or one function, is worth. */
export type Check = Flaw | 'sound';

/** A test is as strong as its best check. */
export function verdictOn(checks: readonly Check[]): TestVerdict {
  if (checks.includes('sound')) return SOUND;
  const flaw = (Object.keys(FLAWS) as Flaw[]).find((each) => checks.includes(each));
  const [strength, why] = FLAWS[flaw ?? 'no-assertion'];
  return { strength, why };
}

export const MARKED_AS_SKIPPED = 'it is marked as skipped or as to do';

export function skipped(why: string): TestVerdict {
  return { strength: 'skipped', why };
}

/** Whether a test runs and can fail, and so can cover a requirement. */
export function canFail({ strength }: TestVerdict): boolean {
  return strength === 'sound' || strength === 'weak';
}
