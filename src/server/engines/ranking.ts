import type { CodeLens } from 'vscode-languageserver';
import { adrHeading, mayBeAudited } from '../../core/engines/audit';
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
import { formatLocation, lineNumber } from '../../core/text/position';
import { addressOf, childrenFrom, type Branch, type ViewContent } from '../features/branch';
import { clientCommand } from '../features/command';
import { joinFacts } from '../features/labels';
import type { ServerEngine } from '../features/serverEngine';
import type { Session } from '../session';
import type { ProjectFile } from '../workspace';

const ICONS: Readonly<Record<SignalKind, string>> = {
  insights_signal: 'lightbulb',
  ghi_occurrence: 'issues',
  feature_unblocking: 'references',
};

export const ranking: ServerEngine = { lenses: rankLenses, branches: { ranking: rankingTree } };

function rankLenses({ session, file }: ProjectFile): CodeLens[] {
  if (!mayBeAudited(file.path)) return [];
  const foundations = rankFoundations(session.project);
  const ranked = foundations.find(({ adr }) => adr.file === file);
  if (!ranked) return [];
  const title = `$(list-ordered) Rank ${ranked.rank} of ${foundations.length} · score ${ranked.entry.priority_score}`;
  const address = addressOf('ranking', session, ranked.entry.id);
  return [
    {
      range: adrHeading(ranked.adr).location.range,
      command: clientCommand(title, 'specwarden.reveal', address),
    },
  ];
}

/** Foundation → its three dimensions → the rows and ADRs that were counted. */
function rankingTree({ project }: Session): ViewContent {
  const foundations = rankFoundations(project);
  return {
    branches: foundations.map(foundationBranch),
    message: explainRanking(project, foundations),
  };
}

function foundationBranch({ rank, adr, entry, signals }: RankedFoundation): Branch {
  const { title, location } = adrHeading(adr);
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
