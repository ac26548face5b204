/** Whether a test file has been edited since a report was written. No report names a commit. */

import { fileAt } from '../../history/change';
import { historyOf } from '../../history/history';
import { memoize } from '../../memoize';
import type { Commit } from '../../project/ports';
import type { Project } from '../../project/project';
import { extensionOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';

/** `unknown` is for a committed file whose last change lies beyond a shallow clone. */
export type Freshness = 'current' | 'edited' | 'unknown';

export async function freshnessOf(
  project: Project,
  test: SourceFile,
  report: SourceFile,
): Promise<Freshness> {
  const { files } = project.host;
  const [testTime = Infinity, reportTime = 0] = [test, report].map(({ path }) =>
    files.changedAt(path),
  );
  // A checkout gives every file the time of the checkout, so there only the commits can tell.
  const isReportCommitted = await isCommitted(project)(report);
  if (!isReportCommitted && testTime <= reportTime) return 'current';
  if (!isReportCommitted && oldestFileTime(project) <= reportTime) return 'edited';
  if (!(await isCommitted(project)(test))) return 'edited';

  try {
    const history = await historyOf(project.host);
    const lastChange = async (file: SourceFile): Promise<Commit> =>
      (await history.current(file)).commit ?? history.graph.head;
    const change = await lastChange(test);
    const isLater = isReportCommitted
      ? history.graph.diverge(change, await lastChange(report)).ahead > 0
      : change.time > reportTime;
    return isLater ? 'edited' : 'current';
  } catch {
    return 'unknown';
  }
}

/** Whether HEAD has a file just as it is. */
const isCommitted = memoize((project: Project) =>
  memoize(async (file: SourceFile): Promise<boolean> => {
    if (file.path.startsWith('../')) return false;
    const committed = await fileAt(project, 'HEAD', file.path).catch(() => undefined);
    return committed?.text === file.text;
  }),
);

const anyPath = (): boolean => true;

/** If even this is later than a report, the project was checked out after the run. Reports do not count. */
const oldestFileTime = memoize((project: Project): number =>
  project
    .paths(anyPath)
    .filter((path) => extensionOf(path) !== 'xml')
    .reduce(
      (oldest, path) => Math.min(oldest, project.host.files.changedAt(path) ?? Infinity),
      Infinity,
    ),
);
