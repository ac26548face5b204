import { reportAt, type Report, type Rule } from '../../../findings/rule';
import type { TriageContext } from '../context';
import type { IssueRow } from '../documents/issueTable';

export type TriageRule = Rule<TriageContext>;

export interface GateRules {
  readonly failing: readonly TriageRule[];
  readonly advisory: readonly TriageRule[];
  /** What the gate lacks to be checked in full, if anything. */
  readonly needs: (context: TriageContext) => string | undefined;
}

/** An empty or missing cell has nothing to underline, so its row's number stands in. */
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

const LONGEST_LIST = 5;

/** "#1, #2 and 7 more". */
export function listNumbers(issues: readonly { readonly number: number }[]): string {
  const shown = issues.slice(0, LONGEST_LIST).map(({ number }) => `#${number}`);
  const hidden = issues.length - shown.length;
  return shown.join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}
