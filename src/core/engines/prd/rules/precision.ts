/** D4: could a builder act on each requirement, and a tester judge it? These notes cost no score. */

import words from '../../../../../data/prd/words.json';
import { find, sentenceAround, subPassage, type Passage } from '../../../markdown/prose';
import { lazy, memoize } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { isUnfilled } from '../../../specs/prd/placeholders';
import { pointsAbout, pointsOf, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { MINOR, needsEnglish, needsWordLists, quote, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';
import { hasFigure, unmeasuredIn, unspecifiedIn } from './vagueness';

const OBLIGATION = /\b(?:shall|must|should|then)\b/i;
const STORY =
  /^(?:user story\W{0,9})?(?:as an?|I want|so that)\b|\bI want\b|我(?:希望|想|需要)|として、.{0,200}(?:たい|ほしい)|싶[다습]/i;
const LABEL = /^[^:：.]{1,50}(?::\s|：)/;
/** A reason is not part of the obligation. */
const REASON =
  /\b(?:so that|so (?:users?|they|the|I)|in order to|because|to (?:ensure|enable|allow|keep|maintain|provide|support|avoid|prevent|improve|minimi[sz]e)|to (?:quickly|easily)|(?:enabling|allowing|ensuring)|for(?= (?:\w+ )?(?:easy|fast|quick|efficient|smooth|seamless|better|optimal)))\b|以便|以[确確]保|从而|從而/i;

interface Demand extends Point {
  /** What must be so, without the label, the condition and the reason. */
  readonly result: Passage;
}

/** The requirements and criteria that stand on their own, with no details below them. */
const demandsOf = memoize((prd: Prd): Demand[] =>
  pointsAbout(prd, 'requirements').flatMap((point) => {
    const { block, words: text, details } = point;
    const keyword = find(text, /\bthen\b/i) ?? find(text, OBLIGATION);
    // A paragraph or a row may only describe, unless it has an id or a keyword.
    // A named requirement's paragraph is a summary, which its scenarios spell out.
    const isStatement = keyword !== undefined && !prd.template.namedRequirements;
    const isDemand = block.kind === 'item' || isStatement || point.hasId;
    if (!isDemand || details.length > 0 || STORY.test(text.text) || isUnfilled(prd, block))
      return [];
    const start = keyword?.start ?? find(text, LABEL)?.end ?? text.start;
    const rest = subPassage(text, { start, end: text.end });
    const end = find(rest, REASON)?.start ?? rest.end;
    return { ...point, result: subPassage(rest, { start, end }) };
  }),
);

/** What follows a vague phrase may say what it means. */
const EXPLANATION =
  /^[^.]{0,80}?(?:[:：(（—]|(?<=messages? )¤|包[括含]|例如| - |\b(?:by|with|without|via|using|through|rather than|indicating|explaining)\b|, \w+ing\b)/;

const vagueWording: TextRule = {
  id: 'prd/vague-wording',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or criterion rests on a word that no test can decide.',
  advice: 'Give a number, or say what can be observed.',
  appliesTo: isWritten,
  needs: needsWordLists,
  check: ({ prd }) =>
    demandsOf(prd).flatMap(({ block, words: text, result }) => {
      // `prd/untestable-criterion` judges these.
      if (prd.template.nestedCriteria && !/\bshall\b/i.test(block.text)) return [];
      const hit = [...unspecifiedIn(result), ...(hasFigure(text) ? [] : unmeasuredIn(result))].find(
        ({ end }) => !EXPLANATION.test(subPassage(text, { start: end, end: text.end }).text),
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

/** After a name, and not after a plain word as in "related or similar parts". */
const OR_SIMILAR =
  /(?:\b[A-Z]|¤|\b[a-z](?<=(?:\(|\b(?:[Uu]se|[Uu]sing|with) ).))[\w.+#¤-]{1,40},? \(?or (?:an? |something )?(?:similar|equivalent)\b/;
const NAME = String.raw`[A-Z][\w+#-]{1,20}(?:\.\w{1,4})?(?: [A-Z][\w+#-]{1,20})?`;
const OR = /\bor\b|或者?|または|もしくは|또는|혹은/;
const EITHER_NAME = new RegExp(String.raw`\b${NAME},?\s{0,5}\(?(?:${OR.source})\s{0,5}${NAME}`);
const MAY_OFFER_CHOICE = new RegExp(`${OR.source}|maybe|perhaps|ossibly|robably`);
/** Alternatives in brackets after a word for a means: "a queue library (Bull or Agenda)". */
const MEANS =
  /\((?<=\b(?:[Uu]se|[Uu]sing|via|library|framework|SDK|interface|approach|strategy|solution|provider|hosting|storage|database|backend|[Aa]uthentication|[Ll]icen[cs]e)\b[^().;]{0,30}\()(?!or\b|not?\b|e\.g)[^():;¤]{2,40} or (?!other)[^():;¤]{2,40}\)/;
const AFTER_MEANS = new RegExp(
  String.raw`(?<=\b(?:[Uu]se|[Uu]sing|via|(?:[Hh]osted|[Dd]eployed|[Bb]uilt|[Ss]tored|[Ss]ourced) (?:on|to|in|with|from)) )${EITHER_NAME.source}`,
);
const technology = lazy(() => anyPhrase(words.technologies, ''));
const HEDGE = /\b(?:maybe|perhaps|possibly|probably)\b/i;
/** The alternatives are examples, or are all on offer. */
const ON_OFFER =
  /\b(?:e\.g\b|such as|like|for example|supports?|accepts?|choose|chooses|select|selects|configurable|either|any|no|not|without|if|whether|depending|can|able to|allows?|existing|options?)\b|支[持援]|[选選][择擇択]|例如|지원|선택/i;
/** The choice is marked as open or is the user's, or the alternatives are only a condition. */
const NO_CHOICE_TO_MAKE = /\b(?:TBD|configurable)\b|場合|경우/;

const undecidedChoice: TextRule = {
  id: 'prd/undecided-choice',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or the technology stack offers alternatives, and picks none.',
  advice: 'Pick one, or say who chooses and on what grounds.',
  appliesTo: isWritten,
  needs: needsWordLists,
  check: ({ prd }) =>
    pointsOf(prd).flatMap(({ topic, block, words: text }) => {
      if (topic === 'deferred' || !MAY_OFFER_CHOICE.test(text.text)) return [];
      const isBinding = topic === 'requirements' || topic === 'stack';
      const names = find(text, EITHER_NAME);
      const areTechnologies = names?.match[0].split(OR).every((name) => technology().test(name));
      const hit =
        (areTechnologies || topic === 'stack' ? names : undefined) ??
        (isBinding
          ? [OR_SIMILAR, MEANS, AFTER_MEANS, HEDGE]
              .map((pattern) => find(text, pattern))
              .find(Boolean)
          : undefined);
      if (!hit || isUnfilled(prd, block) || NO_CHOICE_TO_MAKE.test(text.text)) return [];
      const { start } = sentenceAround(text, hit);
      if (ON_OFFER.test(subPassage(text, { start, end: hit.start }).text)) return [];
      return report(
        prd,
        hit,
        `${quote(prd, hit)} leaves the choice open.`,
        'Pick one, or say who chooses and on what grounds.',
        { habit: hit.match[0], cost: 0 },
      );
    }),
};

/** A limit is demanded after a verb that sets it, or at the start of a line. Elsewhere it is only named. */
function demanded(limit: string): RegExp {
  const verb = '(?:enforce|implement|apply|include|set|archive|expire|validate)s?';
  return new RegExp(
    String.raw`\b(?:${limit})\b(?<=(?:^|\b${verb}\b.{0,80})(?:${limit}))(?! error| handling)`,
    'i',
  );
}

/** `value` finds any line that may give the value, if that line has a figure. */
const LIMITS = [
  {
    demand: /\b(?:real[- ]time|instantly)\b(?<=\b(?:shall|must|can)\b.{0,160})/i,
    value: /\d ?(?:ms|s|milliseconds?|sec(?:ond)?s?)\b/i,
  },
  {
    demand: demanded('rate[- ]limit(?:s|ing)?'),
    value: /rate[- ]?limit|throttl|quota|\bper\b|\/ ?(?:min|h|s|day)/i,
  },
  {
    demand: demanded('retention (?:policy|policies|period)'),
    value: /retention|retain|kept|purge/i,
  },
  {
    demand: demanded('(?:session|inactivity|idle) timeouts?|period of inactivity'),
    value: /time[ds]? ?out|inactiv|idle|expir/i,
  },
  {
    demand: demanded('size limits?|max(?:imum)? (?:file|upload) size'),
    value: /size|\d ?[KMG]i?B/i,
  },
  { demand: demanded('max(?:imum)? retries|retry limit'), value: /retr[yi]|attempts/i },
  {
    demand: /\bpassword (?:complexity|strength)\b|\bstrong passwords?\b/i,
    value: /password.{0,120}(?:char|length|long)|(?:char|length).{0,120}password/i,
  },
  {
    demand: /\b(?:exceeds?|above|below|reach(?:es)?) (?:the|a) (?:\w+ )?threshold\b/i,
    value: /threshold/i,
  },
];

const MAY_NAME_LIMIT =
  /real.time|instantly|limit|retention|timeout|inactivity|max|password|threshold/i;

const unstatedLimit: TextRule = {
  id: 'prd/unstated-limit',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement calls for a limit whose value the PRD never gives.',
  advice: 'Give the value, or its default if it can be configured.',
  appliesTo: isWritten,
  needs: needsEnglish,
  check({ prd }) {
    const results = demandsOf(prd)
      .filter(
        ({ words: { text } }) => MAY_NAME_LIMIT.test(text) && !/configur|document/i.test(text),
      )
      .map(({ result }) => result);
    return LIMITS.flatMap(({ demand, value }) => {
      const hit = results.map((result) => find(result, demand)).find(Boolean);
      if (!hit || givesValue(prd, value)) return [];
      const issue = `The PRD gives no value for ${quote(prd, hit)}.`;
      return report(prd, hit, issue, 'Give the number.', { cost: 0 });
    });
  },
};

function givesValue(prd: Prd, value: RegExp): boolean {
  return (
    prd.blocks.some(({ kind, text }) => kind === 'code' && value.test(text)) ||
    pointsOf(prd).some(
      ({ block, details }) => value.test(block.text) && [block, ...details].some(hasFigure),
    )
  );
}

export const precisionRules = [vagueWording, undecidedChoice, unstatedLimit];
