import {
  adrHeading,
  describeStanding,
  displayId,
  obpiSubjects,
  requirementSubjects,
  standingOf,
  summarizeRuns,
  testsOf,
  type AdrAudit,
  type CheckedAudit,
  type Concerns,
  type CoveringTest,
  type ObpiAudit,
  type RequirementAudit,
} from '../../../core/engines/audit';
import { formatLocation } from '../../../core/text/position';
import { capitalize } from '../../../core/text/wording';
import { childrenFrom, type Branch, type ViewContent } from '../../features/branch';
import { EXEMPT, joinFacts, RESULT_ICONS } from '../../features/labels';
import type { Session } from '../../session';
import { currentAudit } from './currentAudit';
import {
  adrLabel,
  iconOver,
  OBPI_STATES,
  obpiLabel,
  requirementLabel,
  TAG_VERDICTS,
} from './labels';

const MESSAGES_IN_A_TOOLTIP = 3;

/** ADR → OBPI → REQ → tests. A finding marks its node and every node above it. */
export async function auditTree(session: Session): Promise<ViewContent> {
  const audit = await currentAudit(session);
  return { branches: audit.adrs.map((adr) => adrBranch(session, audit, adr)) };
}

function adrBranch(session: Session, audit: CheckedAudit, adr: AdrAudit): Branch {
  const standing = standingOf(audit, adr);
  const { title, location } = adrHeading(adr.adr);
  return {
    key: adr.adr.file.path,
    label: displayId(adr),
    description: joinFacts([...standing.verdict.slice(1), title]),
    tooltip: tooltipOf([title, describeStanding(standing)], standing.concerns),
    icon: adrLabel(standing).icon,
    location,
    report: { root: session.id, kind: 'audit', id: adr.id },
    children: childrenFrom(adr.obpis, (obpi) => obpiBranch(audit, obpi)),
  };
}

function obpiBranch(audit: CheckedAudit, obpi: ObpiAudit): Branch {
  const { id, body, state, issues, requirements } = obpi;
  const { text, icon } = obpiLabel(audit, obpi);
  const concerns = audit.concernsAbout(obpiSubjects(obpi));
  return {
    key: id,
    label: displayId(obpi),
    description: joinFacts([
      state !== 'complete' && OBPI_STATES[state].text,
      ...concerns.counts,
      body?.title,
    ]),
    tooltip: tooltipOf([body?.title ?? id, text, ...issues.map(capitalize)], concerns),
    icon,
    location: obpi.location,
    children: childrenFrom(requirements, (requirement) => requirementBranch(audit, requirement)),
  };
}

function requirementBranch(audit: CheckedAudit, requirement: RequirementAudit): Branch {
  const { text, icon } = requirementLabel(audit, [requirement]);
  const tests = testsOf([
    { ...requirement, tags: [...requirement.tags, ...requirement.hollowTags] },
  ]);
  return {
    key: requirement.id,
    label: requirement.id,
    description: joinFacts([text, requirement.text]),
    tooltip: tooltipOf([requirement.text], audit.concernsAbout(requirementSubjects(requirement))),
    icon,
    location: requirement.location,
    children: childrenFrom(tests, (test, index) =>
      testBranch(audit, test, index, requirement.hollowTags.includes(test.tag)),
    ),
  };
}

function testBranch(
  audit: CheckedAudit,
  { name, shortName, tag, location }: CoveringTest,
  index: number,
  isHollow: boolean,
): Branch {
  const verdict = audit.verdictOf(tag)?.kind ?? 'unchecked';
  const concerns = audit.concernsAbout([tag]);
  const { state, outcome, detail } = summarizeRuns([tag], audit.results);
  const notRun = { id: verdict === 'unresolvable' ? 'question' : 'beaker' };
  const ownIcon = state ? RESULT_ICONS[state] : notRun;
  return {
    key: String(index),
    label: shortName,
    description: joinFacts([outcome, ...concerns.countsBesideResults, formatLocation(location)]),
    tooltip: tooltipOf(
      [name, joinFacts([capitalize(outcome), detail]), TAG_VERDICTS[verdict]],
      concerns,
    ),
    icon: iconOver(concerns, isHollow ? EXEMPT : ownIcon),
    location,
  };
}

function tooltipOf(lines: readonly string[], { findings }: Concerns): string {
  const messages = findings.slice(0, MESSAGES_IN_A_TOOLTIP).map(({ message }) => message);
  const left = findings.length - messages.length;
  return [...lines, ...messages, ...(left > 0 ? [`And ${left} more in Problems.`] : [])].join('\n');
}
