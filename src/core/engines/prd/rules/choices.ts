/** D4: does the PRD pick one of the alternatives that it names? These notes cost no score. */

import words from '../../../../../data/prd/words.json';
import { find, sentenceAround, subPassage, type Hit } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { isUnfilled } from '../../../specs/prd/placeholders';
import { pointsOf, type Point } from '../../../specs/prd/points';
import { isCommentary, isCondition } from './demands';
import { MINOR, needsWordLists, quote, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';

const NAME = String.raw`[A-Z][\w+#-]{1,20}(?:\.\w{1,4})?(?: [A-Z][\w+#-]{1,20})?`;
const OR = /\bor\b|(?<= )ou?(?= )|或者?|または|もしくは|또는|혹은/;
const EITHER_NAME = new RegExp(String.raw`\b${NAME},?\s{0,5}\(?(?:${OR.source})\s{0,5}${NAME}`);
const MAY_OFFER_CHOICE = new RegExp(`${OR.source}|maybe|perhaps|ossibly|robably`);
/** "Shall either move or keep them", "must return 400 or 404". */
const EITHER_OUTCOME =
  /(?<=\b(?:shall|must) )either \w[^.]{0,120}? or \w+|(?<=\b(?:returns?|responds? with) (?:an? |HTTP )?)[45]\d\d or [45]\d\d\b(?![^.]{0,80}\b(?:respectively|depending|as)\b)/i;
const STACK_LABEL =
  /^[| ]{0,9}(?:front-?end|back-?end|database|framework|hosting|deploy(?:ment)?|stack|tecnolog[íi]as|(?:\w+ )?(?:signing|algorithm))\s{0,9}[:|]/i;
const RESPONSE =
  '(?:reject|ignore|truncate|redirect|disable|hide|skip|retry|queue|return|display|show|throw|warn|fail|block|prevent|delete|archive|overwrite|prompt|fall back)s?';
/** "Shall reject or truncate it": a test must accept both. */
const EITHER_RESPONSE = new RegExp(
  String.raw`\b${RESPONSE}\b(?<=\b(?:shall|must|should|then {1,3}(?:the )?\w+) (?:either )?${RESPONSE})(?:(?!\b(?:to|and|options?)\b)[^.,;()]){0,60} or ${RESPONSE}\b(?![^.]{0,80}\b(?:based on|depending|according|if|when|as)\b)`,
  'i',
);
const technology = lazy(() => anyPhrase(words.technologies, ''));
const HEDGE = /\b(?:maybe|perhaps|possibly|probably)\b/i;
/** The alternatives are examples, or are all on offer. */
const ON_OFFER =
  /\b(?:e\.g\b|such as|like|for example|supports?|accepts?|choose|chooses|select|selects|configurable|either|any|no|not|without|if|whether|depending|can|able to|allows?|existing|options?|toggles?)\b|支[持援]|[选選][择擇択]|例如|지원|선택|\b(?:soporta|suporta|supporte|como|comme|ejemplo|exemplo|exemple|puede|pode|peut)\b/i;
/** "(Render, Railway or Fly.io)" is a list of examples. */
const IN_LISTED_ASIDE = /\([^()]{1,60}, [\w ]{0,20}$/;
/** The choice is marked as open, is the user's or is left free, or the alternatives are only a condition. */
const NO_CHOICE_TO_MAKE =
  /\b(?:TBD|configurable|deferred|v2|later|recommended|or similar|options?|opciones)\b|場合|경우/;

function choiceIn({ topic, words: text }: Point): Hit | undefined {
  const first = (...patterns: RegExp[]): Hit | undefined =>
    patterns.map((pattern) => find(text, pattern)).find(Boolean);
  const outcomes = [EITHER_RESPONSE, EITHER_OUTCOME];
  if (topic === 'edge cases') return first(...outcomes);
  const inRequirement = [...outcomes, HEDGE];
  if (topic === 'stack' || STACK_LABEL.test(text.text)) return first(EITHER_NAME, ...inRequirement);
  const names = find(text, EITHER_NAME);
  if (names?.match[0].split(OR).every((name) => technology().test(name))) return names;
  return topic === 'requirements' ? first(...inRequirement) : undefined;
}

const undecidedChoice: TextRule = {
  id: 'prd/undecided-choice',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or the technology stack offers alternatives, and picks none.',
  advice: 'Pick one, or say who chooses and on what grounds.',
  appliesTo: isWritten,
  needs: needsWordLists,
  check: ({ prd }) =>
    pointsOf(prd).flatMap((point) => {
      const { topic, block, words: text } = point;
      if (topic === 'deferred' || !MAY_OFFER_CHOICE.test(text.text)) return [];
      if (isCondition(prd, point) || isCommentary(point)) return [];
      const hit = choiceIn(point);
      if (!hit || isUnfilled(prd, block) || NO_CHOICE_TO_MAKE.test(text.text)) return [];
      const { start } = sentenceAround(text, hit);
      const before = subPassage(text, { start, end: hit.start }).text;
      if (ON_OFFER.test(before) || IN_LISTED_ASIDE.test(before)) return [];
      return report(
        prd,
        hit,
        `${quote(prd, hit)} leaves the choice open.`,
        'Pick one, or say who chooses and on what grounds.',
        { habit: hit.match[0], cost: 0 },
      );
    }),
};

export const choiceRules = [undecidedChoice];
