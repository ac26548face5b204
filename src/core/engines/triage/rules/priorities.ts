import { modelFindings } from '../../../findings/modelReviews';
import { plainText } from '../../../markdown/plainText';
import { allRows, type TriageContext } from '../context';
import type { IssueRow } from '../documents/issueTable';
import { isBlank } from '../documents/layout';
import { isMarkedExcluded } from '../documents/proposal';
import type { SprintIssue } from '../sprint';
import { atCell, needsIssues, type GateRules, type TriageRule } from './triageRule';

const JUSTIFICATION_LABEL =
  /^\W*(?:justification )?(?:P0\b(?: justification)?|justification(?= ?:))/i;
const MIN_JUSTIFICATION_WORDS = 4;

/** Rows with no readable value in the cell. A duplicate or excluded row may leave it blank. */
export function unrated(context: TriageContext, cell: 'priority' | 'effort'): IssueRow[] {
  const mayBeBlank = (row: IssueRow): boolean =>
    context.duplicates.has(row.number) || isMarkedExcluded(row);
  return allRows(context).filter(
    (row) => row[cell] === undefined && !(isBlank(row.cells[cell].text) && mayBeBlank(row)),
  );
}

export function describeUnrated(row: IssueRow, cell: 'priority' | 'effort'): string {
  const text = plainText(row.cells[cell].text);
  return isBlank(text) ? `#${row.number} has no ${cell}.` : `"${text}" is not a known ${cell}.`;
}

const unknownPriority: TriageRule = {
  id: 'triage/unknown-priority',
  severity: 'error',
  summary: 'A priority is not P0, P1, P2 or P3.',
  advice: 'Write P0, P1, P2 or P3.',
  check: (context) =>
    unrated(context, 'priority').map((row) =>
      atCell(row, 'priority', `${describeUnrated(row, 'priority')} Write P0, P1, P2 or P3.`),
    ),
};

const unjustifiedP0: TriageRule = {
  id: 'triage/unjustified-p0',
  severity: 'error',
  summary: 'A P0 has fewer than four words of justification in its Notes.',
  advice: 'Say what is broken, and whom it harms.',
  needs: needsIssues,
  check: ({ issues }) =>
    issues
      .filter(({ priority }) => priority === 0)
      .flatMap((issue) => {
        const note = plainText(issue.cells.notes?.text ?? '').replace(JUSTIFICATION_LABEL, '');
        const words = note.split(/ |<br ?\/?>/).filter((word) => !isBlank(word));
        if (words.length >= MIN_JUSTIFICATION_WORDS) return [];
        const fault = words.length === 0 ? 'no justification' : 'too vague a justification';
        return atCell(
          issue,
          issue.cells.notes?.text ? 'notes' : 'priority',
          `#${issue.number} is a P0 with ${fault}. In its Notes, say what is broken and whom it harms.`,
        );
      }),
};

const priorityInversion: TriageRule = {
  id: 'triage/priority-inversion',
  severity: 'error',
  summary: 'In the sprint, a P2 or P3 stands above a more urgent P1 or P2.',
  advice: "Order the sprint's rows by priority. Propose Sprint does.",
  *check({ sprint }) {
    let mostUrgent: SprintIssue | undefined;
    for (const issue of sprint?.seats.toReversed() ?? []) {
      // A P0 may stand anywhere in the sprint.
      if (!issue.priority) continue;
      if (!mostUrgent?.priority || issue.priority <= mostUrgent.priority) {
        mostUrgent = issue;
        continue;
      }
      const { row, priority } = mostUrgent;
      yield atCell(
        issue.row,
        'priority',
        `#${issue.row.number} is a P${issue.priority}, but stands above #${row.number}, a P${priority}. Order the sprint by priority.`,
        { related: [atCell(row, 'priority', `#${row.number}, which is more urgent`)] },
      );
    }
  },
};

export const urgencyInversion: TriageRule = {
  id: 'triage/model-urgency-inversion',
  severity: 'error',
  summary: 'An issue is clearly more urgent than one of higher priority in its domain.',
  advice:
    'Compare the two issues yourself. Swap their priorities, or say in the Notes why they stand.',
  question:
    'An issue is clearly more urgent than one with a higher priority in the same domain. Quote the title of the one that is rated too low, and name the other.',
  check: ({ project, report }) => modelFindings(project, report, urgencyInversion.id),
};

export const priorityGate: GateRules = {
  failing: [unknownPriority, unjustifiedP0, priorityInversion, urgencyInversion],
  advisory: [],
};
