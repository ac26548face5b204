import { concat, groupBy } from '../../../collections';
import { findStaleTags, type StaleTag } from '../../../evidence/staleness';
import { lazy, memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import type { Adr } from '../../../specs/gzkit/adr';
import { catalogOf } from '../../../specs/gzkit/catalog';
import { readAdrBody } from '../../../specs/gzkit/documents/adrBody';
import { readBriefBody } from '../../../specs/gzkit/documents/briefBody';
import type { GzkitId } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import { filesMentioning, readTags, type Tag } from '../../../tests/projectTags';
import type { SourceFile } from '../../../text/sourceFile';
import type { Verdict } from '../backfill/verdict';
import { auditAdr, auditObpi } from './auditAdr';
import type { AdrAudit, ObpiAudit, RequirementAudit } from './model';
import { vocabularyOf, type Vocabulary } from './vocabulary';

/** The audit of every ADR, and of what belongs to none. Rules and editor features read this. */
export interface ProjectAudit {
  readonly project: Project;
  readonly adrs: readonly AdrAudit[];
  /** Every OBPI, including briefs that are withdrawn or that no ADR claims. */
  readonly obpis: readonly ObpiAudit[];
  /** Those of them that are in no ADR's audit. */
  readonly unlinked: readonly ObpiAudit[];
  readonly vocabulary: Vocabulary;
  readonly requirementNamed: (
    id: string,
  ) => { requirement: RequirementAudit; obpi: ObpiAudit } | undefined;
  /** By its id, old or current, with its slug or without. */
  readonly obpiNamed: (id: string) => ObpiAudit | undefined;
  readonly tags: readonly Tag[];
  readonly staleTags: readonly StaleTag[];
  readonly prose: readonly Prose[];
  /** Undefined for a tag that no audited OBPI owns. */
  readonly verdictOf: (tag: Tag) => Verdict | undefined;
}

/** The ids in the prose of one ADR or brief. */
export interface Prose {
  readonly file: SourceFile;
  readonly mentions: readonly GzkitId[];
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

  const linked = concat(adrs.map(({ obpis }) => obpis));
  const unlinked = await auditUnlinked(project, linked, tags);
  const obpis = [...linked, ...unlinked];
  const [staleTags, adrBodies] = await Promise.all([
    findStaleTags(project.host, [...adrs.map((adr) => adr.obpis), unlinked]),
    Promise.all(catalog.adrs.map(({ file }) => readAdrBody(file, project.host))),
  ]);
  const prose: Prose[] = catalog.adrs.map(({ file }, index) => ({
    file,
    mentions: adrBodies[index]?.mentions ?? [],
  }));
  for (const { brief, body } of obpis)
    if (brief && body) prose.push({ file: brief.file, mentions: body.mentions });

  const vocabulary = vocabularyOf(project, obpis);
  // Backwards, so that a live brief wins over a withdrawn one that numbers a REQ the same.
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
  const verdicts = lazy(
    () => new Map(adrs.flatMap((adr) => adr.tags.map(({ tag, verdict }) => [tag, verdict]))),
  );
  return {
    project,
    adrs,
    obpis,
    unlinked,
    vocabulary,
    requirementNamed: (id) => requirements().get(id),
    obpiNamed: (id) => obpis[vocabulary.placeOfObpi(id) ?? -1],
    tags,
    staleTags,
    prose,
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
