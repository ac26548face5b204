import type { TrackerIssue } from '../../../project/ports';
import type { Priority } from '../scales';

const PRIORITY_LABEL = /^\W*(?:priority\W*)?p([0-3])$/i;
const DISMISSED_LABEL = /^(?:status\W*)?(?:wontfix|duplicate|invalid)$/i;

/** The most urgent of the issue's priority labels. */
export function priorityOf({ labels }: TrackerIssue): Priority | undefined {
  const levels = labels.flatMap((label) => PRIORITY_LABEL.exec(label.trim())?.[1] ?? []);
  return levels.length === 0 ? undefined : (Math.min(...levels.map(Number)) as Priority);
}

/** Whether the issue is labelled wontfix, duplicate or invalid, and so needs no row in a report. */
export function isDismissed({ labels }: TrackerIssue): boolean {
  return labels.some((label) => DISMISSED_LABEL.test(label.trim()));
}

export function isLabelledDuplicate({ labels }: TrackerIssue): boolean {
  return labels.some((label) => /^(?:status\W*)?duplicate$/i.test(label.trim()));
}
