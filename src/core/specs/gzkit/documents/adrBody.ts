import { fieldValue, frontMatterOf } from '../../../markdown/frontMatter';
import { fileFacts } from '../../../project/facts';
import { adrIdOf } from '../adr';
import { openingLabel } from '../header';
import { readChecklist, type Checklist } from './checklist';
import { mentionsIn, type Mentions } from './mentions';
import { statusClaimIn, type StatusClaim } from './status';

/** Everything that the audit takes from the markdown of an ADR. */
export interface AdrBody extends Checklist {
  readonly status: StatusClaim | undefined;
  /** As its front matter and its opening label give them. */
  readonly lanes: readonly string[];
  readonly mentions: Mentions;
}

export const readAdrBody = fileFacts('ADR', (original): AdrBody => {
  const file = original.copy();
  const id = adrIdOf(file);
  const lanes = [fieldValue(frontMatterOf(file), 'lane'), openingLabel(file, /^lane$/i)];
  return {
    ...readChecklist(file, id),
    status: statusClaimIn(file, id),
    lanes: lanes.filter((lane) => lane !== undefined),
    mentions: mentionsIn(file),
  };
});
