/** D4: could a builder act on each requirement, and a tester judge it? These notes cost no score. */

import words from '../../../../../data/prd/words.json';
import { find, sentenceAround, subPassage, type Passage } from '../../../markdown/prose';
import { lazy, memoize } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { isUnfilled } from '../../../specs/prd/placeholders';
import { pointsAbout, pointsOf, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { MINOR, needsEnglish, quote, report, type PrdRule } from './prdRule';
import { isWritten } from './unfinished';
import { findUnmeasured, findUnspecified, hasFigure } from './vagueness';

const OBLIGATION = /\b(?:shall|must|should|then)\b/i;
const STORY = /^(?:user story\W{0,9})?(?:as an?|I want|so that)\b|\bI want\b/i;
const LABEL = /^[^:.]{1,50}:\s/;
/** A reason is not part of the obligation. */
const REASON =
  /\b(?:so that|so (?:users?|they|the|I)|in order to|because|to (?:ensure|enable|allow|keep|maintain|provide|support|avoid|prevent|improve|minimi[sz]e)|to (?:quickly|easily)|(?:enabling|allowing|ensuring)|for(?= (?:\w+ )?(?:easy|fast|quick|efficient|smooth|seamless|better|optimal)))\b/i;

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
    const isDemand = block.kind === 'item' || keyword !== undefined || point.hasId;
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
  /^[^.]{0,80}?(?:[:(—]| - |\b(?:by|with|without|via|using|through|rather than)\b|, \w+ing\b)/;

const vagueWording: PrdRule = {
  id: 'prd/vague-wording',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or criterion rests on a word that no test can decide.',
  advice: 'Give a number, or say what can be observed.',
  appliesTo: isWritten,
  needs: needsEnglish,
  check: ({ prd }) =>
    demandsOf(prd).flatMap(({ block, words: text, result }) => {
      // `prd/untestable-criterion` judges these.
      if (prd.template.nestedCriteria && !/\bshall\b/i.test(block.text)) return [];
      const hit = findUnspecified(result) ?? (hasFigure(text) ? undefined : findUnmeasured(result));
      if (!hit) return [];
      if (EXPLANATION.test(subPassage(text, { start: hit.end, end: text.end }).text)) return [];
      return report(
        prd,
        hit,
        `${quote(prd, hit)} is vague: two testers could judge it differently.`,
        'Give a number, or say what can be observed.',
        { habit: hit.match[0].toLowerCase(), cost: 0 },
      );
    }),
};

const OR_SIMILAR = /[\w.+#¤-]{1,40},? \(?or (?:an? |something )?(?:similar|equivalent)\b/;
const NAME = String.raw`[A-Z][\w+#-]{1,20}(?:\.\w{1,4})?(?: [A-Z][\w+#-]{1,20})?`;
const EITHER_NAME = new RegExp(String.raw`\b${NAME},? \(?or ${NAME}`);
/** Alternatives in brackets after a word for a means: "a queue library (Bull or Agenda)". */
const MEANS =
  /(?<=\b(?:[Uu]se|[Uu]sing|via|library|framework|SDK|interface|approach|strategy|solution|provider|hosting|storage|database|backend|[Aa]uthentication|[Ll]icen[cs]e)\b[^().;]{0,30})\((?!or\b|not?\b|e\.g)[^():;¤]{2,40} or (?!other)[^():;¤]{2,40}\)/;
const AFTER_MEANS = new RegExp(
  String.raw`(?<=\b(?:[Uu]se|[Uu]sing|via|(?:[Hh]osted|[Dd]eployed|[Bb]uilt|[Ss]tored|[Ss]ourced) (?:on|to|in|with|from)) )${EITHER_NAME.source}`,
);
const technology = lazy(() => anyPhrase(words.technologies, ''));
const HEDGE = /\b(?:maybe|perhaps|possibly|probably)\b/i;
/** The alternatives are examples, or are all on offer. */
const ON_OFFER =
  /\b(?:e\.g\b|such as|like|for example|supports?|accepts?|choose|chooses|select|selects|configurable|either|any|no|not|without|if|whether|depending|can|able to|allows?|options?)\b/i;

const undecidedChoice: PrdRule = {
  id: 'prd/undecided-choice',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement or the technology stack offers alternatives, and picks none.',
  advice: 'Pick one, or say who chooses and on what grounds.',
  appliesTo: isWritten,
  needs: needsEnglish,
  check: ({ prd }) =>
    pointsOf(prd).flatMap(({ topic, block, words: text }) => {
      if (topic === 'deferred' || !/\bor\b|maybe|perhaps|ossibly|robably/.test(text.text))
        return [];
      const isBinding = topic === 'requirements' || topic === 'stack';
      const names = find(text, EITHER_NAME);
      const areTechnologies = names?.match[0]
        .split(/\bor\b/)
        .every((name) => technology().test(name));
      const hit =
        (areTechnologies || topic === 'stack' ? names : undefined) ??
        (isBinding
          ? [OR_SIMILAR, MEANS, AFTER_MEANS, HEDGE]
              .map((pattern) => find(text, pattern))
              .find(Boolean)
          : undefined);
      if (!hit || isUnfilled(prd, block) || /\bTBD\b/.test(text.text)) return [];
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

/** Limits that need a value. `topic` finds any line that might give it. */
const LIMITS = [
  {
    demand: /\brate[- ]limit(?:s|ing)?\b/i,
    topic: /rate[- ]?limit|throttl|quota|requests? ?(?:\/|per )/i,
  },
  { demand: /\bretention (?:polic(?:y|ies)|period)\b/i, topic: /retention|retain|kept|purge/i },
  {
    demand: /\b(?:session|inactivity|idle) timeouts?\b|\bperiod of inactivity\b/i,
    topic: /time[ds]? ?out|inactiv|idle|expir/i,
  },
  {
    demand: /\b(?:(?:file )?size limits?|max(?:imum)? (?:file|upload) size)\b/i,
    topic: /size|\d ?[KMG]i?B/i,
  },
  {
    demand: /\b(?:max(?:imum)? (?:number of )?(?:retries|attempts)|retry limit)\b/i,
    topic: /retr[yi]|attempts/i,
  },
];
const SETS_LIMIT =
  /\b(?:enforce|implement|apply|applie|have|has|include|set|use|archive|delete|expire|validate)s?\b/i;

const unstatedLimit: PrdRule = {
  id: 'prd/unstated-limit',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement calls for a limit whose value the PRD never gives.',
  advice: 'Give the value, or its default if it can be configured.',
  appliesTo: isWritten,
  needs: needsEnglish,
  check: ({ prd }) =>
    LIMITS.flatMap(({ demand, topic }) => {
      if (!demand.test(prd.file.text)) return [];
      const hit = demandsOf(prd)
        .filter(({ words: { text } }) => !/configur|document/i.test(text))
        .map(({ result }) => {
          const limit = find(result, demand);
          const lead = limit && result.text.slice(0, limit.start - result.start).trim();
          return lead === '' || SETS_LIMIT.test(lead ?? '') ? limit : undefined;
        })
        .find(Boolean);
      const isGiven = (): boolean =>
        prd.blocks.some((block) => block.kind === 'code' && topic.test(block.text)) ||
        pointsOf(prd).some(
          ({ block, details }) => topic.test(block.text) && [block, ...details].some(hasFigure),
        );
      if (!hit || isGiven()) return [];
      const issue = `The PRD gives no value for ${quote(prd, hit)}.`;
      return report(prd, hit, issue, 'Give the number.', { cost: 0 });
    }),
};

export const precisionRules = [vagueWording, undecidedChoice, unstatedLimit];
