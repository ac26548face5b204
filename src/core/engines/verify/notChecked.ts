/** What the verification of a change could not see. */

import { unique } from '../../collections';
import { isSourcePath } from '../../evidence/named/sourceCode';
import { isRunnerSettings } from '../../evidence/selection';
import type { NotChecked } from '../../findings/rule';
import { changedFilesOf, type ProjectChange } from '../../history/change';
import { languageOf, LANGUAGES } from '../../languages';
import { extensionOf, isWithin } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import type { ExaminedChange } from './examine';

const LEAVES_OUT = /ignore|exclude|deselect|norecursedirs|grep|\s-[km]\s/i;

export function notCheckedIn(examined: ExaminedChange): NotChecked[] {
  const { change } = examined;
  const paths = change.files.flatMap(({ path, oldPath }) => path ?? oldPath ?? []);
  const unparsed = paths.filter((path) => isSourcePath(path) && !languageOf(path));
  const nestedRoots = change.head
    .nestedRoots()
    .filter((root) => paths.some((path) => isWithin(root, path)));
  return [
    ...unknownResults(examined),
    ...changedFilesOf(change)
      .filter((file) => mayLeaveTestsOut(file, change))
      .map(({ path }) => ({
        check: `Whether the new settings in ${path} leave tests out`,
        needs: 'a look at that file',
      })),
    ...unique(unparsed.map(extensionOf)).map((extension) => ({
      check: `The code and tests in .${extension} files`,
      needs: `a language that is parsed: ${LANGUAGES.map(({ name }) => name).join(', ')}`,
    })),
    ...nestedRoots.map((root) => ({
      check: `The project in ${root}`,
      needs: 'a run of verify in that folder',
    })),
  ];
}

function unknownResults({ selection, results, reportedTests }: ExaminedChange): NotChecked[] {
  if (selection.files.length === 0) return [];
  if (results.reports.length === 0)
    return [{ check: 'Whether the tests pass', needs: 'a run of them, as verify runs nothing' }];
  const unknown = reportedTests.filter((test) =>
    ['absent', 'outdated'].includes(results.resultOf(test)?.state ?? 'absent'),
  );
  const check = `Whether ${unknown.length} of the ${reportedTests.length} selected tests pass`;
  return unknown.length > 0
    ? [{ check, needs: 'a test report that is newer than the change' }]
    : [];
}

function mayLeaveTestsOut(file: SourceFile, { base }: ProjectChange): boolean {
  if (!isRunnerSettings(file.path) && !file.path.endsWith('conftest.py')) return false;
  const earlier = new Set(base.file(file.path)?.text.split('\n'));
  return file.lines().some(({ text }) => !earlier.has(text) && LEAVES_OUT.test(text));
}
