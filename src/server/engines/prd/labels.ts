import { formatScore, type PrdReview } from '../../../core/engines/prd';
import { baseName } from '../../../core/text/paths';
import { lineNumber, type Location } from '../../../core/text/position';
import { capitalize } from '../../../core/text/wording';
import { BAD, DOUBTFUL, GOOD, joinFacts, type Label } from '../../features/labels';
import type { Icon } from '../../protocol';

export const REVIEW_ICONS: Readonly<Record<PrdReview['verdict'], Icon>> = {
  pass: GOOD,
  revise: DOUBTFUL,
  block: BAD,
};

export function reviewLabel({ verdict, weighted }: PrdReview): Label {
  return {
    text: joinFacts([capitalize(verdict), formatScore(weighted)]),
    icon: REVIEW_ICONS[verdict],
  };
}

/** "line 12", or "goals.md:12" for a place in another file of a split PRD. */
export function lineLabel(location: Location, fromPath: string): string {
  const file = location.path === fromPath ? 'line ' : `${baseName(location.path)}:`;
  return `${file}${lineNumber(location)}`;
}
