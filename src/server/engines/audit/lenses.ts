import type { CodeLens, Command } from 'vscode-languageserver';
import { groupBy, only } from '../../../core/collections';
import {
  adrHeading,
  displayId,
  mayBeAudited,
  standingOf,
  tagFormsFor,
  testsOf,
  type AdrAudit,
  type CheckedAudit,
  type ObpiAudit,
  type RequirementAudit,
} from '../../../core/engines/audit';
import type { Location } from '../../../core/text/position';
import { addressOf } from '../../features/branch';
import { clientCommand } from '../../features/command';
import { BAD, DOUBTFUL, joinFacts, withIcon } from '../../features/labels';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';
import { needsReceipt } from './completion';
import { currentAudit } from './currentAudit';
import { adrLabel, obpiLabel, requirementLabel } from './labels';

export async function auditLenses({ session, file }: ProjectFile): Promise<CodeLens[]> {
  if (!mayBeAudited(file.path)) return [];
  const audit = await currentAudit(session);
  const adr = audit.adrs.find((each) => each.adr.file.path === file.path);
  const obpi = audit.obpis.find(({ brief }) => brief?.file.path === file.path);
  return [
    ...(adr ? adrLenses(session, audit, adr) : []),
    ...(obpi ? briefLenses(session, audit, obpi) : []),
  ];
}

function adrLenses(session: Session, audit: CheckedAudit, adr: AdrAudit): CodeLens[] {
  const standing = standingOf(audit, adr);
  const { location } = adrHeading(adr.adr);
  const report = { root: session.id, kind: 'audit', id: adr.id } as const;
  const address = addressOf('audit', session, adr.adr.file.path);
  return [
    lens(location, clientCommand(withIcon(adrLabel(standing)), 'specwarden.openReport', report)),
    lens(location, clientCommand(joinFacts(standing.progress), 'specwarden.reveal', address)),
  ];
}

function briefLenses(session: Session, audit: CheckedAudit, obpi: ObpiAudit): CodeLens[] {
  const parent = audit.adrs.find(({ obpis }) => obpis.includes(obpi));
  const address = parent && addressOf('audit', session, parent.adr.file.path, obpi.id);
  const title = withIcon(obpiLabel(audit, obpi));
  const stateLens =
    obpi.body &&
    lens(
      obpi.body.location,
      address ? clientCommand(title, 'specwarden.reveal', address) : textOnly(title),
    );

  // The REQs of a range share a line, and so they share a lens.
  const byLine = groupBy(obpi.requirements, ({ location }) => location.range.start.line);
  const requirementLenses = [...byLine.values()].flatMap(([first, ...rest]) =>
    first ? lens(first.location, testsCommand(session, audit, obpi, [first, ...rest])) : [],
  );
  const completeLens =
    parent &&
    needsReceipt(obpi) &&
    lens(
      obpi.location,
      clientCommand('Complete Brief…', 'specwarden.completeThisBrief', {
        root: session.id,
        id: displayId(obpi),
      }),
    );
  return [stateLens, completeLens, ...requirementLenses].flatMap((each) => each || []);
}

function testsCommand(
  session: Session,
  audit: CheckedAudit,
  obpi: ObpiAudit,
  requirements: readonly [RequirementAudit, ...RequirementAudit[]],
): Command {
  const [{ id, location, owesTest }] = requirements;
  const label = requirementLabel(audit, requirements);
  const title = label.icon === BAD || label.icon === DOUBTFUL ? withIcon(label) : label.text;
  const locations = testsOf(requirements).map((test) => session.locate(test.location));
  if (locations.length > 0) {
    const from = session.locate(location);
    return clientCommand(title, 'specwarden.showLocations', { from, locations });
  }
  if (!owesTest) return textOnly(title);
  const forms = tagFormsFor(audit, obpi, id).map(({ text, languages }) => ({
    text,
    purpose: `For a test in ${languages.join(', ')}`,
  }));
  const [offer, form] = [`${title} · copy tag`, only(forms)];
  return form
    ? clientCommand(offer, 'specwarden.copyText', form.text)
    : clientCommand(offer, 'specwarden.copyOneOf', forms);
}

function lens({ range }: Location, command: Command): CodeLens {
  return { range, command };
}

function textOnly(title: string): Command {
  return { title, command: '' };
}
