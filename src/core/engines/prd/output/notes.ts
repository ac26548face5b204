import { frontMatterOf } from '../../../markdown/frontMatter';
import { formatProblem } from '../../../project/userError';
import { mayBelongTo } from '../../../specs/formats';
import { prdFormat } from '../../../specs/prd/format';
import { isFreeFormPrd, recognise } from '../../../specs/prd/recognise';
import { SplitPrd } from '../../../specs/prd/split';
import { builtInTemplates } from '../../../specs/prd/templates';
import type { SourceFile } from '../../../text/sourceFile';
import type { PrdReview } from '../review';

function looksLikePrd(file: SourceFile): boolean {
  const fits = isFreeFormPrd(file) || recognise(file, builtInTemplates()) !== undefined;
  return file instanceof SplitPrd || (fits && mayBelongTo(prdFormat)(file.path));
}

/** Why a score may mean less than it seems. `missingFrom` is a base revision that lacks the PRD. */
export function scoreNotes({ context }: PrdReview, missingFrom: string | undefined): string[] {
  const { file, template } = context.prd;
  const { problem } = frontMatterOf(file);
  const notes = [
    problem && formatProblem(problem),
    missingFrom !== undefined &&
      `${missingFrom} has no ${file.path}, so it was scored as without --base.`,
    template.name === 'free-form' &&
      !looksLikePrd(file) &&
      `${file.path} does not look like a PRD. Little more than its format was checked.`,
  ];
  return notes.flatMap((note) => note || []);
}
