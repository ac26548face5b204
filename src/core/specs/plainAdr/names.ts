/** What the name of an ADR's file says. */

import { folderOf, stemOf } from '../../text/paths';

export interface AdrName {
  /** All that comes before the number, such as `LKR-ADR-Doors-`. */
  readonly prefix: string;
  /** Undefined for a name that begins with a date, or has no number. */
  readonly digits: string | undefined;
  readonly isDated: boolean;
  /** The words after the number or date. */
  readonly slug: string;
}

const DATED = /^(?:adr[-_ ]?)?(?:19|20)\d\d-?(?:0\d|1[0-2])-?[0-3]\d(?:[-_ ]|$)/i;
const NUMBERED = /^(adr[-_ .]?|(?:[a-z][a-z\d]*[-_ ]){0,5}?)(\d{1,8})(?:[-_ ]+|\.(?!\d) ?|$)/i;
const ADR_WORD = /(?:^|[-_ ])m?adrs?(?:[-_ .]|$)/i;

/** A record with a folder of its own, as in `0007-oil/README.md`, goes by that folder's name. */
export function recordPath(path: string): string {
  return path.replace(/\/(?:readme|_?index)\.md$/i, '.md');
}

/** The folder of the records that a file is numbered among. */
export function homeOf(path: string): string {
  return folderOf(recordPath(path));
}

export function nameOf(path: string): AdrName {
  const stem = stemOf(recordPath(path));
  const date = DATED.exec(stem)?.[0];
  const [lead = '', prefix = '', digits] = date ? [date] : (NUMBERED.exec(stem) ?? []);
  // "use-node-20" ends in a number, but is not numbered.
  if (prefix !== '' && !ADR_WORD.test(prefix) && !/^0|^\d{3}$/.test(digits ?? ''))
    return { prefix: '', digits: undefined, isDated: false, slug: stem };
  return { prefix, digits, isDated: date !== undefined, slug: stem.slice(lead.length) };
}

export function saysAdr({ prefix }: AdrName): boolean {
  return ADR_WORD.test(prefix);
}

/** Numbers run separately under each prefix. `0007` and `ADR-0008` are of one series. */
export function seriesOf({ prefix }: AdrName): string {
  return prefix.replace(ADR_WORD, '').replace(/\W|_/g, '').toLowerCase();
}
