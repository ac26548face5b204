import type { AssertionKind, CheckSyntax } from '../../languages/checks/checkSyntax';
import { memoize, remember } from '../../memoize';
import type { SourceFile } from '../../text/sourceFile';
import type { Reference } from './references';
import type { Tokens } from './tokens';

/** A call of one of the test framework's own assertions. */
export interface Assertion extends Reference {
  readonly kind: AssertionKind;
  /** The values that it checks. */
  readonly operands: readonly Tokens[];
  /** The arguments that only explain a failure. */
  readonly messages: readonly Tokens[];
}

const OPERAND_COUNTS: Partial<Record<AssertionKind, number>> = {
  fail: 0,
  true: 1,
  exists: 1,
  unary: 1,
  equal: 2,
  binary: 2,
};

const kindsByPath = memoize<CheckSyntax, Map<string, AssertionKind | undefined>>(() => new Map());

export function asAssertion(reference: Reference, syntax: CheckSyntax): Assertion | undefined {
  const { path, calls } = reference;
  const kind = remember(
    kindsByPath(syntax),
    path,
    () => syntax.assertions.find(([pattern]) => pattern.test(path))?.[1],
  );
  if (!kind) return undefined;

  const [first = [], ...later] = calls;
  // In `expect(value, message).toBe(other)` each call has its own operands.
  const isFluent = kind !== 'opaque' && first.length > 0 && later.length > 0;
  const given = calls.flat().filter((argument) => !isHandle(argument, syntax));
  const messages = isFluent ? first.slice(1) : messagesAmong(given, kind, syntax);
  const operands = given.filter((argument) => !messages.includes(argument));
  // With two arguments it is another library's function, and needs no matcher.
  const isComplete = kind === 'unfinished' && first.length > 1;
  return { ...reference, kind: isComplete ? 'variadic' : kind, operands, messages };
}

function messagesAmong(given: Tokens[], kind: AssertionKind, syntax: CheckSyntax): Tokens[] {
  const operandCount = OPERAND_COUNTS[kind];
  if (operandCount === undefined)
    return given.filter(([name, sign]) => name?.text === 'msg' && sign?.text === '=');
  if (given.length <= operandCount) return [];
  const hasText = (argument: Tokens = []): boolean =>
    argument.some(({ kind }) => kind === 'string');
  if (syntax.mayPutMessageFirst && hasText(given[0]) && !hasText(given.at(-1)))
    return given.slice(0, 1);
  // A number after the operands is a tolerance.
  return given.slice(operandCount).filter(([token]) => token?.kind !== 'number');
}

/** A Rust macro that the same file defines, and that asserts. */
export function callsAssertingMacro({ path }: Reference, { text }: SourceFile): boolean {
  const name = /^(\w+)!/.exec(path)?.[1];
  if (name === undefined) return false;
  return new RegExp(
    String.raw`macro_rules! ?${name}\b(?:(?!#\[test)[^]){0,2000}?\b(?:assert|panic!)`,
  ).test(text);
}

export function isHandle(argument: Tokens, { handle }: CheckSyntax): boolean {
  return argument.length === 1 && argument[0]?.text === handle;
}
