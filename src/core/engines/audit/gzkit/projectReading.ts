import { concat } from '../../../collections';
import { TagIndex } from '../../../evidence/coverage';
import { lazy, memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import { catalogOf } from '../../../specs/gzkit';
import type { Adr } from '../../../specs/gzkit/adr';
import type { Catalog } from '../../../specs/gzkit/catalog';
import { readObpi } from '../../../specs/gzkit/obpi';
import type { Tag, TagReading } from '../../../tests/projectTags';
import type { Problem } from '../../../text/problem';
import { readAdrWork } from './auditAdr';
import { auditObpi } from './auditObpi';
import { knownIdsOf, type KnownIds } from './knownIds';
import type { AdrReading, ObpiAudit, RequirementAudit } from './model';
import { readReqTags, testFilesNaming } from './testFiles';

/** What the audit can say of a whole project without git. */
export interface ProjectReading {
  readonly project: Project;
  readonly adrs: readonly AdrReading[];
  /** Every OBPI, including briefs that are withdrawn or that no ADR claims. */
  readonly obpis: readonly ObpiAudit[];
  /** The OBPIs that are in no ADR's audit. */
  readonly unlinked: readonly ObpiAudit[];
  readonly knownIds: KnownIds;
  readonly requirementNamed: (
    id: string,
  ) => { requirement: RequirementAudit; obpi: ObpiAudit } | undefined;
  /** Accepts renamed and slugless ids. */
  readonly obpiNamed: (id: string) => ObpiAudit | undefined;
  readonly tags: readonly Tag[];
  readonly unparsedTests: readonly Problem[];
}

const NO_TAGS: TagReading = { tags: [], problems: [] };

/** Pool ADRs are only ideas, and have nothing to audit. */
export function auditableAdrs(project: Project): Adr[] {
  return catalogOf(project).adrs.filter(({ kind }) => kind !== 'pool');
}

export function readProjectWork(project: Project): Promise<ProjectReading> {
  return readPart(project.part('audit'));
}

const readPart = memoize(async (project: Project): Promise<ProjectReading> => {
  const catalog = catalogOf(project);
  // In a project with no records, tests that happen to name a REQ are not read.
  const hasRecords = catalog.adrs.length + catalog.briefs().length > 0;
  const [{ tags, problems }, adrs] = await Promise.all([
    hasRecords ? readReqTags(project, testFilesNaming(project)) : NO_TAGS,
    Promise.all(auditableAdrs(project).map((adr) => readAdrWork(project, adr))),
  ]);

  const linked = concat(adrs.map(({ obpis }) => obpis));
  const unlinked = auditUnlinked(catalog, linked, tags);
  const obpis = [...linked, ...unlinked];
  const knownIds = knownIdsOf(project, obpis);
  // Backwards, so that a live brief wins over a withdrawn one that defines the same REQ.
  const requirements = lazy(
    () =>
      new Map(
        obpis
          .toReversed()
          .flatMap((obpi) =>
            obpi.requirements.map((requirement) => [requirement.id, { requirement, obpi }]),
          ),
      ),
  );
  return {
    project,
    adrs,
    obpis,
    unlinked,
    knownIds,
    requirementNamed: (id) => requirements().get(id),
    obpiNamed: (id) => obpis[knownIds.indexOfObpi(id) ?? -1],
    tags,
    unparsedTests: problems,
  };
});

function auditUnlinked(
  catalog: Catalog,
  linked: readonly ObpiAudit[],
  tags: readonly Tag[],
): ObpiAudit[] {
  const linkedBriefs = new Set(linked.map(({ brief }) => brief));
  const tagIndex = lazy(() => new TagIndex(tags));
  return catalog
    .briefs()
    .filter((brief) => !linkedBriefs.has(brief))
    .map((brief) => {
      const id = catalog.obpiId(brief);
      const link = { id, brief, entry: catalog.ledger.obpis.get(id), rows: [] };
      return auditObpi(readObpi(link, catalog), tagIndex());
    });
}
