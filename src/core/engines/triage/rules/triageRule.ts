import { reportAt, type Report, type Rule } from '../../../findings/rule';
import type { TriageContext } from '../context';
import type { IssueRow } from '../documents/issueTable';

export type TriageRule = Rule<TriageContext>;

export interface GateRules {
  /** A finding fails the gate. An input that one of these rules needs leaves it unverified. */
  readonly failing: readonly TriageRule[];
  /** Findings are notes, and do not change the gate's status. */
  readonly advisory: readonly TriageRule[];
  /** What the gate lacks to pass, even though its rules can run and may fail it. */
  readonly needs?: (context: TriageContext) => string | undefined;
}

/** Reports on a cell, or on the row's number if the cell is empty or missing. */
export function atCell(
  { file, cells }: IssueRow,
  name: keyof IssueRow['cells'],
  message: string,
  more?: Partial<Report>,
): Report {
  const cell = cells[name];
  return reportAt(file, cell?.text ? cell : cells.number, message, more);
}

export function needsIssues({ issues }: TriageContext): string | undefined {
  return issues.length === 0 ? 'a table of triaged issues' : undefined;
}

const MAX_LISTED = 5;

/** "#1, #2 and 7 more". */
export function listNumbers(issues: readonly { readonly number: number }[]): string {
  const shown = issues.slice(0, MAX_LISTED).map(({ number }) => `#${number}`);
  const hidden = issues.length - shown.length;
  return shown.join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}
