/** How a finding names a test, and where it points. */

import { uniqueBy } from '../../../collections';
import type { FoundTest } from '../../../tests/projectTests';
import type { Location, Span } from '../../../text/position';
import type { EditedTest } from '../tests/editedTest';

/** A sub-test's checks are also those of the test around it, which alone is reported. */
export function onceEach(
  tests: readonly EditedTest[],
  checksOf: (test: EditedTest) => readonly Span[],
): EditedTest[] {
  const outermostFirst = tests.toSorted(
    (a, b) => a.before.test.span.start - b.before.test.span.start,
  );
  return uniqueBy(outermostFirst, (test) =>
    [test.before.file.path, ...checksOf(test).map(({ start }) => start)].join(),
  );
}

export function subjectOf(first: FoundTest, others: number): string {
  return `The test ${nameOf(first)} ${others > 0 ? `and ${others} more in its file were` : 'was'}`;
}

export function nameOf({ test }: FoundTest): string {
  return `"${test.names.at(-1)}"`;
}

export function locate({ file, test }: FoundTest): Location {
  return file.locate(test.nameSpan);
}
