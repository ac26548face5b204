import {
  arithmetic,
  DIMENSION_LABELS,
  explainRanking,
  rankFoundations,
  type EvidenceRef,
  type RankedFoundation,
  type Signal,
  type SignalKind,
} from '../../core/engines/ranking';
import { headingOf } from '../../core/specs/gzkit/header';
import { formatLocation, lineNumber } from '../../core/text/position';
import { joinFacts } from '../features/labels';
import type { Session } from '../session';
import { childrenFrom, type Branch, type ProjectTree } from '../features/branch';

const ICONS: Readonly<Record<SignalKind, string>> = {
  insights_signal: 'lightbulb',
  ghi_occurrence: 'issues',
  feature_unblocking: 'references',
};

/** Foundation → its three dimensions → the rows and ADRs that were counted. */
export function rankingTree({ project }: Session): ProjectTree {
  const ranking = rankFoundations(project);
  return { branches: ranking.map(foundationBranch), message: explainRanking(project, ranking) };
}

function foundationBranch({ rank, adr, entry, signals }: RankedFoundation): Branch {
  const { title, location } = headingOf(adr.file);
  return {
    key: entry.id,
    label: `${rank}. ${entry.id}`,
    description: joinFacts([`score ${entry.priority_score}`, title]),
    tooltip: title,
    icon: { id: 'layers' },
    location,
    children: childrenFrom(entry.evidence, (ref) => dimensionBranch(ref, signals[ref.dimension])),
  };
}

function dimensionBranch(evidence: EvidenceRef, signals: readonly Signal[]): Branch {
  return {
    key: evidence.dimension,
    label: DIMENSION_LABELS[evidence.dimension],
    description: arithmetic(evidence),
    tooltip: `Count × weight, from ${evidence.source}`,
    icon: { id: ICONS[evidence.dimension] },
    children: childrenFrom(signals, signalBranch),
  };
}

function signalBranch({ label, location }: Signal, index: number): Branch {
  return {
    key: String(index),
    label,
    description: `line ${lineNumber(location)}`,
    tooltip: `${label}\n${formatLocation(location)}`,
    icon: { id: 'go-to-file' },
    location,
  };
}
