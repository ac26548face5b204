import {
  GATE_INFO,
  GATES,
  titleSpanOf,
  triageReviewsOf,
  type Gate,
  type GateResult,
  type TriageReview,
} from '../../../core/engines/triage';
import type { Finding } from '../../../core/findings/finding';
import { titleOf } from '../../../core/markdown/sections';
import { baseName } from '../../../core/text/paths';
import { lineNumber } from '../../../core/text/position';
import { count } from '../../../core/text/wording';
import { childrenFrom, type Branch, type ViewContent } from '../../features/branch';
import { joinFacts, SEVERITY_ICONS } from '../../features/labels';
import type { Session } from '../../session';
import { GATE_ICONS, triageLabel } from './labels';

/** Report → gate → finding. */
export function triageTree(session: Session): ViewContent {
  return {
    branches: triageReviewsOf(session.project).map((review) => triageBranch(session, review)),
  };
}

function triageBranch(session: Session, review: TriageReview): Branch {
  const { report } = review.context;
  const { text, icon } = triageLabel(review);
  return {
    key: report.path,
    label: titleOf(report) || baseName(report.path),
    description: joinFacts([text, report.path]),
    tooltip: `${report.path}\n${joinFacts([text, `${review.confidence} confidence`])}`,
    icon,
    location: report.locate(titleSpanOf(report)),
    report: { root: session.id, kind: 'triage', id: report.path },
    children: () => [
      ...review.obstacles.map(findingBranch),
      ...GATES.map((gate) => gateBranch(gate, review.gates[gate])),
    ],
  };
}

function gateBranch(gate: Gate, { status, failures, notes, needs }: GateResult): Branch {
  const findings = [...failures, ...notes];
  return {
    key: gate,
    label: `${gate} ${GATE_INFO[gate].name}`,
    description: joinFacts([
      status,
      findings.length > 0 && count(findings.length, 'finding'),
      needs && `needs ${needs}`,
    ]),
    icon: GATE_ICONS[status],
    children: childrenFrom(findings, findingBranch),
  };
}

function findingBranch({ message, severity, location }: Finding, index: number): Branch {
  return {
    key: String(index),
    label: message,
    description: `${baseName(location.path)}:${lineNumber(location)}`,
    tooltip: message,
    icon: SEVERITY_ICONS[severity],
    location,
  };
}
