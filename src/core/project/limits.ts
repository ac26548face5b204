/** Limits far above real use. A file past one is refused, and all other files are still checked. */

import { deepestNesting } from '../markdown/blocks';
import { extensionOf } from '../text/paths';
import { SourceFile } from '../text/sourceFile';
import { isMarkdown } from './documents';

const MB = 1_000_000;
export const LONGEST_LEDGER_ROW = MB;
export const DEEPEST_LEDGER_ROW = 1000;
const LARGEST_TEST_REPORT = 50 * MB;
const DEEPEST_NESTING = 40;

/** Throws, with the cause, for a text that is past a limit. */
export function fileWithinLimits(path: string, text: string): SourceFile {
  limitSize(path, text.length);
  const file = new SourceFile(path, text);
  limitNesting(file);
  return file;
}

/** Throws, with the cause. Ledgers, baselines and lists of issues grow with a project, so data may be larger. */
export function limitSize(path: string, size: number): void {
  const extension = extensionOf(path);
  const isTestReport = extension === 'xml';
  const limit = isTestReport ? LARGEST_TEST_REPORT : (extension.startsWith('json') ? 100 : 10) * MB;
  const remedy = isTestReport
    ? 'Have the runner leave out what tests print, or write several reports'
    : 'Split it, or name it under "exclude" in specwarden.json';
  if (size > limit) throw new Error(`it is larger than the limit of ${limit / MB} MB. ${remedy}`);
}

/** A line that is nested nearly to the limit. Searching for one is far quicker than parsing. */
const DEEP_LINE = /^(?:[ \t>]|[*+-] |\d{1,9}[.)] ){19,400}?(?:>|[*+-] |\d{1,9}[.)] )/m;

/** The parser would silently drop what lies too deep, and all that follows it in the same list. */
function limitNesting(file: SourceFile): void {
  if (!isMarkdown(file.path) || !DEEP_LINE.test(file.text)) return;
  const { depth, line } = deepestNesting(file);
  if (depth > DEEPEST_NESTING)
    throw new Error(
      `on line ${line + 1} its lists and quotes nest deeper than the limit of ${DEEPEST_NESTING}`,
    );
}
