import { uniqueBy } from '../../../collections';
import type { RequirementAudit } from './model';

export interface Coverage {
  readonly total: number;
  readonly covered: number;
  readonly uncovered: readonly RequirementAudit[];
  /** To one decimal. */
  readonly percent: number;
}

export function coverageOf(requirements: readonly RequirementAudit[]): Coverage {
  const counted = uniqueBy(requirements, ({ id }) => id).filter(({ kind }) => kind !== 'doc');
  const uncovered = counted.filter(({ tags }) => tags.length === 0);
  const [total, covered] = [counted.length, counted.length - uncovered.length];
  return { total, covered, uncovered, percent: total === 0 ? 0 : percentage(covered, total) };
}

/** Ties round to even, as gzkit's do: 6.25 is 6.2. */
function percentage(part: number, whole: number): number {
  const tenths = Math.floor((part * 1000) / whole);
  const twiceRemainder = 2 * ((part * 1000) % whole);
  const roundsUp = twiceRemainder > whole || (twiceRemainder === whole && tenths % 2 === 1);
  return (tenths + (roundsUp ? 1 : 0)) / 10;
}
