import { unique } from '../../collections';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { compareText } from '../../text/order';
import { baseName, extensionOf, folderOf, joinPath } from '../../text/paths';
import { startOfFile } from '../../text/position';
import type { Problem } from '../../text/problem';
import { readReport, type ReportReading, type TestReport } from './junit';

export interface ProjectReports {
  readonly reports: readonly TestReport[];
  /** The reports that could not be read. */
  readonly problems: readonly Problem[];
}

/** The reports that the user gave, or else those at the configured paths. Git may ignore them. */
export function testReportsOf(project: Project): ProjectReports {
  return readReports(project.part('test reports'));
}

const readReports = memoize((project: Project): ProjectReports => {
  const given = project.host.testReports;
  const readings = unique(
    (given ?? project.config().paths.results).flatMap((path): ReportReading[] => {
      const found = readingsAt(project, path);
      // A configured report is simply not there until the tests have run.
      const missing = {
        location: startOfFile(path),
        message: 'There is no JUnit XML report here.',
      };
      return given && found.length === 0 ? [{ problem: missing }] : found;
    }),
  );
  return {
    reports: readings.flatMap(({ report }) => report ?? []),
    problems: readings.flatMap(({ problem }) => problem ?? []),
  };
});

/** A file, or the reports directly in a folder, where XML of other kinds may lie beside them. */
function readingsAt(project: Project, path: string): ReportReading[] {
  const { files } = project.host;
  const entry = files.list(folderOf(path)).find(({ name }) => name === baseName(path));
  if (!entry?.isFolder && files.list(path).length === 0) return readingOf(project, path);
  return files
    .list(path)
    .filter(({ name, isFolder }) => !isFolder && extensionOf(name) === 'xml')
    .map(({ name }) => joinPath(path, name))
    .sort(compareText)
    .flatMap((each) => readingOf(project, each))
    .filter(({ isOtherXml }) => !isOtherXml);
}

function readingOf(project: Project, path: string): ReportReading[] {
  const file = project.file(path);
  if (file) return [readReport(file)];
  return project
    .unreadable()
    .filter(({ location }) => location.path === path)
    .map((problem) => ({ problem }));
}
