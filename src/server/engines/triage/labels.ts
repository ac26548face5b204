import {
  caveatOf,
  verdictName,
  type GateStatus,
  type TriageReview,
} from '../../../core/engines/triage';
import { BAD, DOUBTFUL, GOOD, type Label } from '../../features/labels';
import type { Icon } from '../../protocol';

export const GATE_ICONS: Readonly<Record<GateStatus, Icon>> = {
  pass: GOOD,
  fail: BAD,
  unverified: { id: 'question' },
};

/** An approval that has a caveat gets no green tick. */
export function triageLabel(review: TriageReview): Label {
  const caveat = caveatOf(review);
  const approved = caveat ? GATE_ICONS.unverified : GOOD;
  const icons = { approved, changes_requested: DOUBTFUL, rejected: BAD };
  return { text: verdictName(review.verdict) + caveat, icon: icons[review.verdict] };
}
