/** Reads priorities and efforts from table cells and labels. */

import { days, type Days } from './days';

export type Priority = 0 | 1 | 2 | 3;

export interface Effort {
  readonly name: string;
  /** Undefined for a T-shirt size. */
  readonly points: number | undefined;
  /** Undefined above 8 points: such an issue must be split, and has no place in a sprint. */
  readonly days: Days | undefined;
}

// Days for each effort. M and L match no point value, so both scales are needed.
const DAYS_BY_POINTS = { 1: 0.25, 2: 0.5, 3: 0.75, 5: 1.5, 8: 3 };
const DAYS_BY_SIZE = { XS: 0.25, S: 0.5, M: 1, L: 2.5 };
const DAYS_BY_EFFORT = new Map(Object.entries({ ...DAYS_BY_POINTS, ...DAYS_BY_SIZE }));
const OVERSIZE = ['13', '21', '34', '55', '89', 'XL', 'XXL'];

export const KNOWN_EFFORTS = '1, 2, 3, 5, 8, 13 or 21 points, or XS, S, M, L or XL';

const PRIORITY = /^(?:priorit[a-z]* ?[/:-]? ?)?p ?([0-3])(?![\p{L}\p{N}])(.*)$/iu;
/** Only a remark may follow the value, so that "3 days" and "M/L" are not taken for 3 points and M. */
const EFFORT =
  /^(?:(?:effort|size) ?[/:-]? ?)?(?:([a-z]+)|(\d+)(?:[.,]0+)? ?(?:(?:story )?points?|pts?|sp)?)(?:[^\p{L}\p{N}]*$| ?\(| [—–-] )/iu;

export function readPriority(text: string): Priority | undefined {
  const [, level, remark = ''] = PRIORITY.exec(withoutLeadingSymbols(text)) ?? [];
  const namesSecondPriority = /\bp\d\b/i.test(remark.replace(/\(.*/, ''));
  return level === undefined || namesSecondPriority ? undefined : (Number(level) as Priority);
}

export function readEffort(text: string): Effort | undefined {
  const plain = withoutLeadingSymbols(text);
  const [, size, points] = EFFORT.exec(plain) ?? [];
  const name = size?.toUpperCase() ?? points ?? '';
  const amount = DAYS_BY_EFFORT.get(name);
  const isRange = /^\w+ [—–-] (?:\d+|X?[SML])$/i.test(plain);
  if (isRange || (amount === undefined && !OVERSIZE.includes(name))) return undefined;
  return {
    name,
    points: points === undefined ? undefined : Number(points),
    days: amount === undefined ? undefined : days(amount),
  };
}

export function isOversize(effort: Effort | undefined): boolean {
  return effort !== undefined && effort.days === undefined;
}

export function formatEffort({ name, points }: Effort): string {
  return points === undefined ? name : `${name} ${points === 1 ? 'point' : 'points'}`;
}

/** Drops leading emoji, but no sign that would change a number's meaning. */
function withoutLeadingSymbols(text: string): string {
  return text.replace(/^(?::\w+:|[^\p{L}\p{N}<>.,-])+/u, '');
}
