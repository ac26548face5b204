import { findAll, type Passage } from '../../markdown/prose';
import type { Requirement } from '../model';
import type { Feature } from './model';
import type { CitedId } from './tasks';

/** No list of criteria is longer, so a wider range is a date or a measurement. */
const MAX_RANGE = 60;
const NUMBER = String.raw`\d{1,3}(?:\.\d{1,3}){0,2}`;
const NUMBER_OR_RANGE = new RegExp(
  String.raw`(?<![\d.])(${NUMBER})(?: ?[-–~] ?(?:AC)?#?(${NUMBER}))?(?![\d%]|\.\d)`,
  'g',
);

/** The numbers in a list such as `1.1, 2.3-2.5`, with each range written out. */
export function numbersIn(list: Passage, prefix = ''): CitedId[] {
  return findAll(list, NUMBER_OR_RANGE).flatMap(({ start, end, match: [, first = '', last] }) =>
    membersOf(first, last).map((number) => ({ start, end, id: prefix + number })),
  );
}

function membersOf(first: string, last: string | undefined): string[] {
  if (last === undefined) return [first];
  const stem = first.slice(0, first.lastIndexOf('.') + 1);
  const from = Number(first.slice(stem.length));
  const to = Number(last.startsWith(stem) ? last.slice(stem.length) : last);
  const isRange = (last.startsWith(stem) || !last.includes('.')) && Number.isInteger(to);
  if (!isRange || to < from || to - from > MAX_RANGE) return [first, last];
  return Array.from({ length: to - from + 1 }, (_, step) => `${stem}${from + step}`);
}

/** The same for `FR-004`, `FR-4` and `FR4`. */
export function requirementKey(id: string): string {
  return id.toUpperCase().replace(/[-#\s]|(?<!\d)0+(?=\d)/g, '');
}

/** What an id means in a feature. Kiro's `2` means all of its criteria, `2.1`, `2.2` and so on. */
export function requirementsCited(feature: Feature, id: string): Requirement[] {
  const key = requirementKey(id);
  return feature
    .requirements()
    .filter((each) => `${requirementKey(each.id)}.`.startsWith(`${key}.`));
}
