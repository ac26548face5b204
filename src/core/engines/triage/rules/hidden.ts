import { uniqueBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { find } from '../../../markdown/prose';
import type { Span } from '../../../text/position';
import { count, oneLine } from '../../../text/wording';
import type { TriageContext } from '../context';
import { layoutOf } from '../documents/layout';
import { titleSpanOf } from '../documents/report';
import { isCoverageEnough } from '../tracker/coverage';
import { LIST_COMMAND, PAGES_COMMAND } from '../tracker/issueList';
import { isDismissed, priorityOf } from '../tracker/labels';
import { atCell, listNumbers, type GateRules, type TriageRule } from './triageRule';

function tableSpan({ report, tables }: TriageContext): Span {
  return tables[0]?.grid.header ?? titleSpanOf(report);
}

const hiddenIssue: TriageRule = {
  id: 'triage/hidden-issue',
  severity: 'error',
  summary: 'An open P0 or P1 of the tracker has no row in the report.',
  advice:
    'Give the issue a row, or correct its label in the tracker. While one is missing, the report is rejected.',
  needs({ tracker }) {
    if (!tracker) return "the tracker's open issues";
    return 'failure' in tracker
      ? `the issues of ${tracker.source}, which could not be read: ${tracker.failure}`
      : undefined;
  },
  check(context) {
    const { report, issues, openIssues = [] } = context;
    const triaged = new Set(issues.map(({ number }) => number));
    return uniqueBy(openIssues, ({ number }) => number).flatMap((issue) => {
      const { number, title } = issue;
      const priority = priorityOf(issue) ?? Infinity;
      if (priority > 1 || triaged.has(number) || isDismissed(issue)) return [];
      const pattern = new RegExp(`#${number}\\b`);
      const mention = layoutOf(report).lines.find(({ text }) => pattern.test(text));
      const name = title ? `#${number} "${oneLine(title)}"` : `#${number}`;
      return reportAt(
        report,
        (mention && find(mention, pattern)) ?? tableSpan(context),
        `${name} is an open P${priority} with no row in the issue table. Triage it${mention ? ': a mention is not enough' : ''}.`,
      );
    });
  },
};

const loweredPriority: TriageRule = {
  id: 'triage/lowered-priority',
  severity: 'warning',
  summary: 'A P0 or P1 of the tracker is triaged as less urgent.',
  advice: 'Correct the row, or the label in the tracker.',
  check({ issues, openIssues = [], tracker }) {
    const labelled = new Map(openIssues.map((issue) => [issue.number, priorityOf(issue)]));
    return issues.flatMap((issue) => {
      const label = labelled.get(issue.number) ?? Infinity;
      if (label > 1 || (issue.priority ?? 0) <= label) return [];
      return atCell(
        issue,
        'priority',
        `#${issue.number} is labelled P${label} in ${tracker?.source}. Make the two agree.`,
      );
    });
  },
};

const lowCoverage: TriageRule = {
  id: 'triage/low-coverage',
  severity: 'warning',
  summary: 'A report covers no more than 80% of the open issues that its query selects.',
  advice: 'Triage the rest of the target area, or state the narrower query that was really run.',
  check(context) {
    const { report, coverage } = context;
    if (!coverage || isCoverageEnough(coverage) !== false) return [];
    const { covered, total, missing } = coverage;
    const message = `The report covers ${covered} of the ${count(total, 'open issue')} in its target area, and needs more than 80%. Triage ${listNumbers(missing)}, or narrow its query.`;
    return [reportAt(report, tableSpan(context), message)];
  },
};

const unlabelledTracker: TriageRule = {
  id: 'triage/unlabelled-tracker',
  severity: 'info',
  summary: 'No open issue has a priority label, so G2 had nothing to find.',
  advice: 'Apply the priority labels in the tracker, so that G2 has something to check.',
  check(context) {
    const { report, openIssues, tracker } = context;
    if (!openIssues || openIssues.some((issue) => priorityOf(issue) !== undefined)) return [];
    const message = `No open issue in ${tracker?.source} has a label such as priority/P1, so passing G2 proves little.`;
    return [reportAt(report, tableSpan(context), message)];
  },
};

const partialIssueList: TriageRule = {
  id: 'triage/partial-issue-list',
  severity: 'warning',
  summary: 'The issue list stops at a usual limit, such as 30, so G2 cannot pass.',
  advice: `Write the file again with "${LIST_COMMAND}". If that is the whole list, use "${PAGES_COMMAND}".`,
  *check(context) {
    const limit = limitOf(context);
    if (limit === undefined) return;
    const message = `${context.tracker?.source} stops at exactly ${limit} issues, so it was probably cut short. ${partialIssueList.advice}`;
    yield reportAt(context.report, tableSpan(context), message);
  },
};

function limitOf({ tracker }: TriageContext): number | undefined {
  return tracker && 'issues' in tracker ? tracker.cutShortAt : undefined;
}

const invalidIssueList: TriageRule = {
  id: 'triage/invalid-issue-list',
  severity: 'error',
  summary: 'The issue list that the configuration names is missing or faulty.',
  advice: `Write the file again with "${LIST_COMMAND}".`,
  obstacle: 'input',
  check: ({ problems }) => problems,
};

export const hiddenGate: GateRules = {
  failing: [hiddenIssue],
  advisory: [loweredPriority, lowCoverage, unlabelledTracker, partialIssueList, invalidIssueList],
  needs: (context) =>
    limitOf(context) === undefined ? undefined : "the whole list of the tracker's open issues",
};
