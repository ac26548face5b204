import { verdictName, type GateStatus, type TriageReview } from '../../../core/engines/triage';
import { BAD, DOUBTFUL, GOOD, type Label } from '../../features/labels';
import type { Icon } from '../../protocol';

export const GATE_ICONS: Readonly<Record<GateStatus, Icon>> = {
  pass: GOOD,
  fail: BAD,
  unverified: { id: 'question' },
};

export function triageLabel({ verdict }: TriageReview): Label {
  const icons = { approved: GOOD, changes_requested: DOUBTFUL, rejected: BAD };
  return { text: verdictName(verdict), icon: icons[verdict] };
}
