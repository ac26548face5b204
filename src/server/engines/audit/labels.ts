import {
  coverageOf,
  testsOf,
  type ObpiAudit,
  type ObpiState,
  type RequirementAudit,
  type Standing,
  type Verdict,
} from '../../../core/engines/audit';
import { count } from '../../../core/text/wording';
import { BAD, DOUBTFUL, EXEMPT, GOOD, joinFacts, PENDING, type Label } from '../../features/labels';
import type { Icon } from '../../protocol';

const TEST: Icon = { id: 'beaker' };

export const ADR_STATES: Readonly<Record<Standing['state'], Label>> = {
  passed: { text: 'Audit passed', icon: GOOD },
  'in-progress': { text: 'In progress', icon: PENDING },
  failed: { text: 'Audit failed', icon: BAD },
  unchecked: { text: 'Not fully checked', icon: { ...DOUBTFUL, id: 'question' } },
};

export const OBPI_STATES: Readonly<Record<ObpiState, Label>> = {
  complete: { text: 'Complete', icon: GOOD },
  unproven: { text: 'Completed without evidence', icon: BAD },
  open: { text: 'Not completed yet', icon: PENDING },
  repudiated: { text: 'Repudiated', icon: DOUBTFUL },
  withdrawn: { text: 'Withdrawn', icon: EXEMPT },
  duplicate: { text: 'Duplicate id', icon: BAD },
  'no-brief': { text: 'No brief', icon: BAD },
};

export const TAG_VERDICTS: Readonly<Record<Verdict['kind'], Label>> = {
  backfill: { text: 'Backfilled', icon: DOUBTFUL },
  late: { text: 'Late', icon: DOUBTFUL },
  excused: { text: 'Excused', icon: TEST },
  cleared: { text: 'Cleared by a rewrite', icon: TEST },
  independent: { text: 'Independent', icon: TEST },
  unresolvable: { text: 'Unresolvable', icon: { id: 'question' } },
  unchecked: { text: 'Not checked for backfill', icon: TEST },
};

export function requirementLabel(requirement: RequirementAudit): Label {
  const tests = testsOf([requirement]).length;
  if (tests > 0) return { text: count(tests, 'test'), icon: GOOD };
  if (requirement.owesTest) return { text: '0 tests', icon: PENDING };
  return { text: `No test owed (${requirement.kind})`, icon: EXEMPT };
}

export function describeObpi({ state, requirements }: ObpiAudit): string {
  const { covered, total } = coverageOf(requirements);
  return joinFacts([
    OBPI_STATES[state].text,
    total > 0 && `${covered}/${count(total, 'REQ')} covered`,
  ]);
}

export function describeStanding({ state, progress, coverage, concerns }: Standing): string {
  return joinFacts([ADR_STATES[state].text, ...concerns, progress, coverage]);
}
