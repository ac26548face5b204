import { sum, uniqueBy } from '../../collections';
import type { Project } from '../../project/project';
import { catalogOf } from '../../specs/gzkit';
import { isAdrPath, readAdr, type Adr } from '../../specs/gzkit/adr';
import { shortId } from '../../specs/gzkit/ids';
import { compareNaturally } from '../../text/order';
import { isWithin } from '../../text/paths';
import { emptyFile, type SourceFile } from '../../text/sourceFile';
import { dependentSignals } from './dependents';
import { ghiSignals, insightSignals } from './insights';
import { rankEntrySchema, SIGNAL_KINDS, WEIGHTS, type RankEntry, type SignalKind } from './models';
import type { Signal } from './signal';

export interface RankedFoundation {
  /** From 1. */
  readonly rank: number;
  readonly adr: Adr;
  readonly entry: RankEntry;
  /** The items that the entry counts. */
  readonly signals: Readonly<Record<SignalKind, readonly Signal[]>>;
}

export interface RankOptions {
  /** ADRs to rank in place of the project's foundations. */
  readonly backlog?: readonly SourceFile[];
  /** Insight rows to count in place of the project's. */
  readonly insights?: SourceFile;
}

export function inFlightStatuses(project: Project): string[] {
  return ['Draft', 'Proposed', ...(project.config().settings.ranking?.inFlightStatuses ?? [])];
}

/** The in-flight foundations, highest score first. Ties go in version order. */
export function rankFoundations(project: Project, options: RankOptions = {}): RankedFoundation[] {
  const { insights: insightsPath } = project.config().paths;
  const insights = options.insights ?? project.file(insightsPath) ?? emptyFile(insightsPath);
  const sources: Record<SignalKind, string> = {
    insights_signal: insights.path,
    ghi_occurrence: insights.path,
    feature_unblocking: adrFolder(project),
  };

  const scored = uniqueBy(candidates(project, options), ({ id }) => shortId(id)).map((adr) => {
    const id = shortId(adr.id);
    const signals = {
      insights_signal: insightSignals(insights, id),
      ghi_occurrence: ghiSignals(insights, id),
      feature_unblocking: dependentSignals(project, id),
    };
    const evidence = SIGNAL_KINDS.map((dimension) => {
      const [weight, count] = [WEIGHTS[dimension], signals[dimension].length];
      return { dimension, source: sources[dimension], weight, count, weighted: weight * count };
    });
    const score = sum(evidence.map(({ weighted }) => weighted));
    return { adr, signals, entry: rankEntrySchema.parse({ id, priority_score: score, evidence }) };
  });

  return scored
    .sort(
      ({ entry: a }, { entry: b }) =>
        b.priority_score - a.priority_score || compareNaturally(a.id, b.id),
    )
    .map((foundation, index) => ({ ...foundation, rank: index + 1 }));
}

/** In flight or not. */
export function hasFoundations(project: Project): boolean {
  return catalogOf(project).adrs.some(({ kind }) => kind === 'foundation');
}

function candidates(project: Project, { backlog }: RankOptions): Adr[] {
  const statuses = inFlightStatuses(project).map((status) => status.toLowerCase());
  const isInFlight = ({ status }: Adr): boolean => statuses.includes(status?.toLowerCase() ?? '');
  if (!backlog)
    return catalogOf(project).adrs.filter((adr) => adr.kind === 'foundation' && isInFlight(adr));

  // Being in the backlog says that an ADR is in flight, unless its own status says otherwise.
  return backlog
    .filter(({ path }) => isAdrPath(path))
    .map((file) => readAdr(file, project.host))
    .filter((adr) => adr.kind !== 'pool' && (adr.status === undefined || isInFlight(adr)));
}

/** The first ADR folder that holds any. */
function adrFolder(project: Project): string {
  const { adrs } = catalogOf(project);
  const folders = project.config().paths.adrs;
  const used = folders.find((folder) => adrs.some(({ file }) => isWithin(folder, file.path)));
  return (used ?? folders[0] ?? '') || '.';
}
