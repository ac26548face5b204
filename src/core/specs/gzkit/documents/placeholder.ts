import { withoutLeadingMarks } from '../../../markdown/marks';
import { plainText, withoutComments } from '../../../markdown/plainText';

/** List, quote and heading marks, or a whole fence line. */
const DECORATION = /^\s*(?:(?:```|~~~)[\w-]*\s*$|(?:[-*+>#]+\s|\d+[.)]\s|\s)*)/;
const LABEL = /^[^:]{1,60}:(?:\s+|$)/;
const STAND_IN = /^[[(<]?(?:tbd|todo|n\/a|paste test output here)[\])>.]*$|^\(none\)$/i;
/** "TODO: write this up" is a note to self. "Todo items now sync" is a sentence. */
const NOTE_TO_SELF = /^[[(<]?(?:(?:TODO|TBD|FIXME)\b|(?:[Tt]odo|[Tt]bd) ?[:(—–-])/;

/** Whether markdown says anything. Prose does; comments, TODOs and empty labels do not. */
export function hasContent(markdown: string): boolean {
  return withoutComments(markdown).split('\n').some(saysSomething);
}

function saysSomething(line: string): boolean {
  const text = withoutLeadingMarks(plainText(line.replace(DECORATION, '')));
  return isSubstantial(text) && isSubstantial(text.replace(LABEL, ''));
}

/** Whether plain text has words, and is no mere stand-in for them. */
export function isSubstantial(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text) && !STAND_IN.test(text) && !NOTE_TO_SELF.test(text);
}
