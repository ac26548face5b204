import {
  auditProject,
  standingOf,
  type AdrAudit,
  type ObpiAudit,
  type ProjectAudit,
  type RequirementAudit,
} from '../../../core/engines/audit';
import { headingOf } from '../../../core/specs/gzkit/header';
import { shortId } from '../../../core/specs/gzkit/ids';
import { ledgerOf } from '../../../core/specs/gzkit/ledger';
import { plainAdrsOf } from '../../../core/specs/plainAdr/discover';
import { testName, type Tag } from '../../../core/tests/projectTags';
import { formatLocation } from '../../../core/text/position';
import { capitalize } from '../../../core/text/wording';
import {
  ADR_STATES,
  describeObpi,
  describeStanding,
  joinFacts,
  OBPI_STATES,
  requirementLabel,
  TAG_VERDICTS,
  testsOf,
} from '../../features/labels';
import type { Icon } from '../../protocol';
import type { Session } from '../../session';
import { childrenFrom, type Branch, type ProjectTree } from '../../features/branch';
import { plainAdrBranch } from '../adr/tree';

/** ADR → OBPI → REQ → tests, and then the plain ADRs. */
export async function auditTree(session: Session): Promise<ProjectTree> {
  const audit = await auditProject(session.project);
  return {
    branches: [
      ...audit.adrs.map((adr) => adrBranch(session, audit, adr)),
      ...plainAdrsOf(session.project).map(plainAdrBranch),
    ],
  };
}

function adrBranch(session: Session, whole: ProjectAudit, audit: AdrAudit): Branch {
  const standing = standingOf(whole.project, audit);
  const { title, location } = headingOf(audit.adr.file);
  const { icon } = ADR_STATES[standing.state];
  return {
    key: audit.adr.file.path,
    label: shortId(audit.id),
    description: joinFacts([...standing.concerns, title]),
    tooltip: `${title}\n${describeStanding(standing)}`,
    icon:
      standing.state === 'passed' && standing.concerns.length > 0 ? TAG_VERDICTS.late.icon : icon,
    location,
    report: { root: session.id, kind: 'audit', id: audit.id },
    children: childrenFrom(audit.obpis, (obpi) => obpiBranch(whole, obpi)),
  };
}

function obpiBranch(whole: ProjectAudit, obpi: ObpiAudit): Branch {
  const { id, body, claims, entry, state, issues, requirements } = obpi;
  const { text, icon } = OBPI_STATES[state];
  const tags = requirements.flatMap((requirement) => requirement.tags);
  return {
    key: id,
    label: shortId(id),
    description: joinFacts([state !== 'complete' && text, body?.title]),
    tooltip: [body?.title ?? id, describeObpi(obpi), ...issues.map(capitalize)].join('\n'),
    icon: (state === 'complete' ? flagAmong(whole, tags) : undefined) ?? icon,
    location:
      body?.location ??
      claims[0]?.location ??
      (entry && ledgerOf(whole.project).locate(entry.created)),
    children: childrenFrom(requirements, (requirement) => requirementBranch(whole, requirement)),
  };
}

function requirementBranch(whole: ProjectAudit, requirement: RequirementAudit): Branch {
  const { text, icon } = requirementLabel(requirement);
  return {
    key: requirement.id,
    label: requirement.id,
    description: joinFacts([text, requirement.text]),
    tooltip: requirement.text,
    icon: flagAmong(whole, requirement.tags) ?? icon,
    location: requirement.location,
    children: childrenFrom(testsOf(requirement), (tag, index) => testBranch(whole, tag, index)),
  };
}

function testBranch(whole: ProjectAudit, tag: Tag, index: number): Branch {
  const { text, icon } = TAG_VERDICTS[whole.verdictOf(tag)?.kind ?? 'unchecked'];
  return {
    key: String(index),
    label: tag.test.names.at(-1) ?? testName(tag),
    description: joinFacts([flagAmong(whole, [tag]) && text, formatLocation(tag.location)]),
    tooltip: `${testName(tag)}\n${text}`,
    icon,
    location: tag.location,
  };
}

/** A flagged tag shows on every node above it, so that the icons lead the way down. */
function flagAmong(whole: ProjectAudit, tags: readonly Tag[]): Icon | undefined {
  const kind = tags
    .map((tag) => whole.verdictOf(tag)?.kind)
    .find((each) => each === 'backfill' || each === 'late');
  return kind && TAG_VERDICTS[kind].icon;
}
