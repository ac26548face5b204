import { concat } from '../../../collections';
import { isConfirmed } from '../../../evidence/confirmation';
import { staleTagsIn, type StaleTag } from '../../../evidence/staleness';
import { lazy, memoize, remember } from '../../../memoize';
import type { Host } from '../../../project/ports';
import type { Project } from '../../../project/project';
import { briefRequirements } from '../../../specs/gzkit/documents/wordings';
import type { Tag } from '../../../tests/projectTags';
import type { Verdict } from '../backfill/verdict';
import { judgeTags } from './auditAdr';
import { mapInBatches } from './batches';
import type { AdrAudit, AdrReading, ObpiAudit } from './model';
import { readProjectWork, type ProjectReading } from './projectReading';

/** The audit of every ADR, and of what belongs to none. Rules and editor features read this. */
export interface ProjectAudit extends ProjectReading {
  readonly adrs: readonly AdrAudit[];
  readonly staleTags: readonly StaleTag[];
  /** Undefined for a tag that no audited OBPI owns. */
  readonly verdictOf: (tag: Tag) => Verdict | undefined;
}

/** Which questions to ask of git. */
export interface HistoryQuestions {
  readonly backfill: boolean;
  readonly staleness: boolean;
}

export async function auditProject(project: Project): Promise<ProjectAudit> {
  return withHistory(await readProjectWork(project), { backfill: true, staleness: true });
}

const auditsOf = memoize<ProjectReading, Map<string, Promise<ProjectAudit>>>(() => new Map());

export function withHistory(
  reading: ProjectReading,
  { backfill, staleness }: HistoryQuestions,
): Promise<ProjectAudit> {
  return remember(auditsOf(reading), `${backfill} ${staleness}`, async () => {
    const { project, unlinked } = reading;
    const groups = staleness ? [...reading.adrs.map(({ obpis }) => obpis), unlinked] : [];
    const [adrs, staleTags] = await Promise.all([
      backfill
        ? mapInBatches(reading.adrs, (adr) => judged(project, adr))
        : reading.adrs.map(unjudged),
      mapInBatches(groups, staleTagsAmong(project.host)),
    ]);
    const verdicts = lazy(
      () => new Map(adrs.flatMap((adr) => adr.tags.map(({ tag, verdict }) => [tag, verdict]))),
    );
    return {
      ...reading,
      adrs,
      staleTags: concat(staleTags),
      verdictOf: (tag: Tag) => verdicts().get(tag),
    };
  });
}

const judgedAdrs = new WeakMap<AdrReading, Promise<AdrAudit>>();

function judged(project: Project, adr: AdrReading): Promise<AdrAudit> {
  return remember(judgedAdrs, adr, () => judgeTags(project, adr, { exemptions: true }));
}

const unjudged = memoize((adr: AdrReading): AdrAudit => ({
  ...adr,
  tags: [],
  deletedRequirements: [],
}));

const staleTagsAmong = memoize((host: Host) =>
  memoize(async (obpis: readonly ObpiAudit[]): Promise<StaleTag[]> => {
    const byBrief = obpis.map(async ({ brief, state, requirements }) => {
      const isTagged = requirements.some(({ tags }) => tags.length > 0);
      if (!brief || !isTagged || state === 'withdrawn') return [];
      // Without history no tag can be called stale. Another rule says that history is missing.
      return staleTagsIn(brief.file, requirements, briefRequirements, host).catch(() => []);
    });
    const stale = concat(await Promise.all(byBrief));
    return stale.filter((each) => !isConfirmed(each));
  }),
);
