import {
  adrHeading,
  auditProject,
  displayId,
  standingOf,
  testsOf,
  type AdrAudit,
  type CoveringTest,
  type ObpiAudit,
  type ProjectAudit,
  type RequirementAudit,
} from '../../../core/engines/audit';
import { formatLocation } from '../../../core/text/position';
import { capitalize } from '../../../core/text/wording';
import { childrenFrom, type Branch, type ViewContent } from '../../features/branch';
import { joinFacts } from '../../features/labels';
import type { Icon } from '../../protocol';
import type { Session } from '../../session';
import {
  ADR_STATES,
  describeObpi,
  describeStanding,
  OBPI_STATES,
  requirementLabel,
  TAG_VERDICTS,
} from './labels';

/** ADR → OBPI → REQ → tests. */
export async function auditTree(session: Session): Promise<ViewContent> {
  const audit = await auditProject(session.project);
  return { branches: audit.adrs.map((adr) => adrBranch(session, audit, adr)) };
}

function adrBranch(session: Session, projectAudit: ProjectAudit, audit: AdrAudit): Branch {
  const standing = standingOf(projectAudit.project, audit);
  const { title, location } = adrHeading(audit.adr);
  const { icon } = ADR_STATES[standing.state];
  return {
    key: audit.adr.file.path,
    label: displayId(audit),
    description: joinFacts([...standing.concerns, title]),
    tooltip: `${title}\n${describeStanding(standing)}`,
    icon:
      standing.state === 'passed' && standing.concerns.length > 0 ? TAG_VERDICTS.late.icon : icon,
    location,
    report: { root: session.id, kind: 'audit', id: audit.id },
    children: childrenFrom(audit.obpis, (obpi) => obpiBranch(projectAudit, obpi)),
  };
}

function obpiBranch(projectAudit: ProjectAudit, obpi: ObpiAudit): Branch {
  const { id, body, state, issues, requirements } = obpi;
  const { text, icon } = OBPI_STATES[state];
  const tags = requirements.flatMap((requirement) => requirement.tags);
  return {
    key: id,
    label: displayId(obpi),
    description: joinFacts([state !== 'complete' && text, body?.title]),
    tooltip: [body?.title ?? id, describeObpi(obpi), ...issues.map(capitalize)].join('\n'),
    icon: (state === 'complete' ? warningIcon(projectAudit, tags) : undefined) ?? icon,
    location: obpi.location,
    children: childrenFrom(requirements, (requirement) =>
      requirementBranch(projectAudit, requirement),
    ),
  };
}

function requirementBranch(projectAudit: ProjectAudit, requirement: RequirementAudit): Branch {
  const { text, icon } = requirementLabel(requirement);
  return {
    key: requirement.id,
    label: requirement.id,
    description: joinFacts([text, requirement.text]),
    tooltip: requirement.text,
    icon: warningIcon(projectAudit, requirement.tags) ?? icon,
    location: requirement.location,
    children: childrenFrom(testsOf([requirement]), (test, index) =>
      testBranch(projectAudit, test, index),
    ),
  };
}

function testBranch(
  projectAudit: ProjectAudit,
  { name, shortName, tag, location }: CoveringTest,
  index: number,
): Branch {
  const { text, icon } = TAG_VERDICTS[projectAudit.verdictOf(tag)?.kind ?? 'unchecked'];
  return {
    key: String(index),
    label: shortName,
    description: joinFacts([warningIcon(projectAudit, [tag]) && text, formatLocation(location)]),
    tooltip: `${name}\n${text}`,
    icon,
    location,
  };
}

/** The icon of a backfilled or late tag. Its ancestors show it too, to lead the user there. */
function warningIcon(projectAudit: ProjectAudit, tags: RequirementAudit['tags']): Icon | undefined {
  const kind = tags
    .map((tag) => projectAudit.verdictOf(tag)?.kind)
    .find((each) => each === 'backfill' || each === 'late');
  return kind && TAG_VERDICTS[kind].icon;
}
