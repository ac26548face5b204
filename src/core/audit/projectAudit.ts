import { groupBy } from '../collections';
import { lazy, memoize } from '../memoize';
import type { Project } from '../project/project';
import type { Adr } from '../records/adr';
import { catalogOf } from '../records/catalog';
import { shortId, type IdMention } from '../records/ids';
import { ledgerOf } from '../records/ledger';
import { filesMentioning, readTags, type Tag } from '../tags/projectTags';
import type { SourceFile } from '../text/sourceFile';
import { auditAdr, auditObpi } from './auditAdr';
import type { Verdict } from './backfill/verdict';
import { readAdrBody } from './documents/adrBody';
import { readBriefBody } from './documents/briefBody';
import type { AdrAudit, ObpiAudit, RequirementAudit } from './model';
import { findStaleTags, type StaleTag } from './staleness';

/** The audit of every ADR, and of what belongs to none. Rules and editor features read this. */
export interface ProjectAudit {
  readonly project: Project;
  readonly adrs: readonly AdrAudit[];
  /** Every OBPI, including briefs that are withdrawn or that no ADR claims. */
  readonly obpis: readonly ObpiAudit[];
  /** Those of them that are in no ADR's audit. */
  readonly unlinked: readonly ObpiAudit[];
  readonly requirements: ReadonlyMap<string, { requirement: RequirementAudit; obpi: ObpiAudit }>;
  /** By its id, old or current, with its slug or without. */
  readonly obpiNamed: (id: string) => ObpiAudit | undefined;
  readonly tags: readonly Tag[];
  readonly staleTags: readonly StaleTag[];
  /** The ids in the prose of each ADR and brief. */
  readonly mentions: ReadonlyMap<SourceFile, readonly IdMention[]>;
  /** Undefined for a tag that no audited OBPI owns. */
  readonly verdictOf: (tag: Tag) => Verdict | undefined;
}

/** Pool ADRs are only ideas, and have nothing to audit. */
export function auditableAdrs(project: Project): Adr[] {
  return catalogOf(project).adrs.filter(({ kind }) => kind !== 'pool');
}

export function auditProject(project: Project): Promise<ProjectAudit> {
  return auditPart(project.part('audit'));
}

const auditPart = memoize(async (project: Project): Promise<ProjectAudit> => {
  const catalog = catalogOf(project);
  // A project with no records is none of this engine's business, whatever its tests say.
  const hasRecords = catalog.adrs.length + catalog.briefs().length > 0;
  // First, so that every ADR then asks git its questions at the same moment, and so in one batch.
  const tags = hasRecords ? await readTags(project, filesMentioning(project)) : [];
  const adrs = await Promise.all(
    auditableAdrs(project).map((adr) => auditAdr(project, adr, { exemptions: true })),
  );

  const linked = adrs.flatMap(({ obpis }) => obpis);
  const unlinked = await auditUnlinked(project, linked, tags);
  const obpis = [...linked, ...unlinked];
  const [staleTags, adrBodies] = await Promise.all([
    findStaleTags(project.host, obpis),
    Promise.all(catalog.adrs.map(({ file }) => readAdrBody(file, project.host))),
  ]);
  const mentions = new Map<SourceFile, readonly IdMention[]>();
  for (const [index, { file }] of catalog.adrs.entries())
    mentions.set(file, adrBodies[index]?.mentions ?? []);
  for (const { brief, body } of obpis) if (brief && body) mentions.set(brief.file, body.mentions);

  // Backwards, so that a live brief wins over a withdrawn one that numbers a REQ the same.
  const requirements = new Map<string, { requirement: RequirementAudit; obpi: ObpiAudit }>();
  for (const obpi of obpis.toReversed())
    for (const requirement of obpi.requirements)
      requirements.set(requirement.id, { requirement, obpi });
  const byName = new Map<string, ObpiAudit>();
  for (const nameOf of [shortId, String])
    for (const obpi of obpis.toReversed()) byName.set(nameOf(obpi.id), obpi);
  const verdicts = lazy(
    () => new Map(adrs.flatMap((adr) => adr.tags.map(({ tag, verdict }) => [tag, verdict]))),
  );
  const ledger = ledgerOf(project);
  return {
    project,
    adrs,
    obpis,
    unlinked,
    requirements,
    obpiNamed(id) {
      const current = ledger.currentId(id);
      return byName.get(current) ?? byName.get(shortId(current));
    },
    tags,
    staleTags,
    mentions,
    verdictOf: (tag) => verdicts().get(tag),
  };
});

async function auditUnlinked(
  project: Project,
  linked: readonly ObpiAudit[],
  tags: readonly Tag[],
): Promise<ObpiAudit[]> {
  const catalog = catalogOf(project);
  const taken = new Set(linked.map(({ brief }) => brief));
  const unlinked = catalog.briefs().filter((brief) => !taken.has(brief));
  const tagsByRequirement = groupBy(
    unlinked.length > 0 ? tags : [],
    ({ requirement }) => requirement,
  );
  return Promise.all(
    unlinked.map(async (brief) => {
      const id = catalog.obpiId(brief);
      const link = { id, brief, entry: ledgerOf(project).obpis.get(id), claims: [] };
      return auditObpi(link, await readBriefBody(brief.file, project.host), tagsByRequirement);
    }),
  );
}
