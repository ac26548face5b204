import type { CodeLens, Command } from 'vscode-languageserver';
import { groupBy } from '../../../core/collections';
import {
  auditProject,
  owesTest,
  standingOf,
  type AdrAudit,
  type ObpiAudit,
  type ProjectAudit,
  type RequirementAudit,
} from '../../../core/engines/audit';
import { rankFoundations } from '../../../core/engines/ranking';
import type { Project } from '../../../core/project/project';
import { isAdrPath } from '../../../core/specs/gzkit/adr';
import { isBriefPath } from '../../../core/specs/gzkit/brief';
import { headingOf } from '../../../core/specs/gzkit/header';
import type { Location } from '../../../core/text/position';
import { count } from '../../../core/text/wording';
import type { Session } from '../../session';
import { addressOf } from '../../features/trees';
import type { ProjectFile } from '../../workspace';
import { clientCommand } from '../../features/command';
import {
  ADR_STATES,
  describeObpi,
  joinFacts,
  OBPI_STATES,
  requirementLabel,
  testsOf,
  withIcon,
} from '../../features/labels';

export async function recordLenses({ session, file }: ProjectFile): Promise<CodeLens[]> {
  if (!isAdrPath(file.path) && !isBriefPath(file.path)) return [];
  const { project } = session;
  const audit = await auditProject(project);
  const adr = audit.adrs.find((each) => each.adr.file === file);
  const obpi = audit.obpis.find(({ brief }) => brief?.file === file);
  return [
    ...(adr ? [...auditLenses(session, project, adr), ...rankLenses(session, project, adr)] : []),
    ...(obpi ? briefLenses(session, audit, obpi) : []),
  ];
}

function auditLenses(session: Session, project: Project, audit: AdrAudit): CodeLens[] {
  const { state, concerns, progress, coverage } = standingOf(project, audit);
  const { location } = headingOf(audit.adr.file);
  const verdict = joinFacts([withIcon(ADR_STATES[state]), ...concerns]);
  const report = { root: session.id, kind: 'audit', id: audit.id } as const;
  return [
    lens(location, clientCommand(verdict, 'specwarden.openReport', report)),
    lens(
      location,
      clientCommand(
        joinFacts([progress, coverage]),
        'specwarden.reveal',
        addressOf('audit', session, audit.adr.file.path),
      ),
    ),
  ];
}

function rankLenses(session: Session, project: Project, { adr }: AdrAudit): CodeLens[] {
  const ranking = rankFoundations(project);
  const ranked = ranking.find((each) => each.adr === adr);
  if (!ranked) return [];
  const title = `$(list-ordered) Rank ${ranked.rank} of ${ranking.length} · score ${ranked.entry.priority_score}`;
  const address = addressOf('ranking', session, ranked.entry.id);
  return [lens(headingOf(adr.file).location, clientCommand(title, 'specwarden.reveal', address))];
}

function briefLenses(session: Session, { adrs }: ProjectAudit, obpi: ObpiAudit): CodeLens[] {
  const parent = adrs.find(({ obpis }) => obpis.includes(obpi));
  const address = parent && addressOf('audit', session, parent.adr.file.path, obpi.id);
  const title = withIcon({ ...OBPI_STATES[obpi.state], text: describeObpi(obpi) });
  const stateLens =
    obpi.body &&
    lens(
      obpi.body.location,
      address ? clientCommand(title, 'specwarden.reveal', address) : inert(title),
    );

  // The REQs of a range share a line, and so they share a lens.
  const byLine = groupBy(obpi.requirements, ({ location }) => location.range.start.line);
  const requirementLenses = [...byLine.values()].flatMap(([first, ...rest]) =>
    first
      ? lens(
          first.location,
          testsCommand(
            session,
            { ...first, tags: [first, ...rest].flatMap(({ tags }) => tags) },
            rest.length + 1,
          ),
        )
      : [],
  );
  return [...(stateLens ? [stateLens] : []), ...requirementLenses];
}

function testsCommand(session: Session, requirement: RequirementAudit, howMany: number): Command {
  const { text } = requirementLabel(requirement);
  const title = howMany > 1 ? `${text} for ${count(howMany, 'REQ')}` : text;
  const locations = testsOf(requirement).map(({ location }) => session.locate(location));
  if (locations.length > 0) {
    return clientCommand(title, 'specwarden.showLocations', {
      from: session.locate(requirement.location),
      locations,
    });
  }
  if (!owesTest(requirement)) return inert(title);
  return clientCommand(
    `${title} · copy tag`,
    'specwarden.copyText',
    `@covers("${requirement.id}")`,
  );
}

function lens({ range }: Location, command: Command): CodeLens {
  return { range, command };
}

function inert(title: string): Command {
  return { title, command: '' };
}
