import { groupBy } from '../collections';
import { memoize } from '../memoize';
import type { Project } from '../project/project';
import type { Adr } from '../records/adr';
import { catalogOf } from '../records/catalog';
import { shortId, type IdMention } from '../records/ids';
import { ledgerOf } from '../records/ledger';
import type { SourceFile } from '../text/sourceFile';
import { auditAdr, auditObpi } from './auditAdr';
import type { Verdict } from './backfill/verdict';
import { readBriefBody } from './documents/briefBody';
import { readMentions } from './documents/mentions';
import type { AdrAudit, ObpiAudit, RequirementAudit } from './model';
import { filesMentioning, readTags, type Tag } from '../tags/projectTags';
import { findStaleTags, type StaleTag } from './staleness';

/** The audit of every ADR, and of what belongs to none. Rules and editor features read this. */
export interface ProjectAudit {
  readonly project: Project;
  readonly adrs: readonly AdrAudit[];
  /** Every OBPI, including briefs that are withdrawn or that no ADR claims. */
  readonly obpis: readonly ObpiAudit[];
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
  const adrs = await Promise.all(auditableAdrs(project).map((adr) => auditAdr(project, adr, { exemptions: true })));

const linked = adrs.flatMap(({ obpis }) => obpis);
  const obpis = [...linked, ...(await auditUnlinked(project, linked, tags))];
  // Reversed, so that a live brief wins over a withdrawn one that numbers a REQ the same.
  const requirements = obpis
    .flatMap((obpi) => obpi.requirements.map((requirement) => ({ requirement, obpi })))
    .reverse();
  const verdicts = new Map(
    adrs.flatMap((adr) => adr.tags.map(({ tag, verdict }) => [tag, verdict])),
  );
  const byName = new Map([
    ...obpis.toReversed().map((obpi) => [shortId(obpi.id), obpi] as const),
    ...obpis.toReversed().map((obpi) => [obpi.id, obpi] as const),
  ]);
  const [staleTags, mentions] = await Promise.all([
    findStaleTags(project.host, obpis),
    Promise.all(
      [...catalog.adrs, ...catalog.briefs()].map(
        async ({ file }) => [file, await readMentions(file, project.host)] as const,
      ),
    ),
  ]);
  return {
    project,
    adrs,
    obpis,
    requirements: new Map(requirements.map((entry) => [entry.requirement.id, entry])),
    obpiNamed(id) {
      const current = ledgerOf(project).currentId(id);
      return byName.get(current) ?? byName.get(shortId(current));
    },
    tags,
    staleTags,
    mentions: new Map(mentions),
    verdictOf: (tag) => verdicts.get(tag),
  };
});

async function auditUnlinked(
  project: Project,
  linked: readonly ObpiAudit[],
  tags: readonly Tag[],
): Promise<ObpiAudit[]> {
  const catalog = catalogOf(project);
  const taken = new Set(linked.map(({ brief }) => brief));
  const tagsByRequirement = groupBy(tags, ({ requirement }) => requirement);
  const unlinked = catalog.briefs().filter((brief) => !taken.has(brief));
  return Promise.all(
    unlinked.map(async (brief) => {
      const id = catalog.obpiId(brief);
      const link = { id, brief, entry: ledgerOf(project).obpis.get(id), claims: [] };
      return auditObpi(link, await readBriefBody(brief.file, project.host), tagsByRequirement);
    }),
  );
}
