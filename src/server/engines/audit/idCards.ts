import { groupBy, uniqueBy } from '../../../core/collections';
import { standingOf, type ObpiAudit, type ProjectAudit } from '../../../core/engines/audit';
import { rankFoundations } from '../../../core/engines/ranking';
import { catalogOf } from '../../../core/specs/gzkit/catalog';
import { headingOf } from '../../../core/specs/gzkit/header';
import { shortId, type GzkitId } from '../../../core/specs/gzkit/ids';
import { testName, type Tag } from '../../../core/tests/projectTags';
import { formatLocation } from '../../../core/text/position';
import { capitalize, count } from '../../../core/text/wording';
import type { Session } from '../../session';
import {
  describeObpi,
  describeStanding,
  joinFacts,
  OBPI_STATES,
  requirementLabel,
  testsOf,
} from '../../features/labels';
import { bullets, link, md, paragraphs, type Markdown } from '../../features/markdown';

/** The title, state and covering tests of what an id names. Undefined if it names nothing. */
export function describeId(
  session: Session,
  audit: ProjectAudit,
  { kind, id }: Pick<GzkitId, 'kind' | 'id'>,
): Markdown | undefined {
  switch (kind) {
    case 'ADR':
      return adrCard(session, audit, id);
    case 'OBPI':
      return obpiCard(session, audit, id);
    case 'REQ':
      return requirementCard(session, audit, id);
  }
}

function adrCard(
  session: Session,
  { project, adrs }: ProjectAudit,
  id: string,
): Markdown | undefined {
  const adr = catalogOf(project).adrMeantBy(id);
  if (!adr) return undefined;
  const { title, location } = headingOf(adr.file);
  const audit = adrs.find((each) => each.adr === adr);
  const ranked = rankFoundations(project).find((each) => each.adr === adr);
  const obpis = audit?.obpis ?? [];
  return paragraphs([
    md`**${link(session, shortId(adr.id), location)}** ${title}`,
    joinFacts([
      `${capitalize(adr.kind)} ADR`,
      adr.status,
      ranked && `rank ${ranked.rank}, score ${ranked.entry.priority_score}`,
    ]),
    audit && describeStanding(standingOf(project, audit)),
    bullets(obpis.map((obpi) => md`${obpiLink(session, obpi)} ${describeObpi(obpi)}`)),
    testFiles(session, obpis),
  ]);
}

function obpiCard(session: Session, { obpiNamed }: ProjectAudit, id: string): Markdown | undefined {
  const obpi = obpiNamed(id);
  if (!obpi) return undefined;
  const requirements = obpi.requirements.map(
    (requirement) =>
      md`${link(session, requirement.id, requirement.location)} ${requirementLabel(requirement).text}`,
  );
  return paragraphs([
    md`**${obpiLink(session, obpi)}** ${obpi.body?.title ?? ''}`,
    describeObpi(obpi),
    obpi.state === 'unproven' && `${capitalize(obpi.issues.join('; '))}.`,
    bullets(requirements),
    testFiles(session, [obpi]),
  ]);
}

function requirementCard(
  session: Session,
  { requirementNamed }: ProjectAudit,
  id: string,
): Markdown | undefined {
  const { requirement, obpi } = requirementNamed(id) ?? {};
  if (!requirement || !obpi) return undefined;
  const testLink = (tag: Tag): Markdown =>
    md`${link(session, testName(tag), tag.location)} ${formatLocation(tag.location)}`;
  return paragraphs([
    md`**${link(session, id, requirement.location)}** ${requirement.text}`,
    md`${obpiLink(session, obpi)} ${joinFacts([OBPI_STATES[obpi.state].text, requirementLabel(requirement).text])}`,
    bullets(testsOf(requirement).map(testLink)),
  ]);
}

function obpiLink(session: Session, { id, body }: ObpiAudit): Markdown {
  return body ? link(session, shortId(id), body.location) : md`${shortId(id)}`;
}

function testFiles(session: Session, obpis: readonly ObpiAudit[]): Markdown | undefined {
  const tags = obpis.flatMap(({ requirements }) => requirements).flatMap(({ tags }) => tags);
  const tests = uniqueBy(tags, ({ test }) => test);
  const files = [...groupBy(tests, ({ file }) => file.path)].flatMap(([path, [first, ...rest]]) =>
    first ? md`${link(session, path, first.location)} ${count(rest.length + 1, 'test')}` : [],
  );
  return files.length > 0 ? paragraphs(['Covering tests:', bullets(files)]) : undefined;
}
