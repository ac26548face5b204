import { cachedReader } from '../../../project/cached';
import type { Location } from '../../../text/position';
import { headingOf, labelIn } from '../header';
import type { GzkitId } from '../ids';
import { findEvidenceGaps, type EvidenceGap } from './evidence';
import { mentionsIn } from './mentions';
import { readRequirements, type Requirements } from './requirements';

/** Everything that the audit takes from the markdown of a brief. */
export interface BriefBody extends Requirements {
  readonly title: string;
  readonly location: Location;
  readonly statusLabel?: string;
  readonly evidenceGaps: readonly EvidenceGap[];
  readonly mentions: readonly GzkitId[];
}

export const readBriefBody = cachedReader('brief', (file): BriefBody => {
  const { title, location } = headingOf(file);
  return {
    title,
    location,
    statusLabel: labelIn(file, /^status$/i) ?? labelIn(file, /^brief status$/i),
    evidenceGaps: findEvidenceGaps(file),
    mentions: mentionsIn(file),
    ...readRequirements(file),
  };
});
