import { concat, groupBy, unique } from '../../../collections';
import { fieldValue, frontMatterOf } from '../../../markdown/frontMatter';
import { memoize, reusing } from '../../../memoize';
import type { Project } from '../../../project/project';
import type { Adr } from '../../../specs/gzkit/adr';
import { catalogOf } from '../../../specs/gzkit/catalog';
import { completionOf, type Completion } from '../../../specs/gzkit/completion';
import { readBriefBody, type BriefBody } from '../../../specs/gzkit/documents/briefBody';
import { openingLabel } from '../../../specs/gzkit/header';
import { obpiOf, versionOf } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import { linkObpis, type Link } from '../../../specs/gzkit/linkage';
import { filesMentioning, readTags, type Tag } from '../../../tests/projectTags';
import type { SourceFile } from '../../../text/sourceFile';
import { judgeTag, type JudgeOptions } from '../backfill/verdict';
import { thresholdsOf } from '../thresholds';
import type { AdrAudit, ObpiAudit, ObpiState } from './model';

/** Audits one ADR, and parses no brief or test that has nothing to do with it. */
export async function auditAdr(
  project: Project,
  adr: Adr,
  options: JudgeOptions,
): Promise<AdrAudit> {
  const id = catalogOf(project).adrId(adr);
  const links = await linkObpis(project, adr);
  const bodies = await Promise.all(
    links.map(async ({ brief }) => brief && readBriefBody(brief.file, project.host)),
  );

  const versions = concat([
    [versionOf(id) ?? id],
    ...bodies.map((body) => (body ? versionsIn(body) : [])),
  ]);
  const tests = filesMentioning(project, unique(versions));
  const surroundings = [
    project.host,
    project.config().settings,
    ledgerOf(project),
    thresholdsOf(project).thresholds,
  ];
  const inputs = concat<unknown>([
    [...surroundings, options.exemptions, id],
    ...links.map((link) => [link.id, link.brief, link.duplicates, link.claims.length]),
    tests,
  ]);
  return reuseAudit(adr, inputs, () =>
    judgeAdr(project, { adr, id, links, bodies, tests }, options),
  );
}

/** An edit to one brief or test leaves the audits of all other ADRs as they are. */
const reuseAudit = reusing<Promise<AdrAudit>>();

const versionsIn = memoize(({ requirements }: BriefBody) =>
  unique(requirements.flatMap(({ id }) => versionOf(id) ?? [])),
);

interface Case {
  readonly adr: Adr;
  readonly id: string;
  readonly links: readonly Link[];
  readonly bodies: readonly (BriefBody | undefined)[];
  readonly tests: readonly SourceFile[];
}

async function judgeAdr(
  project: Project,
  { adr, id, links, bodies, tests }: Case,
  options: JudgeOptions,
): Promise<AdrAudit> {
  const tags = await readTags(project, tests);
  const tagsByRequirement = groupBy(tags, ({ requirement }) => requirement);
  const obpis = links.map((link, index) => auditObpi(link, bodies[index], tagsByRequirement));

  const ownerOf = ownersAmong(obpis);
  const judged = tags.flatMap((tag) => {
    const obpi = ownerOf(tag.requirement);
    if (!obpi) return [];
    const verdict = judgeTag(project, tag, obpi.completion.closingReceipt, options);
    return verdict.then((settled) => ({ tag, obpi, verdict: settled }));
  });
  return {
    adr,
    id,
    failsClosed: failsClosed(project, adr, id),
    obpis,
    tags: await Promise.all(judged),
  };
}

export function auditObpi(
  link: Link,
  body: BriefBody | undefined,
  tagsByRequirement: ReadonlyMap<string, readonly Tag[]>,
): ObpiAudit {
  const completion = completionOf(link.entry);
  const issues = issuesOf(link, body, completion);
  const requirements = (body?.requirements ?? []).map((requirement) => ({
    ...requirement,
    tags: tagsByRequirement.get(requirement.id) ?? [],
  }));
  return {
    ...link,
    body,
    completion,
    issues,
    state: stateOf(link, completion, issues),
    requirements,
  };
}

function issuesOf(
  { entry, duplicates }: Link,
  body: BriefBody | undefined,
  completion: Completion,
): string[] {
  if (!body) {
    const source = entry ? 'Linked in ledger' : 'Claimed in the ADR checklist';
    return [`${source} but no OBPI file found.`];
  }
  if (duplicates) return [`its id is already that of ${duplicates.file.path}`];
  const gaps = completion.isCompleted ? body.evidenceGaps : [];
  return [
    ...completion.issues,
    ...gaps.map(({ section, heading }) => `brief's ${section} is ${heading ? 'empty' : 'missing'}`),
  ];
}

function stateOf(
  { brief, entry, duplicates }: Link,
  completion: Completion,
  issues: readonly string[],
): ObpiState {
  if (entry?.withdrawal) return 'withdrawn';
  if (!brief) return 'no-brief';
  if (duplicates) return 'duplicate';
  if (completion.isCompleted) return issues.length === 0 ? 'complete' : 'unproven';
  return entry?.repudiation ? 'repudiated' : 'open';
}

/** A REQ belongs to the brief that defines it, or else to the OBPI that its number names. */
function ownersAmong(obpis: readonly ObpiAudit[]): (requirement: string) => ObpiAudit | undefined {
  const owners = new Map(
    obpis
      .filter(({ duplicates }) => !duplicates)
      .flatMap((obpi) =>
        [obpiOf(obpi.id), ...obpi.requirements.map(({ id }) => id)].map(
          (key) => [key, obpi] as const,
        ),
      ),
  );
  return (requirement) => owners.get(requirement) ?? owners.get(obpiOf(requirement));
}

/** Any one source that says heavy is enough, so that editing a label cannot relax the gate. */
function failsClosed(project: Project, adr: Adr, id: string): boolean {
  const lanes = [
    fieldValue(frontMatterOf(adr.file), 'lane'),
    openingLabel(adr.file, /^lane$/i),
    ledgerOf(project).adrLanes.get(id),
  ];
  return adr.kind === 'foundation' || lanes.some((lane) => /^heavy\b/i.test(lane ?? ''));
}
