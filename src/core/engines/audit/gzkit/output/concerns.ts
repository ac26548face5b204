import { groupBy } from '../../../../collections';
import type { Finding } from '../../../../findings/finding';
import { lazy } from '../../../../memoize';
import { count } from '../../../../text/wording';
import type { ProjectAudit } from '../projectAudit';
import { indexFindings, type Subject } from './attribution';

/** What a check found about the work itself, and whether it ran to its end. */
export interface Problems {
  readonly shown: readonly Finding[];
  /** By a comment or by the baseline. */
  readonly hidden: readonly Finding[];
  readonly hasCrashed: boolean;
}

/** What Problems shows about one ADR, OBPI, REQ or tag, and all that lies under it. */
export interface Concerns {
  /** The errors and warnings. */
  readonly findings: readonly Finding[];
  /** `hidden-error` is an error that Problems leaves out: no alarm, and no pass either. */
  readonly worst: 'error' | 'warning' | 'hidden-error' | undefined;
  /** Such as "1 backfilled tag", errors first. */
  readonly counts: readonly string[];
}

/** The audit, joined to the findings. Every summary of an audit is made from this. */
export interface CheckedAudit extends ProjectAudit {
  readonly concernsAbout: (subjects: readonly Subject[]) => Concerns;
  readonly hasCrashed: boolean;
}

/** What to call a rule's findings. Those of any other rule are counted as errors or warnings. */
const NOUNS: Readonly<Partial<Record<string, readonly [singular: string, plural?: string]>>> = {
  'audit/covers-backfill': ['backfilled tag'],
  'audit/covers-late': ['late tag'],
  'audit/stale-req': ['stale tag'],
  'audit/unknown-req': ['tag on an unknown REQ', 'tags on unknown REQs'],
  'audit/missing-brief': ['missing brief'],
  'audit/duplicate-brief': ['duplicate brief'],
  'audit/missing-evidence': ['section without evidence', 'sections without evidence'],
  'audit/receipt-evidence': ['receipt without evidence', 'receipts without evidence'],
  'audit/ticked-but-open': ['tick ahead of the ledger', 'ticks ahead of the ledger'],
  'audit/status-ahead-of-ledger': ['status ahead of the ledger', 'statuses ahead of the ledger'],
  'audit/uncovered-req': ['uncovered REQ'],
  'audit/unreadable-req': ['unreadable REQ'],
  'audit/deleted-req': ['deleted REQ'],
  'audit/no-reqs': ['brief without REQs', 'briefs without REQs'],
  'id/dangling': ['dangling id'],
  'id/duplicate': ['duplicate id'],
};

export function withProblems(audit: ProjectAudit, problems: Problems): CheckedAudit {
  const shown = lazy(() =>
    indexFindings(
      audit,
      problems.shown.filter(({ severity }) => severity !== 'info'),
    ),
  );
  const hiddenErrors = lazy(() =>
    indexFindings(
      audit,
      problems.hidden.filter(({ severity }) => severity === 'error'),
    ),
  );
  return {
    ...audit,
    hasCrashed: problems.hasCrashed,
    concernsAbout: (subjects) => concernsOf(shown()(subjects), hiddenErrors()(subjects).length),
  };
}

function concernsOf(findings: readonly Finding[], hiddenErrors: number): Concerns {
  const errorsFirst = findings.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  const byNoun = groupBy(errorsFirst, ({ rule, severity }) => NOUNS[rule] ?? severity);
  const counts = [...byNoun].map(([noun, { length }]) =>
    typeof noun === 'string' ? count(length, noun) : count(length, ...noun),
  );
  const hidden = hiddenErrors > 0 ? [count(hiddenErrors, 'hidden error')] : [];
  return { findings, worst: worstOf(errorsFirst[0], hiddenErrors), counts: [...counts, ...hidden] };
}

function worstOf(first: Finding | undefined, hiddenErrors: number): Concerns['worst'] {
  if (first) return first.severity === 'error' ? 'error' : 'warning';
  return hiddenErrors > 0 ? 'hidden-error' : undefined;
}
