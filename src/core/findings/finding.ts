import { countLeading } from '../collections';
import { memoize } from '../memoize';
import type { TextEdit } from '../text/edit';
import { compareText } from '../text/order';
import { comparePositions, type Position } from '../text/position';
import type { Problem } from '../text/problem';

export type Severity = 'error' | 'warning' | 'info';

export interface Finding extends Problem {
  readonly rule: string;
  readonly severity: Severity;
  /** Other places that explain this one. */
  readonly related?: readonly Problem[];
  readonly fix?: Fix;
  /** Identifies the finding in a baseline, for when its line and message are not distinctive. */
  readonly subject?: string;
}

/** A remedy that the user may choose. */
export type Fix = { readonly title: string } & (
  | {
      readonly edits: readonly TextEdit[];
      /** The file to edit, if it is not the finding's own. `check --fix` leaves such a fix. */
      readonly path?: string;
      /** Keeps one fix of an otherwise safe rule from `check --fix`. */
      readonly needsReview?: boolean;
    }
  | { readonly create: NewFile }
  | { readonly ask: InputPrompt }
);

/** Asks the user a question, and inserts `prefix`, their answer and `suffix`. */
export interface InputPrompt {
  readonly prompt: string;
  readonly position: Position;
  readonly prefix: string;
  readonly suffix?: string;
}

export interface NewFile {
  readonly path: string;
  readonly text: string;
}

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

/** Errors first. */
export function bySeverity(a: Pick<Finding, 'severity'>, b: Pick<Finding, 'severity'>): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export function compareFindings(a: Finding, b: Finding): number {
  return (
    compareText(a.location.path, b.location.path) ||
    comparePositions(a.location.range.start, b.location.range.start) ||
    compareText(a.rule, b.rule) ||
    compareText(a.message, b.message)
  );
}

const sorted = memoize((findings: readonly Finding[]) => findings.toSorted(compareFindings));

/** Merges lists in order. An edit seldom changes the longest list, so its sort is memoized. */
export function inOrder(lists: readonly (readonly Finding[])[]): Finding[] {
  const [longest = [], ...others] = lists.toSorted((a, b) => b.length - a.length);
  const all = [...sorted(longest)];
  for (const finding of others.flat())
    all.splice(
      countLeading(all, (each) => compareFindings(each, finding) <= 0),
      0,
      finding,
    );
  return all;
}
