import { languageOf } from '../languages';
import type { Paths } from '../project/config';
import { extensionOf, isWithin } from '../text/paths';

/** Folders that hold test code in any language. */
const TEST_FOLDER = /(?:^|\/)(?:tests?|test-d|testdata|__tests__|__mocks__|e2e)\//;

/** Whether a file's tags count: it is in a test folder, or is named like a test in its language. */
export function isTestPath(path: string, { tests, features }: Paths): boolean {
  const isUnder = (folders: readonly string[]): boolean =>
    folders.some((folder) => isWithin(folder, path));
  if (extensionOf(path) === 'feature') return isUnder(features) || isUnder(tests);
  const language = languageOf(path);
  return language !== undefined && (isUnder(tests) || language.tests.paths.test(path));
}

/** Whether a file is a test, or a helper, fixture or behave step: anything but production code. */
export function isTestCode(path: string, paths: Paths): boolean {
  const isSteps =
    path.endsWith('.py') &&
    paths.features.some(
      (folder) => isWithin(`${folder}/steps`, path) || path === `${folder}/environment.py`,
    );
  const isSupport = languageOf(path)?.tests.supportPaths?.test(path) ?? false;
  return isTestPath(path, paths) || isSteps || isSupport || TEST_FOLDER.test(path);
}

/** Whether a file may hold tests, going by convention alone. For paths that are long gone, too. */
export function looksLikeTestCode(path: string): boolean {
  const { paths, supportPaths, inlineMarker } = languageOf(path)?.tests ?? {};
  return (
    inlineMarker !== undefined ||
    [TEST_FOLDER, paths, supportPaths].some((each) => each?.test(path))
  );
}
