/** The words and icons for each state, shared by hovers, lenses and trees. */

import { uniqueBy } from '../../core/collections';
import {
  coverageOf,
  owesTest,
  type ObpiAudit,
  type ObpiState,
  type RequirementAudit,
  type Standing,
  type Verdict,
} from '../../core/engines/audit';
import { formatScore, type PrdReview } from '../../core/engines/prd';
import { verdictName, type GateStatus, type TriageReview } from '../../core/engines/triage';
import type { Severity } from '../../core/findings/finding';
import type { Tag } from '../../core/tests/projectTags';
import { capitalize, count } from '../../core/text/wording';
import type { Icon } from '../protocol';

export interface Label {
  readonly text: string;
  readonly icon: Icon;
}

const GOOD: Icon = { id: 'pass', color: 'testing.iconPassed' };
const BAD: Icon = { id: 'error', color: 'testing.iconFailed' };
const DOUBTFUL: Icon = { id: 'warning', color: 'list.warningForeground' };
const PENDING: Icon = { id: 'circle-large-outline' };
const EXEMPT: Icon = { id: 'circle-slash' };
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

export const REVIEW_ICONS: Readonly<Record<PrdReview['verdict'], Icon>> = {
  pass: GOOD,
  revise: DOUBTFUL,
  block: BAD,
};
export const SEVERITY_ICONS: Readonly<Record<Severity, Icon>> = {
  error: BAD,
  warning: DOUBTFUL,
  info: { id: 'info', color: 'editorInfo.foreground' },
};

export function plainStatusIcon(status: string): Icon {
  if (/^(?:accepted|approved|adopted|implemented|active|decided)/i.test(status)) return GOOD;
  return /^(?:super[sc]eded|deprecated|rejected|withdrawn|obsolete|reverted)/i.test(status)
    ? EXEMPT
    : PENDING;
}

export const GATE_ICONS: Readonly<Record<GateStatus, Icon>> = {
  pass: GOOD,
  fail: BAD,
  unverified: { id: 'question' },
};

export function triageLabel({ verdict }: TriageReview): Label {
  const icons = { approved: GOOD, changes_requested: DOUBTFUL, rejected: BAD };
  return { text: verdictName(verdict), icon: icons[verdict] };
}

export function reviewLabel({ verdict, weighted }: PrdReview): Label {
  return {
    text: joinFacts([capitalize(verdict), formatScore(weighted)]),
    icon: REVIEW_ICONS[verdict],
  };
}

/** For a lens, which can show icons only in its text. */
export function withIcon({ icon, text }: Label): string {
  return `$(${icon.id}) ${text}`;
}

export function requirementLabel(requirement: RequirementAudit): Label {
  const tests = testsOf(requirement).length;
  if (tests > 0) return { text: count(tests, 'test'), icon: GOOD };
  if (owesTest(requirement)) return { text: '0 tests', icon: PENDING };
  return { text: `No test owed (${requirement.kind})`, icon: EXEMPT };
}

/** One tag for each test, however often that test names the REQ. */
export function testsOf({ tags }: RequirementAudit): Tag[] {
  return uniqueBy(tags, ({ test }) => test);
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

export function joinFacts(facts: readonly (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}
