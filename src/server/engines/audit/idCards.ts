import { groupBy } from '../../../core/collections';
import {
  adrHeading,
  adrNamed,
  describeStanding,
  displayId,
  standingOf,
  summarizeRuns,
  testsOf,
  type CheckedAudit,
  type CoveringTest,
  type Mention,
  type ObpiAudit,
} from '../../../core/engines/audit';
import { rankFoundations } from '../../../core/engines/ranking';
import { formatLocation } from '../../../core/text/position';
import { capitalize, count } from '../../../core/text/wording';
import { joinFacts } from '../../features/labels';
import { bullets, link, md, paragraphs, type Markdown } from '../../features/markdown';
import type { Session } from '../../session';
import { OBPI_STATES, obpiLabel, requirementLabel } from './labels';

/** The title, state and covering tests of an ADR, OBPI or REQ. Undefined for an unknown id. */
export function describeId(
  session: Session,
  audit: CheckedAudit,
  { kind, id }: Mention,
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

function adrCard(session: Session, projectAudit: CheckedAudit, id: string): Markdown | undefined {
  const { project, adrs } = projectAudit;
  const adr = adrNamed(projectAudit, id);
  if (!adr) return undefined;
  const { title, location } = adrHeading(adr);
  const audit = adrs.find((each) => each.adr === adr);
  const ranked = rankFoundations(project).find((each) => each.adr === adr);
  const obpis = audit?.obpis ?? [];
  return paragraphs([
    md`**${link(session, displayId(adr), location)}** ${title}`,
    joinFacts([
      `${capitalize(adr.kind)} ADR`,
      adr.status,
      ranked && `rank ${ranked.rank}, score ${ranked.entry.priority_score}`,
    ]),
    audit && describeStanding(standingOf(projectAudit, audit)),
    bullets(
      obpis.map((obpi) => md`${obpiLink(session, obpi)} ${obpiLabel(projectAudit, obpi).text}`),
    ),
    testFiles(session, obpis),
  ]);
}

function obpiCard(session: Session, audit: CheckedAudit, id: string): Markdown | undefined {
  const obpi = audit.obpiNamed(id);
  if (!obpi) return undefined;
  const requirements = obpi.requirements.map(
    (requirement) =>
      md`${link(session, requirement.id, requirement.location)} ${requirementLabel(audit, [requirement]).text}`,
  );
  return paragraphs([
    md`**${obpiLink(session, obpi)}** ${obpi.body?.title ?? ''}`,
    obpiLabel(audit, obpi).text,
    obpi.state === 'unproven' && `${capitalize(obpi.issues.join('; '))}.`,
    bullets(requirements),
    testFiles(session, [obpi]),
  ]);
}

function requirementCard(session: Session, audit: CheckedAudit, id: string): Markdown | undefined {
  const { requirement, obpi } = audit.requirementNamed(id) ?? {};
  if (!requirement || !obpi) return undefined;
  const testLink = ({ name, tag, location }: CoveringTest): Markdown => {
    const { outcome, detail } = summarizeRuns([tag], audit.results);
    return md`${link(session, name, location)} ${joinFacts([formatLocation(location), outcome, detail])}`;
  };
  return paragraphs([
    md`**${link(session, id, requirement.location)}** ${requirement.text}`,
    md`${obpiLink(session, obpi)} ${joinFacts([OBPI_STATES[obpi.state].text, requirementLabel(audit, [requirement]).text])}`,
    bullets(testsOf([requirement]).map(testLink)),
  ]);
}

function obpiLink(session: Session, obpi: ObpiAudit): Markdown {
  const id = displayId(obpi);
  return obpi.body ? link(session, id, obpi.body.location) : md`${id}`;
}

function testFiles(session: Session, obpis: readonly ObpiAudit[]): Markdown | undefined {
  const tests = testsOf(obpis.flatMap(({ requirements }) => requirements));
  const files = [...groupBy(tests, ({ location }) => location.path)].flatMap(
    ([path, [first, ...rest]]) =>
      first ? md`${link(session, path, first.location)} ${count(rest.length + 1, 'test')}` : [],
  );
  return files.length > 0 ? paragraphs(['Covering tests:', bullets(files)]) : undefined;
}
