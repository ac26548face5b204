import { groupBy } from '../../../../collections';
import type { TestResults } from '../../../../evidence/results/testResults';
import type { Finding } from '../../../../findings/finding';
import { lazy } from '../../../../memoize';
import { count } from '../../../../text/wording';
import type { ProjectAudit } from '../projectAudit';
import { RESULT_RULES } from '../rules/resultRules';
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
  /** For a label that already says "failed", and so need not add "1 failing test". */
  readonly countsBesideResults: readonly string[];
}

/** The audit, joined to the findings. Every summary of an audit is made from this. */
export interface CheckedAudit extends ProjectAudit {
  readonly results: TestResults;
  readonly concernsAbout: (subjects: readonly Subject[]) => Concerns;
  readonly hasCrashed: boolean;
}

/** What to call a rule's findings. Those of any other rule are counted as errors or warnings. */
const NOUNS: Readonly<Partial<Record<string, readonly [singular: string, plural?: string]>>> = {
  'audit/covers-backfill': ['backfilled tag'],
  'audit/failing-test': ['failing test'],
  'audit/no-passing-test': ['REQ with no passing test', 'REQs with no passing test'],
  'audit/covers-late': ['late tag'],
  'audit/stale-req': ['tag on a reworded REQ', 'tags on reworded REQs'],
  'audit/hollow-tag': ['tag without a real test', 'tags without a real test'],
  'audit/unread-tag': ['unread tag'],
  'audit/unknown-req': ['tag on an unknown REQ', 'tags on unknown REQs'],
  'audit/missing-brief': ['missing brief'],
  'audit/duplicate-brief': ['duplicate brief'],
  'audit/missing-evidence': ['section without evidence', 'sections without evidence'],
  'audit/receipt-evidence': ['receipt without evidence', 'receipts without evidence'],
  'audit/ticked-but-open': ['tick without a receipt', 'ticks without a receipt'],
  'audit/status-ahead-of-ledger': [
    'done status without a receipt',
    'done statuses without a receipt',
  ],
  'audit/uncovered-req': ['uncovered REQ'],
  'audit/unreadable-req': ['unreadable REQ'],
  'audit/deleted-req': ['deleted REQ'],
  'audit/no-reqs': ['brief without REQs', 'briefs without REQs'],
  'id/dangling': ['unknown id'],
  'id/duplicate': ['duplicate id'],
};

export function withProblems(
  audit: ProjectAudit,
  problems: Problems,
  results: TestResults,
): CheckedAudit {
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
    results,
    hasCrashed: problems.hasCrashed,
    concernsAbout: (subjects) => concernsOf(shown()(subjects), hiddenErrors()(subjects).length),
  };
}

function concernsOf(findings: readonly Finding[], hiddenErrors: number): Concerns {
  const errorsFirst = findings.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  const hidden = hiddenErrors > 0 ? [count(hiddenErrors, 'hidden error')] : [];
  const others = errorsFirst.filter(({ rule }) => !RESULT_RULES.some(({ id }) => id === rule));
  return {
    findings,
    worst: worstOf(errorsFirst[0], hiddenErrors),
    counts: [...countByNoun(errorsFirst), ...hidden],
    countsBesideResults: [...countByNoun(others), ...hidden],
  };
}

function countByNoun(findings: readonly Finding[]): string[] {
  return [...groupBy(findings, ({ rule, severity }) => NOUNS[rule] ?? severity)].map(
    ([noun, { length }]) =>
      typeof noun === 'string' ? count(length, noun) : count(length, ...noun),
  );
}

function worstOf(first: Finding | undefined, hiddenErrors: number): Concerns['worst'] {
  if (first) return first.severity === 'error' ? 'error' : 'warning';
  return hiddenErrors > 0 ? 'hidden-error' : undefined;
}
