import { concat } from '../collections';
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

export function inOrder(lists: readonly (readonly Finding[])[]): Finding[] {
  return concat(lists).sort(compareFindings);
}

const lastOrders = new WeakMap<object, readonly Finding[]>();

/** The same, but quick when most findings are those of the last call with this key. */
export function inOrderAgain(
  key: object,
  lists: readonly (readonly Finding[])[],
): readonly Finding[] {
  const unplaced = new Set(concat(lists));
  const placed = lastOrders.get(key)?.filter((finding) => unplaced.delete(finding)) ?? [];
  // Sorting passes only once over a run that is already in order.
  const sorted = inOrder([placed, [...unplaced]]);
  lastOrders.set(key, sorted);
  return sorted;
}
