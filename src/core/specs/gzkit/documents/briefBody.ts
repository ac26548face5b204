import { fileFacts } from '../../../project/facts';
import type { Location } from '../../../text/position';
import { readBrief } from '../brief';
import { headingOf, labelIn } from '../header';
import { findEvidenceGaps, type EvidenceGap } from './evidence';
import { mentionsIn, type Mentions } from './mentions';
import { readRequirements, type Requirements } from './requirements';
import { statusClaimIn, type StatusClaim } from './status';

/** Everything that the audit takes from the markdown of a brief. */
export interface BriefBody extends Requirements {
  readonly title: string;
  readonly location: Location;
  /** The status that a line of the body gives. */
  readonly statusLabel: string | undefined;
  readonly status: StatusClaim | undefined;
  readonly evidenceGaps: readonly EvidenceGap[];
  readonly mentions: Mentions;
}

export const readBriefBody = fileFacts('brief', (original, host): BriefBody => {
  const file = original.copy();
  const { id } = readBrief(original, host);
  const { title, location } = headingOf(file);
  const statusLabel = labelIn(file, /^status$/i) ?? labelIn(file, /^brief status$/i);
  return {
    title,
    location,
    statusLabel,
    status: statusClaimIn(file, id, statusLabel),
    evidenceGaps: findEvidenceGaps(file),
    mentions: mentionsIn(file),
    ...readRequirements(file, id),
  };
});
