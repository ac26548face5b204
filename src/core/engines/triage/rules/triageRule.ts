import { reportAt, type Report, type Rule } from '../../../findings/rule';
import type { TriageContext } from '../context';
import { nameOf, type IssueRef } from '../documents/issueRef';
import type { IssueRow } from '../documents/issueTable';

export interface TriageRuleReport extends Report {
  /** Set by an advisory rule on a case that is grave enough to fail its gate. */
  readonly failsGate?: boolean;
}

export type TriageRule = Rule<TriageContext, TriageRuleReport>;

export const GRAVE = { severity: 'error', failsGate: true } as const;

export interface GateRules {
  /** A finding fails the gate. An input that one of these rules needs leaves it unverified. */
  readonly failing: readonly TriageRule[];
  /** Findings are notes, and do not change the gate's status unless they are `GRAVE`. */
  readonly advisory: readonly TriageRule[];
  /** What the gate lacks to pass, even though its rules can run and may fail it. */
  readonly needs?: (context: TriageContext) => string | undefined;
}

/** Reports on a cell, or on the row's number if the cell is empty or missing. */
export function atCell(
  { file, cells }: IssueRow,
  name: keyof IssueRow['cells'],
  message: string,
  more?: Partial<TriageRuleReport>,
): TriageRuleReport {
  const cell = cells[name];
  return reportAt(file, cell?.text ? cell : cells.number, message, more);
}

export function needsIssues({ issues }: TriageContext): string | undefined {
  return issues.length === 0 ? 'a table of triaged issues' : undefined;
}

const MAX_LISTED = 5;

/** "#1, #2 and 7 more". */
export function listNumbers(issues: readonly IssueRef[], name = nameOf): string {
  const shown = issues.slice(0, MAX_LISTED).map((issue) => name(issue));
  const hidden = issues.length - shown.length;
  return shown.join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}
