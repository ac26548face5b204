import { memoize, reusingFilter } from '../../memoize';
import { isListed, isMarkdown, isNotInUse } from '../../project/documents';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import type { SourceFile } from '../../text/sourceFile';
import { isProposalPath } from './pairing';
import { hasRatedIssues, isNamedTriage, isTriageReport } from './recognise';
import { reviewTriage, type TriageReview } from './review';

const looksLikeReport = fileFacts(
  'triage signs',
  (file) => isTriageReport(file) && !isNotInUse(file.path),
);

const filterReports = reusingFilter<SourceFile>();

/** The project's triage reports: those that it lists, and those that look like one. */
const triageFilesOf = memoize((project: Project): SourceFile[] => {
  const { settings } = project.config();
  const listed = settings.paths?.triage;
  return filterReports(
    settings,
    project.files(isMarkdown),
    (file) =>
      (isListed(listed, file.path) && !isProposalPath(file.path)) ||
      looksLikeReport(file, project.host),
  );
});

const reviewOfPart = memoize((part: Project) =>
  memoize((report: SourceFile) => reviewTriage(part, report)),
);

export function triageReviewsOf(project: Project): TriageReview[] {
  return triageFilesOf(project).map((report) =>
    reviewOfPart(project.part(`triage ${report.path}`))(report),
  );
}

/** The review that a file belongs to, as its report or its proposal. */
export function triageReviewOf(project: Project, path: string): TriageReview | undefined {
  if (!isMarkdown(path)) return undefined;
  return triageReviewsOf(project).findLast(({ context }) =>
    context.files.some((file) => file.path === path),
  );
}

const isNamedLikeOurs = (path: string): boolean =>
  isMarkdown(path) && (isProposalPath(path) || isNamedTriage(path)) && !isNotInUse(path);

/** Files that are named like a report or a proposal and rate issues, but are in no review. */
export function unreviewedFilesOf(project: Project): SourceFile[] {
  const reviewed = new Set(
    triageReviewsOf(project).flatMap(({ context }) => context.files.map(({ path }) => path)),
  );
  return project
    .files(isNamedLikeOurs)
    .filter((file) => !reviewed.has(file.path) && hasRatedIssues(file));
}
