import type { CodeLens, Command } from 'vscode-languageserver';
import { groupBy } from '../../../core/collections';
import {
  adrHeading,
  auditProject,
  mayBeAudited,
  standingOf,
  testsOf,
  type AdrAudit,
  type ObpiAudit,
  type ProjectAudit,
  type RequirementAudit,
} from '../../../core/engines/audit';
import type { Project } from '../../../core/project/project';
import type { Location } from '../../../core/text/position';
import { count } from '../../../core/text/wording';
import { addressOf } from '../../features/branch';
import { clientCommand } from '../../features/command';
import { joinFacts, withIcon } from '../../features/labels';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { ADR_STATES, describeObpi, OBPI_STATES, requirementLabel } from './labels';

export async function auditLenses({ session, file }: ProjectFile): Promise<CodeLens[]> {
  if (!mayBeAudited(file.path)) return [];
  const { project } = session;
  const audit = await auditProject(project);
  const adr = audit.adrs.find((each) => each.adr.file === file);
  const obpi = audit.obpis.find(({ brief }) => brief?.file === file);
  return [
    ...(adr ? adrLenses(session, project, adr) : []),
    ...(obpi ? briefLenses(session, audit, obpi) : []),
  ];
}

function adrLenses(session: Session, project: Project, audit: AdrAudit): CodeLens[] {
  const { state, concerns, progress, coverage } = standingOf(project, audit);
  const { location } = adrHeading(audit.adr);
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

function briefLenses(session: Session, { adrs }: ProjectAudit, obpi: ObpiAudit): CodeLens[] {
  const parent = adrs.find(({ obpis }) => obpis.includes(obpi));
  const address = parent && addressOf('audit', session, parent.adr.file.path, obpi.id);
  const title = withIcon({ ...OBPI_STATES[obpi.state], text: describeObpi(obpi) });
  const stateLens =
    obpi.body &&
    lens(
      obpi.body.location,
      address ? clientCommand(title, 'specwarden.reveal', address) : textOnly(title),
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

function testsCommand(
  session: Session,
  requirement: RequirementAudit,
  requirementCount: number,
): Command {
  const { text } = requirementLabel(requirement);
  const title = requirementCount > 1 ? `${text} for ${count(requirementCount, 'REQ')}` : text;
  const locations = testsOf([requirement]).map(({ location }) => session.locate(location));
  if (locations.length > 0) {
    return clientCommand(title, 'specwarden.showLocations', {
      from: session.locate(requirement.location),
      locations,
    });
  }
  if (!requirement.owesTest) return textOnly(title);
  return clientCommand(
    `${title} · copy tag`,
    'specwarden.copyText',
    `@covers("${requirement.id}")`,
  );
}

function lens({ range }: Location, command: Command): CodeLens {
  return { range, command };
}

function textOnly(title: string): Command {
  return { title, command: '' };
}
