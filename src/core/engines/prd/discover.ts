import { lazy, memoize } from '../../memoize';
import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { prdFileAt, prdFilesOf, singlePrdAt } from '../../specs/prd';
import type { SourceFile } from '../../text/sourceFile';
import { reviewPrd, type PrdReview } from './review';

const reviewsOfPart = memoize((part: Project) =>
  memoize((file: SourceFile) => ({
    full: lazy(() => reviewPrd(part, file)),
    withoutHistory: lazy(() => reviewPrd(part, file, { skipHistory: true })),
  })),
);

export function prdReviewsOf(project: Project, { skipHistory = false } = {}): Promise<PrdReview[]> {
  return Promise.all(prdFilesOf(project).map((file) => review(project, file, skipHistory)));
}

/** For a part of a split PRD, the review of the whole. Undefined for a file that is no PRD. */
export async function prdReviewOf(project: Project, path: string): Promise<PrdReview | undefined> {
  const file = isMarkdown(path) ? prdFileAt(project, path) : undefined;
  return file && review(project, file);
}

/** The same without a search of the whole project, and so undefined for a split PRD too. */
export async function singlePrdReviewOf(
  project: Project,
  path: string,
  { skipHistory = false },
): Promise<PrdReview | undefined> {
  const file = isMarkdown(path) ? singlePrdAt(project, path) : undefined;
  return file && review(project, file, skipHistory);
}

/** Each PRD has its own part of the project, so that typing in one does not review the others. */
function review(project: Project, file: SourceFile, skipHistory = false): Promise<PrdReview> {
  const { full, withoutHistory } = reviewsOfPart(project.part(`prd ${file.path}`))(file);
  return skipHistory ? withoutHistory() : full();
}
