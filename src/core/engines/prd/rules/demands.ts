/** What each requirement and criterion asks for, apart from its label, its condition and its reason. */

import { find, subPassage, type Passage } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import { isRequirement } from '../../../specs/prd/ids';
import { isUnfilled } from '../../../specs/prd/placeholders';
import { pointAt, pointsAbout, pointsOf, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { requirementsOf } from '../../../specs/prd/requirements';

const OBLIGATION = /\b(?:shall|must|should|then|deb(?:en?|er)|dev(?:em?|er)|doit|doivent)\b/i;
const THEN = /\b(?:then|entonces|então|alors)\b/i;
/** In Chinese, Japanese and Korean, a condition comes first and ends in a word for "when". */
const LEADING_CONDITION = /^.{1,120}?(?:[时時]|場合|とき|경우|때)\s?[，、,]/;
const STORY =
  /^(?:user story\W{0,9})?(?:as an?|I want|so that)\b|\bI want\b|我(?:希望|想|需要)|として、.{0,200}(?:たい|ほしい)|싶[다습]|\b(?:quiero|quero|je veux)\b/i;
const LABEL = /^[^:：.]{1,50}(?::\s|：)/;
const COMMENTARY =
  /^(?:why[^:]{0,20}|post-MVP|future|rationale|reason|purpose|.{0,12}(?:理由|原因|이유)|note|benefits?|independent test|[独獨]立[测測][试試])\s{0,4}[:：]/i;
const REASON =
  /\b(?:so that|so (?:users?|they|the|I)|in order to|because|to (?:ensure|enable|allow|keep|maintain|provide|support|avoid|prevent|improve|minimi[sz]e|optimi[sz]e|reduce|help|create)|to (?:quickly|easily)|(?:enabling|allowing|ensuring|making it)|for(?= (?:\w+ )?(?:easy|fast|quick|efficient|smooth|seamless|better|optimal|maximum|consistent|proper|improved|clear)))\b|以便|以[确確]保|从而|從而|\b(?:para que|afin (?:de|que)|pour que)\b/i;

export interface Demand extends Point {
  readonly result: Passage;
}

/** The steps of a scenario that come before its "then". */
const conditionsOf = memoize((prd: Prd) => {
  let isOpen = false;
  return new Set(
    pointsOf(prd).filter(({ words: { text } }) => {
      const begins = /^(?:GIVEN|WHEN|Given|When)\b[^,]*$|^[当當] [^，,]*$/.test(text);
      isOpen = (begins || (isOpen && /^(?:and|but)\b/i.test(text))) && !OBLIGATION.test(text);
      return isOpen;
    }),
  );
});

export function isCondition(prd: Prd, point: Point): boolean {
  return conditionsOf(prd).has(point);
}

/** A story or a rationale says why, and binds nobody. */
export function isCommentary({ words }: Point): boolean {
  return COMMENTARY.test(words.text) || STORY.test(words.text);
}

/** A paragraph that has no id and no keyword only describes. */
export function isNarrative({ block, hasId, words }: Point): boolean {
  return block.kind === 'paragraph' && !hasId && !OBLIGATION.test(words.text);
}

/** The rows and paragraphs that were read as requirements with no id. */
const unnamedStatementsOf = memoize(
  (prd: Prd) =>
    new Set(
      prd.live('FR').length > 0
        ? []
        : requirementsOf(prd).flatMap((each) =>
            each.name === undefined ? (pointAt(prd, each)?.block ?? []) : [],
          ),
    ),
);

/** What stands under a heading on requirements, and what was read as a requirement elsewhere. */
export const bindingPointsOf = memoize((prd: Prd): readonly Point[] => {
  // Among numbered requirements, a stray obligation is mostly a summary of one.
  if (prd.items.some(isRequirement)) return pointsAbout(prd, 'requirements');
  const blocks = new Set(requirementsOf(prd).flatMap(({ extent }) => prd.blocksIn(extent)));
  return pointsOf(prd).filter(
    ({ topic, block }) => topic === 'requirements' || (topic === 'background' && blocks.has(block)),
  );
});

/** The requirements, criteria and answers to edge cases that have no details below them. */
export const demandsOf = memoize((prd: Prd): Demand[] =>
  [...bindingPointsOf(prd), ...pointsAbout(prd, 'edge cases')].flatMap((point) => {
    const { block, words, details } = point;
    const keyword = find(words, THEN) ?? find(words, OBLIGATION);
    // A paragraph or a row may only describe, unless it has an id or a keyword.
    // A named requirement's paragraph is a summary, which its scenarios spell out.
    const isStatement = keyword !== undefined && !prd.template.namedRequirements;
    const isListed = block.kind === 'item' || unnamedStatementsOf(prd).has(block);
    const isDemand = isListed || isStatement || point.hasId;
    if (!isDemand || details.length > 0 || isUnfilled(prd, block)) return [];
    if (block.checkbox?.isTicked || isCondition(prd, point) || isCommentary(point)) return [];
    const question = point.topic === 'edge cases' ? find(words, /[?？]/) : undefined;
    const lead = find(words, LEADING_CONDITION) ?? find(words, LABEL);
    const start = question?.end ?? keyword?.start ?? lead?.end ?? words.start;
    const rest = subPassage(words, { start, end: words.end });
    const end = find(rest, REASON)?.start ?? rest.end;
    return { ...point, result: subPassage(rest, { start, end }) };
  }),
);
