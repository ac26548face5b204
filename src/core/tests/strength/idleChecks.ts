/** A test is as strong as its best check. This finds the ones in it that count for nothing. */

import { languageOf } from '../../languages';
import { codeFacts } from '../../project/facts';
import type { CodeReader } from '../../project/ports';
import { testFileReader } from '../testFile';
import { checkOf } from './assertionChecks';
import { deadCodeIn } from './deadCode';
import { Flow } from './flow';
import { FunctionCode } from './functionCode';
import { canFail, verdictOn, type Check } from './verdict';

/** An assertion, or a call that may assert, which no wrong result makes fail. Plain data. */
export interface IdleCheck {
  readonly start: number;
  /** As in a `TestVerdict`. */
  readonly why: string | undefined;
}

/** By the id of the test or helper. */
export const idleChecksReader: CodeReader<Record<string, readonly IdleCheck[]>> = {
  kind: 'idle checks',
  async read(file, syntax) {
    const language = languageOf(file.path);
    if (!language) return {};
    const [{ tests }, matches] = await Promise.all([
      testFileReader.read(file, syntax),
      syntax.match(language.grammar, language.checks.query, file.text),
    ]);
    const flow = Flow.of(matches);
    return Object.fromEntries(
      tests
        .filter(({ kind }) => kind === 'test' || kind === 'helper')
        .map(({ id, body }) => [id, idleChecksIn(new FunctionCode(file, language, body, flow))]),
    );
  },
};

export const idleChecksOf = codeFacts(idleChecksReader);

function idleChecksIn(code: FunctionCode): IdleCheck[] {
  const flawAt = deadCodeIn(code);
  const assertions = new Map(code.assertions.map((each) => [each.start, each]));
  return code.references.flatMap((reference) => {
    const assertion = assertions.get(reference.start);
    const check = flawAt(reference) ?? (assertion && checkOf(assertion, code));
    return check && isIdle(check) ? { start: reference.start, why: verdictOn([check]).why } : [];
  });
}

/** A call that is compared with itself can fail, but not because its result is wrong. */
function isIdle(check: Check): boolean {
  return check === 'same-call' || !canFail(verdictOn([check]));
}
