import { concat, unique } from '../../../collections';
import { TagIndex } from '../../../evidence/coverage';
import type { TagFlaws } from '../../../evidence/tagFlaws';
import { lazy, memoize, reusing } from '../../../memoize';
import type { Project } from '../../../project/project';
import { catalogOf } from '../../../specs/gzkit';
import type { Adr } from '../../../specs/gzkit/adr';
import type { Brief } from '../../../specs/gzkit/brief';
import type { Catalog } from '../../../specs/gzkit/catalog';
import { versionOf } from '../../../specs/gzkit/ids';
import { briefsOutside } from '../../../specs/gzkit/linkage';
import { readObpi } from '../../../specs/gzkit/obpi';
import type { GzkitRecord } from '../../../specs/gzkit/record';
import type { Tag } from '../../../tests/projectTags';
import { findUnreadTags, type UnreadTag } from '../../../tests/unreadTags';
import type { Problem } from '../../../text/problem';
import { readAdrWork } from './auditAdr';
import { auditObpi } from './auditObpi';
import { knownIdsOf, type KnownIds } from './knownIds';
import type { AdrReading, ObpiAudit, RequirementAudit } from './model';
import { withNeighbours } from './neighbours';
import { readReqTags, testFilesNaming, type JudgedTags } from './testFiles';

/** What the audit can say of a whole project without git. */
export interface ProjectReading {
  readonly project: Project;
  /** The ADRs, pool ones included, and the briefs. */
  readonly records: readonly GzkitRecord[];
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
  readonly tagFlaws: TagFlaws;
  readonly unreadTags: readonly UnreadTag[];
  readonly unparsedTests: readonly Problem[];
}

/** Pool ADRs are only ideas, and have nothing to audit. */
export function auditableAdrs(project: Project): Adr[] {
  return catalogOf(project).adrs.filter(({ kind }) => kind !== 'pool');
}

/** The auditable ADR at a path, or the parent of the brief there. */
export function adrAround(project: Project, path: string): Adr | undefined {
  const catalog = catalogOf(project);
  const parent = catalog.briefs().find(({ file }) => file.path === path)?.parent;
  const owner = parent === undefined ? undefined : catalog.adrNamed(parent);
  return auditableAdrs(project).find((adr) => adr === owner || adr.file.path === path);
}

export async function readProjectWork(project: Project): Promise<ProjectReading> {
  return withUnreadTags(project, await readPart(project.part('audit')));
}

const reuseReading = reusing<ProjectReading>();

/** Unread tags may be in any source file. Reading them apart lets an edit there leave the audit as it is. */
async function withUnreadTags(
  project: Project,
  reading: ProjectReading,
  versions?: readonly string[],
): Promise<ProjectReading> {
  const unreadTags = reading.records.length > 0 ? await findUnreadTags(project, versions) : [];
  return reuseReading(reading, [JSON.stringify(unreadTags)], () => ({ ...reading, unreadTags }));
}

const readPart = memoize((project: Project): Promise<ProjectReading> =>
  readWork(project, auditableAdrs(project), catalogOf(project).records()),
);

/** As much of the project as the rules need to judge one ADR. Their other findings mean nothing. */
export async function readWorkAround(project: Project, adr: Adr): Promise<ProjectReading> {
  const { id, obpis } = await readAdrWork(project, adr);
  const ids = [id, ...obpis.flatMap(({ requirements }) => requirements.map(({ id }) => id))];
  const versions = unique(ids.flatMap((each) => versionOf(each) ?? []));
  const linked = new Set(obpis.map(({ brief }) => brief));
  const briefs = catalogOf(project)
    .briefs()
    .filter((brief) => linked.has(brief) || versionOf(brief.id) === versionOf(id));
  const records = withNeighbours(project, [adr, ...briefs]);
  const reading = await readWork(project, [adr], records, versions);
  return withUnreadTags(project, { ...reading, unlinked: [] }, versions);
}

async function readWork(
  project: Project,
  audited: readonly Adr[],
  records: readonly GzkitRecord[],
  /** The ADR versions whose tags are wanted. Default: all. */
  versions?: readonly string[],
): Promise<ProjectReading> {
  // In a project with no records, tests that happen to name a REQ are not read.
  const hasRecords = records.length > 0;
  const [judged, adrs] = await Promise.all([
    readReqTags(project, hasRecords ? testFilesNaming(project, versions) : []),
    Promise.all(audited.map((adr) => readAdrWork(project, adr))),
  ]);

  const catalog = catalogOf(project);
  const wanted = lazy(() => new Set(records));
  const outside = briefsOutside(catalog, audited).filter((brief) => wanted().has(brief));
  const unlinked = auditUnlinked(catalog, outside, judged);
  const obpis = concat([...adrs.map(({ obpis }) => obpis), unlinked]);
  const knownIds = knownIdsOf(project, obpis);
  return {
    project,
    records,
    adrs,
    obpis,
    unlinked,
    knownIds,
    requirementNamed(id) {
      const obpi = obpis[knownIds.indexOfOwner(id) ?? -1];
      const requirement = obpi?.requirements.find((each) => each.id === id);
      return obpi && requirement && { requirement, obpi };
    },
    obpiNamed: (id) => obpis[knownIds.indexOfObpi(id) ?? -1],
    tags: judged.tags,
    tagFlaws: judged.flaws,
    unreadTags: [],
    unparsedTests: judged.problems,
  };
}

function auditUnlinked(
  catalog: Catalog,
  briefs: readonly Brief[],
  { tags, flaws }: JudgedTags,
): ObpiAudit[] {
  const tagIndex = lazy(() => new TagIndex(tags, flaws));
  return briefs.map((brief) => {
    const id = catalog.obpiId(brief);
    const link = { id, brief, entry: catalog.ledger.obpis.get(id), rows: [] };
    return auditObpi(readObpi(link, catalog), tagIndex());
  });
}
