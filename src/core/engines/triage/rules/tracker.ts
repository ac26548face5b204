/** Rules on the tracker itself: whether its issues are fit to pass G2. */

import { groupBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import type { Span } from '../../../text/position';
import { oneLine } from '../../../text/wording';
import type { TriageContext } from '../context';
import { titleSpanOf } from '../documents/report';
import { LIST_COMMAND, PAGES_COMMAND } from '../tracker/issueList';
import { isDismissed } from '../tracker/labels';
import type { OpenIssue } from '../tracker/openIssues';
import { listNumbers, type TriageRule } from './triageRule';

export function tableSpan({ report, tables }: TriageContext): Span {
  return tables[0]?.grid.header ?? titleSpanOf(report);
}

export function untriaged({ openIssues = [] }: TriageContext): OpenIssue[] {
  return openIssues.filter((issue) => !issue.isTriaged && !isDismissed(issue));
}

export function listOpen({ index }: TriageContext, issues: readonly OpenIssue[]): string {
  return listNumbers(issues, (issue) => index.referenceTo(issue));
}

/** A tracker that was asked for, and failed or was cut short, withholds approval. */
export function isTrackerBroken({ tracker }: TriageContext): boolean {
  return tracker !== undefined && ('failure' in tracker || tracker.cutShortAt !== undefined);
}

/** Why finding no hidden issue in this tracker would prove nothing. */
export function needsSoundTracker(context: TriageContext): string | undefined {
  const { tracker } = context;
  if (!tracker || 'failure' in tracker) return undefined;
  if (tracker.cutShortAt !== undefined) return "the whole list of the tracker's open issues";
  if (isUnrelated(context)) return 'a tracker that has an issue in common with the report';
  if (ambiguousIssues(context).length > 0) return 'the meaning of each priority label';
  return tracker.isOutdated ? `a new answer from ${tracker.source}` : undefined;
}

function isUnrelated({ issues, openIssues }: TriageContext): boolean {
  return issues.length > 0 && openIssues?.every(({ isTriaged }) => !isTriaged) === true;
}

function ambiguousIssues(context: TriageContext): OpenIssue[] {
  return untriaged(context).filter(({ ambiguousLabel }) => ambiguousLabel !== undefined);
}

const unrelatedTracker: TriageRule = {
  id: 'triage/unrelated-tracker',
  severity: 'info',
  summary:
    'No issue of the report is open in the tracker, so the check for hidden urgent issues (G2) cannot pass.',
  advice:
    "Give all the open issues of the report's own repository. The report may also be an old one.",
  *check(context) {
    if (!isUnrelated(context)) return;
    const message = `No issue of this report is open in ${context.tracker?.source}, so the check for hidden urgent issues (G2) cannot pass. Check that it is the right repository, and the whole list.`;
    yield reportAt(context.report, tableSpan(context), message);
  },
};

const ambiguousLabel: TriageRule = {
  id: 'triage/ambiguous-label',
  severity: 'warning',
  summary:
    'An open issue with no row has a label that may mean P0 or P1, so the check for hidden urgent issues (G2) cannot pass.',
  advice: 'Triage the issue, or give the label its priority under triage.priorityLabels.',
  check: (context) =>
    [...groupBy(ambiguousIssues(context), (issue) => oneLine(issue.ambiguousLabel ?? ''))].map(
      ([label, issues]) =>
        reportAt(
          context.report,
          tableSpan(context),
          `The label "${label}" is ambiguous: it may mean P0 or P1. Triage ${listOpen(context, issues)}, or give the label its priority under triage.priorityLabels.`,
          { subject: label },
        ),
    ),
};

const unlabelledTracker: TriageRule = {
  id: 'triage/unlabelled-tracker',
  severity: 'info',
  summary:
    'No open issue has a priority label, so the check for hidden urgent issues (G2) had nothing to find.',
  advice: 'Apply the priority labels in the tracker, or list your own under triage.priorityLabels.',
  *check(context) {
    const { report, openIssues, tracker } = context;
    if (!openIssues || openIssues.some(({ priority }) => priority !== undefined)) return;
    if (needsSoundTracker(context) !== undefined) return;
    const message = `No open issue in ${tracker?.source} has a label such as priority/P1, so the check for hidden urgent issues (G2) proves little.`;
    yield reportAt(report, tableSpan(context), message);
  },
};

const partialIssueList: TriageRule = {
  id: 'triage/partial-issue-list',
  severity: 'warning',
  summary: 'The issue list stops at a usual limit, such as 30, so the report is not approved.',
  advice: `Ask GitHub with Read Tracker Issues, or write the file again with "${LIST_COMMAND}". If that is the whole list, use "${PAGES_COMMAND}".`,
  *check(context) {
    const { report, tracker } = context;
    if (!tracker || 'failure' in tracker || tracker.cutShortAt === undefined) return;
    const message = `${tracker.source} stops at exactly ${tracker.cutShortAt} issues, so it was probably cut short. ${partialIssueList.advice}`;
    yield reportAt(report, tableSpan(context), message);
  },
};

const invalidIssueList: TriageRule = {
  id: 'triage/invalid-issue-list',
  severity: 'error',
  summary: 'The tracker or issue list that was asked for is missing or faulty.',
  advice: `Ask GitHub with Read Tracker Issues, or write the file again with "${LIST_COMMAND}".`,
  obstacle: 'input',
  check(context) {
    const { report, tracker, problems } = context;
    if (problems.length > 0 || !tracker || !('failure' in tracker)) return problems;
    return [
      reportAt(
        report,
        tableSpan(context),
        `${tracker.source} could not be read: ${tracker.failure}.`,
      ),
    ];
  },
};

export const trackerRules = [
  unrelatedTracker,
  ambiguousLabel,
  unlabelledTracker,
  partialIssueList,
  invalidIssueList,
];
