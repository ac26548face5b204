/** What an issue's labels say, in the ways that teams spell them. */

import { withoutEmoji } from '../../../markdown/marks';
import { wordsOf } from '../../../markdown/prose';
import type { TriageSettings } from '../../../project/configSchema';
import type { TrackerIssue } from '../../../project/ports';
import { folded } from '../documents/vocabulary';
import type { Priority } from '../scales';

const KEY = '(?:priority|priorite|prio|pri|p)';
/** These patterns match `spelling`: "🔥 Priority: P-1 (high)" is "priority p 1 high". */
const NUMBERED = new RegExp(String.raw`^(?:${KEY} ?){1,2}(\d)\b`);
const WORDED = new RegExp(`^${KEY} (.+)|^(.+) ${KEY}$`);
const LEVELS: readonly (readonly [Priority, RegExp])[] = [
  [0, /^(?:critical|urgent|critical urgent|blocker|highest|critique)$/],
  [1, /^(?:high|important soon|haute)$/],
  [2, /^(?:medium|normal|moderate|important longterm|moyenne)$/],
  [3, /^(?:low|lowest|minor|trivial|backlog|none|no|basse)$/],
];
const SOUNDS_URGENT =
  /\b(?:prio|priorit[ye]|p[01]|critical|urgent|blocker|showstopper|(?:sev|severity|s) ?(?:[01]|high))\b/;
const AWAITS_RATING = /^(?:needs?|awaiting|missing|not|non)\b/;

export interface LabelReader {
  /** The most urgent of the issue's priority labels. */
  readonly priorityOf: (issue: TrackerIssue) => Priority | undefined;
  /** A label that may mean P0 or P1, on an issue that has no plain one. */
  readonly ambiguousLabelOf: (issue: TrackerIssue) => string | undefined;
}

export function labelReader({ priorityLabels = {} }: TriageSettings = {}): LabelReader {
  const configured = new Map(
    Object.entries(priorityLabels).map(([label, level]) => [
      label.toLowerCase(),
      Number(level[1]) as Priority,
    ]),
  );
  function priorityOf({ labels }: TrackerIssue): Priority | undefined {
    const levels = labels.flatMap(
      (label) => configured.get(label.toLowerCase()) ?? levelOf(spelling(label)) ?? [],
    );
    return levels.length === 0 ? undefined : (Math.min(...levels) as Priority);
  }
  return {
    priorityOf,
    ambiguousLabelOf: (issue) =>
      priorityOf(issue) === undefined
        ? issue.labels.find(
            (label) => SOUNDS_URGENT.test(spelling(label)) && !AWAITS_RATING.test(spelling(label)),
          )
        : undefined,
  };
}

function levelOf(label: string): Priority | undefined {
  const digit = NUMBERED.exec(label)?.[1];
  if (digit !== undefined) return Math.min(3, Number(digit)) as Priority;
  const [, after, before] = WORDED.exec(label) ?? [];
  return LEVELS.find(([, words]) => words.test(after ?? before ?? ''))?.[0];
}

function spelling(label: string): string {
  return wordsOf(withoutEmoji(folded(label))).join(' ');
}

/** Whether the issue is labelled wontfix, duplicate or invalid, and so needs no row in a report. */
export function isDismissed({ labels }: TrackerIssue): boolean {
  return labels.some((label) =>
    /^(?:status |resolution )?(?:won ?t ?fix|duplicate|invalid)$/.test(spelling(label)),
  );
}

export function isLabelledDuplicate({ labels }: TrackerIssue): boolean {
  return labels.some((label) => /^(?:status |resolution )?duplicate$/.test(spelling(label)));
}
