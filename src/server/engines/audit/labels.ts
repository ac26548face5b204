import {
  coverageOf,
  obpiSubjects,
  requirementSubjects,
  summarizeRuns,
  testsOf,
  type CheckedAudit,
  type Concerns,
  type ObpiAudit,
  type ObpiState,
  type RequirementAudit,
  type Standing,
  type Verdict,
} from '../../../core/engines/audit';
import { count } from '../../../core/text/wording';
import {
  BAD,
  DOUBTFUL,
  EXEMPT,
  GOOD,
  joinFacts,
  PENDING,
  RESULT_ICONS,
  type Label,
} from '../../features/labels';
import type { Icon } from '../../protocol';

/** A fault that Problems does not show. */
const KNOWN_FAULT: Icon = { id: 'eye-closed' };

/** Red and yellow come from findings alone, so no state has those colours of its own. */
const CONCERN_ICONS = { error: BAD, warning: DOUBTFUL, 'hidden-error': KNOWN_FAULT };

const ADR_ICONS: Readonly<Record<Standing['state'], Icon>> = {
  passed: GOOD,
  warned: DOUBTFUL,
  failed: BAD,
  'in-progress': PENDING,
  'known-faults': KNOWN_FAULT,
  unchecked: { ...DOUBTFUL, id: 'question' },
};

export const OBPI_STATES: Readonly<Record<ObpiState, Label>> = {
  complete: { text: 'Complete', icon: GOOD },
  unproven: { text: 'Completed without evidence', icon: KNOWN_FAULT },
  open: { text: 'Not completed yet', icon: PENDING },
  repudiated: { text: 'Completion taken back', icon: { id: 'discard' } },
  withdrawn: { text: 'Withdrawn', icon: EXEMPT },
  duplicate: { text: 'Duplicate id', icon: KNOWN_FAULT },
  'no-brief': { text: 'No brief', icon: PENDING },
};

export const TAG_VERDICTS: Readonly<Record<Verdict['kind'], string>> = {
  backfill: 'Backfilled',
  late: 'Late',
  excused: 'Excused',
  cleared: 'Cleared by a rewrite',
  independent: 'Not backfilled',
  unresolvable: 'History unavailable',
  unchecked: 'Not checked for backfill',
};

/** The icon of the worst finding, or else the given one. */
export function iconOver({ worst }: Concerns, otherwise: Icon): Icon {
  return worst ? CONCERN_ICONS[worst] : otherwise;
}

export function adrLabel({ state, verdict, concerns }: Standing): Label {
  return { text: joinFacts(verdict), icon: iconOver(concerns, ADR_ICONS[state]) };
}

export function obpiLabel(audit: CheckedAudit, obpi: ObpiAudit): Label {
  const concerns = audit.concernsAbout(obpiSubjects(obpi));
  const { text, icon } = OBPI_STATES[obpi.state];
  const { covered, total } = coverageOf(obpi.requirements);
  const coverage = total > 0 && `${covered}/${count(total, 'REQ')} covered`;
  return { text: joinFacts([text, ...concerns.counts, coverage]), icon: iconOver(concerns, icon) };
}

/** For one REQ, or for the REQs of a range, which share a line. */
export function requirementLabel(
  audit: CheckedAudit,
  requirements: readonly [RequirementAudit, ...RequirementAudit[]],
): Label {
  const concerns = audit.concernsAbout(requirements.flatMap(requirementSubjects));
  const { text, icon } = testsLabel(requirements);
  const shared = requirements.length > 1 ? ` for ${count(requirements.length, 'REQ')}` : '';
  const tags = requirements.flatMap((requirement) => requirement.tags);
  const { state, outcome } = summarizeRuns(tags, audit.results);
  return {
    text: joinFacts([text + shared, tags.length > 0 && outcome, ...concerns.countsBesideResults]),
    icon: iconOver(concerns, state ? RESULT_ICONS[state] : icon),
  };
}

export function testsLabel(
  requirements: readonly [RequirementAudit, ...RequirementAudit[]],
): Label {
  const [{ owesTest, kind }] = requirements;
  const tests = testsOf(requirements).length;
  if (tests > 0) return { text: count(tests, 'test'), icon: GOOD };
  if (owesTest) return { text: '0 tests', icon: PENDING };
  return { text: `No test needed (${kind})`, icon: EXEMPT };
}
