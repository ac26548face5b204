import { lazy, memoize } from '../../memoize';
import { isListed, isMarkdown, isNotInUse } from '../../project/documents';
import type { Project } from '../../project/project';
import { NO_TEMPLATE, settingsFor } from '../../specs/prd/declarations';
import { fieldsOf } from '../../specs/prd/fields';
import { isFreeFormPrd, recognise } from '../../specs/prd/recognise';
import { builtInTemplates, templatesOf } from '../../specs/prd/templates';
import type { SourceFile } from '../../text/sourceFile';
import { reviewPrd, type PrdReview } from './review';

const declaredTemplate = memoize((file: SourceFile): string | undefined =>
  /specwarden[ _-]?template/i.test(file.text)
    ? fieldsOf(file).get('specwardentemplate')?.value.toLowerCase()
    : undefined,
);
const looksLikePrd = memoize(
  (file: SourceFile): boolean =>
    !isNotInUse(file.path) &&
    (recognise(file, builtInTemplates()) !== undefined || isFreeFormPrd(file)),
);

/** The project's PRDs: those that it lists, that declare a template, or that look like one. */
export const prdFilesOf = memoize((project: Project): SourceFile[] => {
  const { settings } = project.config();
  const ownTemplates = templatesOf(project).templates.filter(
    (template) => !builtInTemplates().includes(template),
  );
  const holds = (file: SourceFile): boolean => {
    const declared = declaredTemplate(file);
    const isPrd =
      declared !== undefined ||
      isListed(settings.paths?.prds, file.path) ||
      looksLikePrd(file) ||
      (ownTemplates.length > 0 &&
        !isNotInUse(file.path) &&
        recognise(file, ownTemplates) !== undefined);
    return isPrd && (declared ?? settingsFor(project, file.path).template) !== NO_TEMPLATE;
  };
  return project.select({ key: ['PRDs', settings, ownTemplates], isWanted: isMarkdown, holds });
});

const reviewsOfPart = memoize((part: Project) =>
  memoize((file: SourceFile) => ({
    full: lazy(() => reviewPrd(part, file)),
    withoutHistory: lazy(() => reviewPrd(part, file, { skipHistory: true })),
  })),
);

export function prdReviewsOf(project: Project, { skipHistory = false } = {}): Promise<PrdReview[]> {
  return Promise.all(prdFilesOf(project).map((file) => review(project, file, skipHistory)));
}

/** Undefined for a file that is no PRD. */
export async function prdReviewOf(project: Project, path: string): Promise<PrdReview | undefined> {
  const file = isMarkdown(path)
    ? prdFilesOf(project).find((each) => each.path === path)
    : undefined;
  return file && review(project, file);
}

/** Each PRD has its own part of the project, so that typing in one does not review the others. */
function review(project: Project, file: SourceFile, skipHistory = false): Promise<PrdReview> {
  const { full, withoutHistory } = reviewsOfPart(project.part(`prd ${file.path}`))(file);
  return skipHistory ? withoutHistory() : full();
}
