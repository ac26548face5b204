/** Where in a heading, line or cell an id stands when it is being defined. */

import { LEADING_MARKS } from '../../markdown/marks';
import type { Passage } from '../../markdown/prose';
import type { Span } from '../../text/position';
import { OWN_ID, parseId, PRD_ID, type PrdId } from './ids';

/** In each pattern, the second group is the id. */
export type IdPatterns = Record<'leading' | 'lineLeading' | 'bracketed' | 'inCode', RegExp>;

/** Emphasis, a strike or a bracket, but not the bracket of a link. */
const OPENING = String.raw`(?:[*_\`~(]|\\?\[(?![^\]]{0,200}\]\())*`;

function patternsFor(id: string): IdPatterns {
  return {
    leading: new RegExp(
      String.raw`^${LEADING_MARKS}(${OPENING})${LEADING_MARKS}(?:\d{1,3}(?:\.\d{1,3}){0,4}[.)]? [*_]{0,2}${LEADING_MARKS})?(${id})`,
      'd',
    ),
    // On a later line of a paragraph an id may just have wrapped there, so it needs a colon or bold.
    lineLeading: new RegExp(
      String.raw`(?:^|(?<=\n)(?=[ >]*${LEADING_MARKS}~{0,2}(?:\*\*(?:${id})|(?:${id})[:：])))[ >]*${LEADING_MARKS}(${OPENING})(${id})`,
      'dg',
    ),
    inCode: new RegExp(String.raw`^([-*] )?(${id})(?=[:：. ] ?\S)`, 'dgm'),
    bracketed: new RegExp(
      String.raw`([([（]|^(?:Requirement|Feature|Story|ID:) )(${id})(?=[)）:：]|\](?!\()|$| [—–-] )`,
      'd',
    ),
  };
}

/** The ids that are ids wherever they stand. */
export const KNOWN_IDS = patternsFor(`${PRD_ID}|(?=(?:N?FR|REQ|RN?F)[-_])${OWN_ID}`);
/** For the sections that state requirements. */
export const ALL_IDS = patternsFor(`${PRD_ID}|${OWN_ID}`);

export function idAt(passage: Passage, pattern: RegExp): PrdId | undefined {
  const match = pattern.exec(passage.text);
  return match ? idOfMatch(match, passage) : undefined;
}

export function idOfMatch(match: RegExpExecArray, { start }: Span): PrdId {
  const [from, to] = match.indices?.[2] ?? [0, 0];
  return parseId(match[2] ?? '', { start: start + from, end: start + to });
}
