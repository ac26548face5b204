import { frontMatterOf } from '../../../markdown/frontMatter';
import { formatProblem } from '../../../project/userError';
import { mayBelongTo } from '../../../specs/formats';
import { prdFormat } from '../../../specs/prd/format';
import { isFreeFormPrd } from '../../../specs/prd/recognise';
import type { PrdReview } from '../review';

/** Why a score may mean less than it seems. `missingFrom` is a base revision that lacks the PRD. */
export function scoreNotes({ context }: PrdReview, missingFrom: string | undefined): string[] {
  const { file, template } = context.prd;
  const { problem } = frontMatterOf(file);
  const notes = [
    problem && formatProblem(problem),
    missingFrom !== undefined &&
      `${missingFrom} has no ${file.path}, so it was scored as without --base.`,
    template.name === 'free-form' &&
      !(isFreeFormPrd(file) && mayBelongTo(prdFormat)(file.path)) &&
      `${file.path} does not look like a PRD. Little more than its format was checked.`,
  ];
  return notes.flatMap((note) => note || []);
}
