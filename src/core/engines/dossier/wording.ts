/** Words that verdicts and answers share. They are markdown. */

import { unique } from '../../collections';
import { codeSpan } from '../../markdown/plainText';
import { count } from '../../text/wording';
import type { Place, Row } from './tiers';

/** Writes a symbol, file or spec as a code span or a link. `place` is where to link, if not to it. */
export type Namer = (name: string, place?: Partial<Place>) => string;

export const asCode: Namer = (name) => codeSpan(name);

const SAMPLE_SIZE = 3;

/** "`a`, `b`, `c` and 2 more". */
export function sample(names: readonly string[], name = asCode): string {
  const distinct = unique(names);
  const rest = distinct.length - SAMPLE_SIZE;
  const words = distinct.slice(0, SAMPLE_SIZE).map((each) => name(each));
  return words.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** "3rd of 120". */
export function rankIn({ rank, rank_of: total }: Pick<Row<'churn'>, 'rank' | 'rank_of'>): string {
  const isTeen = rank % 100 > 10 && rank % 100 < 14;
  return `${rank}${(isTeen ? undefined : ['st', 'nd', 'rd'][(rank % 10) - 1]) ?? 'th'} of ${total}`;
}

export function times(amount: number): string {
  return ['once', 'twice'][amount - 1] ?? count(amount, 'time');
}

/** "2 tests call" or "1 test calls". */
export function countThat(
  amount: number,
  noun: string,
  verb: string,
  singular = `${verb}s`,
): string {
  return `${count(amount, noun)} ${amount === 1 ? singular : verb}`;
}

const LINKS = new Map([
  ['named', 'you asked for it'],
  ['member', 'it is a member'],
  ['file', 'it is in the file'],
  ['folder', 'it is in the folder'],
  ['target', 'you asked for this spec'],
  ['@covers', 'a test that calls it covers a requirement'],
  ['task', 'a task names it'],
  ['task path', 'a task names its file'],
  ['file list', 'the File List has its file'],
  ['code span', 'the text names it or its file'],
  ['allowed path', 'its file is an allowed path'],
  ['allowed folder', 'its folder is an allowed path'],
  ['commit message', 'a commit to it cites the spec'],
]);

/** A row's `via` or `link`, as plain text. One that is already words stays as it is. */
export function linkInWords(link: string): string {
  const [way = '', spec] = link.split(' of ');
  const words = LINKS.get(way);
  return words === undefined ? link : spec === undefined ? words : `${words} (${spec})`;
}
