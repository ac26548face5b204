import { fieldValue, frontMatterOf } from '../../../markdown/frontMatter';
import type { SourceFile } from '../../../text/sourceFile';
import type { Claim } from '../../model';
import { headingOf } from '../header';

export interface StatusClaim extends Claim {
  readonly text: string;
}

const DONE = /^(?:attested[ _-])?(?:completed?|done|validated|closed)\b/i;

/** What a record's status claims. `label` is a status in its body, for when the front matter has none. */
export function statusClaimIn(
  file: SourceFile,
  id: string,
  label?: string,
): StatusClaim | undefined {
  const text = fieldValue(frontMatterOf(file), 'status') ?? label;
  if (text === undefined) return undefined;
  const field = frontMatterOf(file).fields.get('status');
  const location = field ? file.locate(field.span) : headingOf(file).location;
  return { source: 'status', id, text, isDone: DONE.test(text), location };
}
