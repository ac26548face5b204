/**
 * Which tests to run. The code graph is too exact for this: a call that it cannot resolve would
 * drop a test. Here a statement depends on every name that it mentions and its file can see.
 */

import { unique, uniqueBy } from '../../collections';
import { earlierPathOf, type ProjectChange } from '../../history/change';
import type { Project } from '../../project/project';
import { testFilesOf } from '../../tests/projectTags';
import { changedSymbols } from './changedSymbols';
import { indexCode, type CodeFile, type CodeIndex } from './codeIndex';
import { commandsFor } from './commands';
import { directTests } from './directTests';
import { editsBetween, editsWithin, wholeFileEdit, type Edit } from './edits';
import type { SelectionTarget, TestSelection } from './model';
import { editOfData, isSettings } from './otherFiles';
import { outlineOf } from './outline';
import { reasonFor } from './reasons';
import { setUpTrails } from './setUp';
import { fileTestedBy, Spread } from './spread';
import { runnableFiles } from './testFiles';

export { isCodePath } from './codeIndex';
export type * from './model';
export { isRunnerSettings } from './otherFiles';

const NOTHING = {
  direct: [],
  files: [],
  allBecause: undefined,
  commands: [],
  changed: [],
  unreached: [],
};

/** The tests that a change may affect. Edits to comments alone affect none. */
export async function selectTests(change: ProjectChange): Promise<TestSelection> {
  const { base, head, files } = change;
  if (files.length === 0) return { ...NOTHING, testFileCount: testFilesOf(head).length };
  const paths = unique(files.flatMap(({ path, oldPath }) => [path ?? [], oldPath ?? []].flat()));
  const deleted = paths.filter((path) => !files.some((file) => file.path === path));
  const index = await indexCode(head, deleted);
  const earlierText = new Map<string, string>();
  const edits = await Promise.all(
    paths.map(async (path) => {
      const file = index.file(path);
      if (!file) return [];
      if (!head.file(path)) return [wholeFileEdit(file)];
      const earlier = base.file(path);
      earlierText.set(path, base.file(earlierPathOf(change, path))?.text ?? '');
      return editsBetween(earlier ? await outlineOf(earlier, base.host) : [], file, index);
    }),
  );
  return select(head, index, { paths, codeEdits: edits.flat(), earlierText });
}

/** Starts to read the code. A failure is left for `selectTestsFor` to report. */
export function prepareSelection(project: Project): void {
  indexCode(project, []).catch(() => undefined);
}

/** The tests that a change to these symbols or files could affect. */
export async function selectTestsFor(
  project: Project,
  targets: readonly SelectionTarget[],
): Promise<TestSelection> {
  const index = await indexCode(project, []);
  const codeEdits = targets.flatMap(({ path, name }) => {
    const file = index.file(path);
    return file ? editsWithin(file, name) : [];
  });
  const paths = unique(targets.map(({ path }) => path));
  return select(project, index, { paths, codeEdits, earlierText: new Map() });
}

interface Changed {
  readonly paths: readonly string[];
  readonly codeEdits: readonly Edit[];
  readonly earlierText: ReadonlyMap<string, string>;
}

async function select(
  project: Project,
  index: CodeIndex,
  { paths, codeEdits, earlierText }: Changed,
): Promise<TestSelection> {
  const dataPaths = paths.filter((path) => !index.file(path) && !isSettings(path));
  const dataEdits = dataPaths.map((path) => editOfData(path, index));
  const edits = [...codeEdits, ...dataEdits.filter((edit) => edit !== undefined)];
  const spread = new Spread(edits, index);

  const testFiles = await runnableFiles(project, index);
  const isRunnable = new Set<CodeFile | undefined>(testFiles);
  const ends = spread.trails.filter(({ impact }) => isRunnable.has(fileTestedBy(impact)));
  const reasons = new Map<CodeFile, string>();
  for (const end of uniqueBy(ends, ({ impact }) => impact.file))
    if (end.impact.file) reasons.set(end.impact.file, reasonFor(end));
  const direct = await directTests(project, new Set(reasons.keys()), edits, spread, earlierText);

  const settings = paths.find(isSettings);
  const unread = dataPaths.find((_, at) => !dataEdits[at]);
  const setUps = setUpTrails(project, spread);
  const allBecause =
    (settings && `${settings} says how the code is built or tested.`) ??
    (setUps[0] &&
      `The runner's set-up in ${setUps[0].impact.file?.path} depends on ${setUps[0].edit.label}.`) ??
    (unread && `No code names ${unread}, so any test may depend on it.`);
  if (allBecause !== undefined)
    for (const file of testFiles) if (!reasons.has(file)) reasons.set(file, 'may be affected');

  const reached = productionReachedBy(edits, spread, index);
  const isReached = spread.leadingTo([...ends, ...setUps]);
  return {
    direct,
    files: [...reasons].map(([file, why]) => ({
      path: file.path,
      why,
      reaches: reached.get(file),
    })),
    allBecause,
    testFileCount: testFiles.length,
    commands: commandsFor(project, new Set(reasons.keys()), testFiles),
    ...changedSymbols(codeEdits, index, isReached),
  };
}

/** A spread keeps only the nearest edit for each place, and in an edited test that is its own. */
function productionReachedBy(
  edits: readonly Edit[],
  spread: Spread,
  index: CodeIndex,
): Map<CodeFile | undefined, string> {
  const ofProduction = edits.filter(({ path }) => index.file(path)?.isTestCode === false);
  const editsTests = edits.some(({ path }) => index.file(path)?.isTestCode);
  const { trails } = editsTests ? new Spread(ofProduction, index) : spread;
  const fromProduction = trails.filter(({ edit }) => index.file(edit.path));
  return new Map(
    fromProduction.toReversed().map(({ impact, edit }) => [fileTestedBy(impact), edit.label]),
  );
}
