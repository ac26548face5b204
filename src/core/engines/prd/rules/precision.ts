/** D4: could a builder act on each requirement, and a tester judge it? These notes cost no score. */

import { subPassage, type Hit, type Passage } from '../../../markdown/prose';
import type { Prd } from '../../../specs/prd/prd';
import { regionAt } from '../../../specs/prd/regions';
import { demandsOf, type Demand } from './demands';
import { MINOR, needsWordLists, quote, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';
import { hasFigure, unmeasuredIn, unspecifiedIn } from './vagueness';

/** What follows a vague phrase may say what it means. */
const EXPLANATION =
  /^[^.]{0,80}?(?:[:：(（—→]|包[括含]|例如|比如| --? |\| \w+,? \w+,? \w|\b(?:by|with|without|via|using|through|rather than|such as|including|like|indicating|explaining|based on|configured to)\b|, \w+(?:ing|ed)\b)/;
/** So may the very next words: a clause, a quoted message or a list. */
const COMPLEMENT =
  /^ (?:(?:that|which|about|between|stating|listing|naming|showing|highlighting|para|pour|ao|al)\b|(?:messages? )?¤|for [^,.]{1,30},[^,.]{1,30},)/;
/** "Gracefully and retries" says what it means by the first word. */
const GRACEFUL_WAY = /^(?: to\b|[^.]{0,40} and )/;

/** "Keep the last reading (graceful recovery)" labels what it has said, and "no advanced features" rules them out. */
const ONLY_NAMED = /[(（]$|\b(?:no|pas de) $/i;
/** Such as a tab called Advanced Features. */
const PROPER_NAME = /^[A-Z][a-z]+ [A-Z][a-z]+$/;
/** A tool does not say which result is the appropriate one. */
const ONLY_A_MEANS = /\b(?:using|via|through)\b/g;

/** On each side. */
const NEIGHBOURS = 5;
/** In characters. A longer text explains itself, and one soft word in it decides nothing. */
const LONGEST_DEMAND = 150;

function isExplained(text: Passage, { start, end, match: [phrase] }: Hit): boolean {
  if (ONLY_NAMED.test(subPassage(text, { start: text.start, end: start }).text.slice(-8)))
    return true;
  if (start > text.start && PROPER_NAME.test(phrase)) return true;
  const after = subPassage(text, { start: end, end: text.end }).text;
  const isUnnamed = /^(?:appropriate |suitable )/i.test(phrase);
  return (
    COMPLEMENT.test(after) ||
    (/graceful/i.test(phrase) && GRACEFUL_WAY.test(after)) ||
    EXPLANATION.test(isUnnamed ? after.replace(ONLY_A_MEANS, '') : after)
  );
}

/** A neighbouring line may put a figure on the thing, or list its parts. */
function isExplainedBy(neighbours: readonly Demand[], { match: [phrase] }: Hit): boolean {
  const noun = /(?<= )[a-z]{5,}$/.exec(phrase)?.[0];
  if (noun === undefined) return false;
  const detail = new RegExp(
    String.raw`\b${noun}(?: ?[:(]|,? (?:such as|including)|.{0,20}\d)`,
    'i',
  );
  return neighbours.some(({ words }) => detail.test(words.text));
}

/** The demands just before and after one, under the same heading. */
function neighboursOf(prd: Prd, demand: Demand, index: number): Demand[] {
  const region = regionAt(prd.file, demand.start);
  return demandsOf(prd)
    .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
    .filter((other) => other !== demand && regionAt(prd.file, other.start) === region);
}

/** A figure in the condition, such as "Module 1", measures nothing. */
function isSettled(text: Passage, result: Passage): boolean {
  return hasFigure(subPassage(text, { start: result.start, end: text.end }));
}

const vagueWording: TextRule = {
  id: 'prd/vague-wording',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or criterion rests on a word that no test can decide.',
  advice: 'Give a number, or say what can be observed.',
  appliesTo: isWritten,
  needs: needsWordLists,
  check: ({ prd }) =>
    demandsOf(prd).flatMap((demand, index) => {
      const { block, words: text, result } = demand;
      if (text.end - result.start > LONGEST_DEMAND) return [];
      // `prd/untestable-criterion` judges these.
      if (prd.template.nestedCriteria && !/\bshall\b/i.test(block.text)) return [];
      const hit = [
        ...unspecifiedIn(result),
        ...(isSettled(text, result) ? [] : unmeasuredIn(result)),
      ].find(
        (each) =>
          !isExplained(text, each) && !isExplainedBy(neighboursOf(prd, demand, index), each),
      );
      if (!hit) return [];
      return report(
        prd,
        hit,
        `${quote(prd, hit)} is vague: two testers could judge it differently.`,
        'Give a number, or say what can be observed.',
        { habit: hit.match[0].toLowerCase(), cost: 0 },
      );
    }),
};

export const precisionRules = [vagueWording];
