import { formatScore, type PrdReview } from '../../../core/engines/prd';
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
