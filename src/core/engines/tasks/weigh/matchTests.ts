/** Which tests a task means, by the names that it gives and the words that it shares with them. */

import { concat } from '../../../collections';
import { codeOf } from '../../../evidence/named/sourceCode';
import { memoize } from '../../../memoize';
import type { Host } from '../../../project/ports';
import type { TestCase } from '../../../tests/model';
import type { FoundTest } from '../../../tests/projectTests';
import { readTestFile } from '../../../tests/testFile';
import { stemOf } from '../../../text/paths';
import type { SourceFile } from '../../../text/sourceFile';
import type { NamedSymbol } from '../claims/names';
import { keyWordsOf, keyWordsOfTask } from './keyWords';
import type { Subject } from './subject';

/** The share of a task's words that a test's names must have, in a named file and in any other. */
const MIN_SHARE = { named: 0.5, unnamed: 0.7 };
/** Tests that score this close to the best are meant too. */
const NEAR_BEST = 0.75;

export const END_TO_END = /e2e|end[-_ ]?to[-_ ]?end|playwright|cypress|\.cy\./i;

export function isTestName({ name }: NamedSymbol): boolean {
  return /^(?:test_|Test[A-Z]|test[A-Z])/.test(name);
}

export async function testsIn(files: readonly SourceFile[], host: Host): Promise<FoundTest[]> {
  return concat(await Promise.all(files.map(testsInFile(host))));
}

/** A file that cannot be parsed has none. */
const testsInFile = memoize((host: Host) =>
  memoize(async (file: SourceFile): Promise<FoundTest[]> => {
    try {
      const { tests } = await readTestFile(file, host);
      return tests.filter(({ kind }) => kind === 'test').map((test) => ({ file, test }));
    } catch {
      return [];
    }
  }),
);

export function testsMeant(
  subject: Subject,
  tests: readonly FoundTest[],
  isFileNamed: boolean,
): FoundTest[] {
  const { symbols } = subject.claim;
  const testNames = symbols.filter(isTestName).map(({ name }) => name);
  const byName = tests.filter(({ test }) => test.names.some((name) => testNames.includes(name)));
  if (byName.length > 0) return byName;

  const words = keyWordsOfTask(subject);
  const [main] = symbols.filter(
    (symbol) => symbol.isInTitle && symbol.isCode && !isTestName(symbol),
  );
  if (isFileNamed && words.length === 0) return [...tests];

  const scored = tests.flatMap((found) => {
    const own = wordsOfTest(found.file)(found.test);
    const shared = words.filter((word) => own.has(word)).length;
    const share = shared / words.length;
    const isEnough = isFileNamed
      ? share >= MIN_SHARE.named || (main !== undefined && shared > 1)
      : share >= MIN_SHARE.unnamed && shared > (isFileAbout(found.file, words) ? 1 : 2);
    return isEnough && (!main || mentions(found, main.name)) ? { found, shared } : [];
  });
  const best = scored.reduce((most, { shared }) => Math.max(most, shared), 0);
  return scored.filter(({ shared }) => shared >= best * NEAR_BEST).map(({ found }) => found);
}

/** Whether any test's names have a fair part of the task's words. */
export function isAnyTestLike(subject: Subject, tests: readonly FoundTest[]): boolean {
  const words = keyWordsOfTask(subject);
  return tests.some(({ file, test }) => {
    const shared = words.filter((word) => wordsOfTest(file)(test).has(word));
    return shared.length >= Math.min(2, words.length);
  });
}

export function saysEndToEnd({ test }: FoundTest): boolean {
  return test.names.some((name) => END_TO_END.test(name));
}

function isFileAbout({ path }: SourceFile, words: readonly string[]): boolean {
  return keyWordsOf(stemOf(path)).some((word) => words.includes(word));
}

/** In its code, or in its names, where `_` and case do not count. */
function mentions({ file, test }: FoundTest, name: string): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/[_ ]/g, '');
  return (
    codeOf(file).slice(test.span.start, test.span.end).includes(name) ||
    test.names.some((each) => bare(each).includes(bare(name)))
  );
}

const wordsOfTest = memoize((file: SourceFile) =>
  memoize((test: TestCase) => new Set(keyWordsOf([stemOf(file.path), ...test.names].join(' ')))),
);
