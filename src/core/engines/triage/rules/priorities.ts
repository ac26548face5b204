import { unique } from '../../../collections';
import { modelFindings } from '../../../findings/modelReviews';
import type { Report } from '../../../findings/rule';
import { plainText } from '../../../markdown/plainText';
import { wordsOf } from '../../../markdown/prose';
import { allRows, type TriageContext } from '../context';
import { nameOf } from '../documents/issueRef';
import type { IssueRow } from '../documents/issueTable';
import { isBlank, withoutMarkup } from '../documents/layout';
import { isMarkedExcluded, partsOf } from '../documents/proposal';
import type { SprintIssue } from '../sprint';
import { atCell, needsIssues, type GateRules, type TriageRule } from './triageRule';

const JUSTIFICATION_LABEL =
  /^\W*(?:justification )?(?:P0\b(?: justification)?|justification(?= ?:))/i;
const PLACEHOLDER =
  /^\W*(?:todo|tbd|tbc|fixme|to be (?:written|added|filled|determined)|lorem ipsum)\b/i;
const MIN_JUSTIFICATION_WORDS = 4;

/** Rows with no readable value in the cell. A duplicate or excluded row may leave it blank. */
export function unrated(context: TriageContext, cell: 'priority' | 'effort'): IssueRow[] {
  const mayBeBlank = (row: IssueRow): boolean =>
    context.duplicates.originals.has(context.index.find(row) ?? row) || isMarkedExcluded(row);
  return allRows(context).filter(
    (row) => row[cell] === undefined && !(isBlank(row.cells[cell].text) && mayBeBlank(row)),
  );
}

export function describeUnrated(row: IssueRow, cell: 'priority' | 'effort'): string {
  const text = plainText(row.cells[cell].text);
  return isBlank(text) ? `${nameOf(row)} has no ${cell}.` : `"${text}" is not a known ${cell}.`;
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
  check: ({ issues, sprint }) =>
    // A P0 that only the sprint has must not skip both the capacity and the reason.
    [...issues, ...(sprint?.seats ?? []).flatMap(({ row, triaged }) => (triaged ? [] : row))]
      .filter(({ priority }) => priority === 0)
      .flatMap((issue) => {
        if (isJustified(issue)) return [];
        const fault =
          justificationOf(issue).length === 0 ? 'no justification' : 'too vague a justification';
        return atCell(
          issue,
          issue.cells.notes?.text ? 'notes' : 'priority',
          `${nameOf(issue)} is a P0 with ${fault}. In its Notes, say what is broken and whom it harms.`,
        );
      }),
};

export function isJustified(issue: IssueRow): boolean {
  return justificationOf(issue).length >= MIN_JUSTIFICATION_WORDS;
}

/** The distinct words of the Notes. Placeholders and a copy of the title give no reason. */
function justificationOf({ cells, title }: IssueRow): string[] {
  const note = plainText(withoutMarkup(cells.notes?.text ?? ''))
    .replace(JUSTIFICATION_LABEL, '')
    .replace(/<[^<>]*>/g, ' ');
  if (PLACEHOLDER.test(note) || wordsOf(note).join() === wordsOf(title).join()) return [];
  return unique(
    note
      .toLowerCase()
      .split(' ')
      .filter((word) => !isBlank(word)),
  );
}

const priorityInversion: TriageRule = {
  id: 'triage/priority-inversion',
  severity: 'error',
  summary: 'In the sprint, a P2 or P3 stands above a more urgent P1 or P2.',
  advice: "Order the sprint's rows by priority, or run Propose Sprint to have that done.",
  // Each week or team has an order of its own.
  check: ({ sprint }) =>
    (sprint ? partsOf(sprint.proposal) : []).flatMap((tables) => {
      const rows = new Set(tables.flatMap((table) => table.rows));
      return [...inversionsIn(sprint?.seats.filter(({ row }) => rows.has(row)) ?? [])];
    }),
};

function* inversionsIn(seats: readonly SprintIssue[]): Iterable<Report> {
  let mostUrgent: SprintIssue | undefined;
  for (const issue of seats.toReversed()) {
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
      `${nameOf(issue.row)} is a P${issue.priority}, but stands above ${nameOf(row)}, a P${priority}. Order the sprint by priority.`,
      { related: [atCell(row, 'priority', `${nameOf(row)}, which is more urgent`)] },
    );
  }
}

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
