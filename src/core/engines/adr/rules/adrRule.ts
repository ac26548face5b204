import { groupBy } from '../../../collections';
import type { Rule } from '../../../findings/rule';
import { memoize, remember } from '../../../memoize';
import type { Project } from '../../../project/project';
import { homeOf } from '../../../specs/plainAdr/names';
import type { PlainAdr } from '../../../specs/plainAdr/plainAdr';

export interface AdrSubject {
  readonly project: Project;
  readonly adrs: readonly PlainAdr[];
  readonly adr: PlainAdr;
}

export type AdrRule = Rule<AdrSubject>;

const byFolder = memoize((adrs: readonly PlainAdr[]) =>
  groupBy(adrs, ({ file }) => homeOf(file.path)),
);

/** The records in the same folder, this one included. */
export function siblingsOf({ adr, adrs }: AdrSubject): readonly PlainAdr[] {
  return byFolder(adrs).get(homeOf(adr.file.path)) ?? [];
}

const FEWEST_FOR_A_HABIT = 4;
const habitsOf = memoize<readonly PlainAdr[], Map<string, boolean>>(() => new Map());

/** What most records of a folder do is the team's own convention, and no slip. */
export function isHabit(
  subject: AdrSubject,
  name: string,
  does: (adr: PlainAdr) => boolean,
): boolean {
  const siblings = siblingsOf(subject);
  return remember(habitsOf(siblings), name, () => {
    const { length } = siblings.filter(does);
    return length >= FEWEST_FOR_A_HABIT && length > siblings.length / 2;
  });
}
