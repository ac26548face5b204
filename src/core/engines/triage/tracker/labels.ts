import type { TrackerIssue } from '../../../project/ports';
import type { Priority } from '../scales';

const PRIORITY_LABEL = /^\W*(?:priority\W*)?p([0-3])$/i;
const SET_ASIDE = /^(?:status\W*)?(?:wontfix|duplicate|invalid)$/i;

/** The most urgent, if it has several. */
export function priorityOf({ labels }: TrackerIssue): Priority | undefined {
  const levels = labels.flatMap((label) => PRIORITY_LABEL.exec(label.trim())?.[1] ?? []);
  return levels.length === 0 ? undefined : (Math.min(...levels.map(Number)) as Priority);
}

/** Discovery passes over these, so no report owes them a row. */
export function isSetAside({ labels }: TrackerIssue): boolean {
  return labels.some((label) => SET_ASIDE.test(label.trim()));
}

export function isLabelledDuplicate({ labels }: TrackerIssue): boolean {
  return labels.some((label) => /^(?:status\W*)?duplicate$/i.test(label.trim()));
}
