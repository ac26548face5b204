import type { Project } from '../../project/project';
import { catalogOf } from '../../specs/gzkit';
import { dependencyKeys } from '../../specs/gzkit/catalog';
import { headingOf } from '../../specs/gzkit/header';
import { formatTable } from '../../text/table';
import { count } from '../../text/wording';
import type { EvidenceRef, SignalKind } from './models';
import { inFlightStatuses, type RankedFoundation } from './rank';

export const DIMENSION_LABELS: Readonly<Record<SignalKind, string>> = {
  insights_signal: 'Insights',
  ghi_occurrence: 'GitHub issues',
  feature_unblocking: 'Dependent ADRs',
};

export function arithmetic({ count, weight, weighted }: EvidenceRef): string {
  return `${count} × ${weight} = ${weighted}`;
}

/** Says why a ranking is empty or all zeros, and what would change that. */
export function explainRanking(
  project: Project,
  ranking: readonly RankedFoundation[],
): string | undefined {
  const [first] = ranking;
  if (!first) {
    const foundations = catalogOf(project).adrs.filter(({ kind }) => kind === 'foundation');
    const statuses = inFlightStatuses(project).join(' or ');
    const found = count(foundations.length, 'foundation ADR');
    return `Nothing to rank: found ${found} (ADR-0.0.x), none with a front matter status of ${statuses}.`;
  }
  if (first.entry.priority_score > 0) return undefined;
  const source = first.entry.evidence[0]?.source ?? '';
  const insights = project.file(source)
    ? `No row of ${source} names one of these foundations`
    : `There is no ${source}`;
  return (
    `Every score is 0, so the foundations are only listed by version. ${insights}, and no pool or ` +
    `feature ADR lists one under ${dependencyKeys(project).join(' or ')}. ` +
    'To count another key, set ranking.dependencyKeys in specwarden.json.'
  );
}

/** The ranking as a table, for a terminal. */
export function formatRanking(project: Project, ranking: readonly RankedFoundation[]): string {
  const header = ['Rank', 'Foundation', 'Score', ...Object.values(DIMENSION_LABELS), 'Title'];
  const rows = ranking.map(({ rank, adr, entry }) => [
    String(rank),
    entry.id,
    String(entry.priority_score),
    ...entry.evidence.map(arithmetic),
    headingOf(adr.file).title,
  ]);
  const paragraphs = [
    rows.length > 0 ? formatTable([header, ...rows]) : undefined,
    explainRanking(project, ranking),
  ];
  return `${paragraphs.filter((paragraph) => paragraph !== undefined).join('\n\n')}\n`;
}
