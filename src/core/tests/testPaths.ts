import { languageOf } from '../languages';
import type { Paths } from '../project/config';
import { extensionOf, isWithin } from '../text/paths';

const TEST_SUPPORT =
  /(?:^|\/)(?:tests?|test-d|testdata|__tests__|__mocks__|e2e)\/|(?:^|\/)(?:test_[^/]*\.py|[^/]*_test\.py|conftest\.py|tests\.(?:py|rs))$/;

/** Whether a file's tags count: it is in a test folder, or its language names it as a test. */
export function isTestPath(path: string, { tests, features }: Paths): boolean {
  const isUnder = (folders: readonly string[]): boolean =>
    folders.some((folder) => isWithin(folder, path));
  if (extensionOf(path) === 'feature') return isUnder(features) || isUnder(tests);
  const language = languageOf(path);
  return language !== undefined && (isUnder(tests) || language.testPaths?.test(path) === true);
}

/** Those files, and the helpers, fixtures and behave steps that are no production code either. */
export function isTestCode(path: string, paths: Paths): boolean {
  const isSteps =
    path.endsWith('.py') &&
    paths.features.some(
      (folder) => isWithin(`${folder}/steps`, path) || path === `${folder}/environment.py`,
    );
  return isTestPath(path, paths) || isSteps || TEST_SUPPORT.test(path);
}
