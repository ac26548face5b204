import { concat, unique } from '../../../collections';
import { TagIndex } from '../../../evidence/coverage';
import { remember, reusing } from '../../../memoize';
import type { Host } from '../../../project/ports';
import type { Project } from '../../../project/project';
import { catalogOf } from '../../../specs/gzkit';
import type { Adr } from '../../../specs/gzkit/adr';
import { readAdrBody } from '../../../specs/gzkit/documents/adrBody';
import { readBriefBody } from '../../../specs/gzkit/documents/briefBody';
import { obpiOf, versionOf } from '../../../specs/gzkit/ids';
import { linkObpis, type ObpiLink } from '../../../specs/gzkit/linkage';
import { readObpi } from '../../../specs/gzkit/obpi';
import { judgeTag, type ClaimedTag, type JudgeOptions } from '../backfill/verdict';
import { thresholdsOf } from '../thresholds';
import { auditObpi } from './auditObpi';
import { deletedRequirementsOf } from './deletedRequirements';
import { formerIdsIn } from './formerIds';
import type { AdrAudit, AdrReading, ObpiAudit, OwnedTag } from './model';
import { readReqTags, testFilesNaming, type JudgedTags } from './testFiles';

/** An edit to one brief or test leaves the readings of all other ADRs as they are. */
const reuseReading = reusing<AdrReading>();

/** The audit's first stage, which needs no git. It parses only this ADR's briefs and tests. */
export async function readAdrWork(project: Project, adr: Adr): Promise<AdrReading> {
  const { host } = project;
  const catalog = catalogOf(project);
  const id = catalog.adrId(adr);
  const links = linkObpis(catalog, adr);
  const { versions, linkInputs } = remember(linkSummaries, links, () => summarize(links, host));
  const tests = testFilesNaming(project, unique([versionOf(id) ?? id, ...versions]));
  const judged = await readReqTags(project, tests);

  // Verdicts and findings are memoized on the reading, so their inputs are listed too.
  const inputs = concat<unknown>([
    [id, catalog.ledger, host, project.config().settings, thresholdsOf(project).thresholds],
    linkInputs,
    // The fix for a missing brief may take its layout from the project's last one.
    links.some(({ brief }) => !brief) ? catalog.briefs().slice(-1) : [],
    tests,
    // A test's strength also depends on its helpers in other files.
    ...[...judged.flaws].map(([tag, { why }]) => [tag, why]),
  ]);
  return reuseReading(adr, inputs, () => joinTests(project, adr, links, judged));
}

/** The second stage: judges each tag by its history. */
export async function judgeTags(
  project: Project,
  reading: AdrReading,
  options: JudgeOptions,
): Promise<AdrAudit> {
  const tags = reading.ownedTags.map(async (owned) => ({
    ...owned,
    verdict: await judgeTag(project, claimedTag(project, owned), options),
  }));
  const deleted = deletedRequirementsOf(project, reading.obpis);
  return { ...reading, tags: await Promise.all(tags), deletedRequirements: await deleted };
}

export function claimedTag({ host }: Project, { tag, obpi, flaw }: OwnedTag): ClaimedTag {
  return {
    tag,
    claims: obpi.claims.filter(({ source }) => source === 'receipt'),
    formerIds: formerIdsIn(obpi, tag.requirement, host),
    isSound: flaw === undefined,
  };
}

interface LinkSummary {
  /** The ADR versions of the REQs in the briefs. */
  readonly versions: readonly string[];
  /** What a reading takes from the links. */
  readonly linkInputs: readonly unknown[];
}

const linkSummaries = new WeakMap<readonly ObpiLink[], LinkSummary>();

function summarize(links: readonly ObpiLink[], host: Host): LinkSummary {
  const requirements = links.flatMap(({ brief }) =>
    brief ? readBriefBody(brief.file, host).requirements : [],
  );
  return {
    versions: unique(requirements.flatMap(({ id }) => versionOf(id) ?? [])),
    linkInputs: links.flatMap((link) => [link.id, link.brief, link.duplicates, link.rows.length]),
  };
}

function joinTests(
  project: Project,
  adr: Adr,
  links: readonly ObpiLink[],
  { tags, problems, flaws }: JudgedTags,
): AdrReading {
  const catalog = catalogOf(project);
  const tagIndex = new TagIndex(tags, flaws);
  const obpis = links.map((link) => auditObpi(readObpi(link, catalog), tagIndex));
  const ownerOf = ownersAmong(obpis);
  const id = catalog.adrId(adr);
  const body = readAdrBody(adr.file, project.host);
  // Any one source that says heavy is enough, so that editing a label cannot relax the gate.
  const lanes = [...body.lanes, catalog.ledger.adrLanes.get(id) ?? ''];
  return {
    adr,
    id,
    body,
    failsClosed: adr.kind === 'foundation' || lanes.some((lane) => /^heavy\b/i.test(lane)),
    obpis,
    ownedTags: tags.flatMap((tag) => {
      const obpi = ownerOf(tag.requirement);
      return obpi ? { tag, obpi, flaw: flaws.get(tag) } : [];
    }),
    unparsedTests: problems,
  };
}

/** A REQ belongs to the brief that defines it, or else to the OBPI that its number names. */
function ownersAmong(obpis: readonly ObpiAudit[]): (requirement: string) => ObpiAudit | undefined {
  const owners = new Map<string, ObpiAudit>();
  for (const obpi of obpis.filter(({ duplicates }) => !duplicates))
    for (const key of [obpiOf(obpi.id), ...obpi.requirements.map(({ id }) => id)])
      owners.set(key, obpi);
  return (requirement) => owners.get(requirement) ?? owners.get(obpiOf(requirement));
}
