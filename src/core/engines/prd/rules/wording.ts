/** D4: is each requirement worded as one testable obligation? */

import { plainText } from '../../../markdown/plainText';
import {
  CODE,
  find,
  findAll,
  sentencesOf,
  subPassage,
  trimmed,
  type Hit,
  type Passage,
} from '../../../markdown/prose';
import { readable } from '../../../markdown/readable';
import { memoize } from '../../../memoize';
import type { Item } from '../../../specs/prd/items';
import { nameKey } from '../../../specs/prd/outline';
import { personasIn } from '../../../specs/prd/personas';
import type { Prd } from '../../../specs/prd/prd';
import { statementsOf } from '../../../specs/prd/stories';
import { replace } from '../../../text/edit';
import { oneLine } from '../../../text/wording';
import type { PrdText } from '../inputs/context';
import {
  escalate,
  fixWith,
  MAJOR,
  MINOR,
  needsEnglish,
  quote,
  report,
  type PrdReport,
  type TextRule,
} from './prdRule';

const SHALL = /\bshall\b/gi;
const KEYWORDS = {
  ears: {
    pattern: /\bshall\b/i,
    name: '"shall"',
    form: '"When <trigger>, the <system> shall <response>"',
  },
  modal: {
    pattern: /\b(?:shall|must|should|may|required|will)\b/i,
    name: 'MUST or SHALL',
    form: '"<System> MUST <response>"',
  },
  normative: {
    pattern: /\b(?:SHALL|MUST)\b/,
    name: 'SHALL or MUST',
    form: '"The system SHALL <response>"',
  },
  gherkin: {
    pattern: /\b(?:given|when)\b[^]{0,2000}?\bthen\b/i,
    name: '"when … then"',
    form: '"Given <state>, when <event>, then <result>"',
  },
};
const PERSON =
  /^(?:(?:the|a|an|each|all|any) )?(?:we|i|you|they|he|she|there|(?:end[ -])?users?|customers?|people)$/i;
const NAMES_PERSON =
  /\b(?:user|customer|admin|player|visitor|member|student|developer|people)s?\b/i;
const WISH = /\b(?:wants?|wish(?:es)?|would like|desires?|intends?|needs? to|feels? like)\b/i;
/** A state such as "shall be disabled" is no response that lacks its actor. */
const PASSIVE =
  /\bshall\s+(?:not\s+|never\s+|also\s+|only\s+)?be\s+(?!(?:en|dis)abled|located|limited|based|required|allowed)(?:\w+ly\s+)?(?:\w{2,}[^e\W]ed|sent|shown|given|taken|made|kept|built|set|written|hidden|held|run|read|put|done|chosen|drawn|found|told|thrown|paid|left)\b/i;

function isChecked({ requirementStyle }: PrdText): boolean {
  return requirementStyle !== 'free';
}

/** A pronoun, a user, or one of the PRD's own personas. */
function isPerson(prd: Prd, actor: string): boolean {
  const name = actor.replace(/^(?:the|an?) /i, '');
  return PERSON.test(actor) || personaNames(prd).has(nameKey(name));
}

const personaNames = memoize((prd: Prd) => {
  const section = prd.section('personas');
  return new Set(
    (section ? personasIn(prd, section) : []).map(({ name }) => nameKey(plainText(name.text))),
  );
});

/** A rule for statements that have a "shall". `prd/missing-shall` reports the others. */
function earsRule(
  id: string,
  summary: string,
  advice: string,
  check: (context: PrdText, name: string, prose: Passage, shall: Passage) => PrdReport | undefined,
): TextRule {
  return {
    id,
    summary,
    advice,
    dimension: 'D4',
    severity: MINOR,
    // A story's criteria only borrow the keywords. One may state several outcomes, whoever brings them about.
    appliesTo: ({ prd, requirementStyle }) =>
      requirementStyle === 'ears' && !prd.template.stories?.areRequirements,
    needs: needsEnglish,
    check: (context) =>
      statementsOf(context.prd).flatMap(({ name, prose }) => {
        const shall = prose && find(prose, KEYWORDS.ears.pattern);
        const fault = shall && check(context, name, prose, subPassage(prose, shall));
        return fault ? { ...fault, habit: id } : [];
      }),
  };
}

/** OpenSpec's own validator sees the keyword only in capitals. */
function inLowerCase(prd: Prd, name: string, keyword: Hit): PrdReport {
  const capitals = keyword.match[0].toUpperCase();
  return report(
    prd,
    keyword,
    `${name} has ${quote(prd, keyword)}, which counts as its keyword only in capitals.`,
    `Write ${capitals}.`,
    { ...fixWith(`Change it to ${capitals}`, replace(prd.file, keyword, capitals)), habit: 'case' },
  );
}

/** FR-7.1 may only give details of FR-7. Under EARS each stands alone. */
function hasParent(prd: Prd, { series, numbers }: Item): boolean {
  return (
    prd.template.requirementStyle === 'modal' &&
    numbers.length > 1 &&
    prd.item(`${series}-${numbers[0] ?? 0}`) !== undefined
  );
}

const missingKeyword: TextRule = {
  id: 'prd/missing-shall',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A requirement lacks the keyword that makes it an obligation.',
  advice: "State it as an obligation, with the template's keyword.",
  appliesTo: isChecked,
  needs: needsEnglish,
  check({ prd, requirementStyle }) {
    if (requirementStyle === 'free') return [];
    const { pattern, name: keyword, form } = KEYWORDS[requirementStyle];
    const statements = statementsOf(prd);
    const reports = statements.flatMap(({ name, item, place, prose }) => {
      // Outside EARS, a requirement may be a lead-in and a list, with its keyword in either.
      const whole =
        requirementStyle !== 'ears' && item
          ? readable(prd.file).slice(item.extent)
          : (prose?.text ?? '');
      const span = prose && prose.text.trim() !== '' ? trimmed(prose) : place;
      // Outside EARS, a lead-in may also introduce a list of plain facts, such as prices.
      const isLeadIn = requirementStyle === 'modal' && /:\s{0,9}\n\s{0,9}[-*+\d]/.test(whole);
      const isOptional = requirementStyle === 'ears' && !item && /\bMAY\b/.test(whole);
      const isDetail = item && hasParent(prd, item);
      if (pattern.test(whole) || isLeadIn || isOptional || isDetail || /\bTBD\b/.test(whole))
        return [];
      const where = item && pattern.test(item.title) ? 'only in its heading' : undefined;
      const lowerCase =
        requirementStyle === 'normative' && prose && find(prose, /\b(?:shall|must)\b/i);
      if (lowerCase) return inLowerCase(prd, name, lowerCase);
      const issue = where
        ? `${name} has ${keyword} ${where}, not in the statement below it.`
        : span === place
          ? `${name} has no statement.`
          : `${name} has no ${keyword}: ${quote(prd, span)}.`;
      return report(prd, span, issue, `Word it as ${form}.`, { habit: 'no keyword' });
    });
    return reports.length > 1 && reports.length * 2 > statements.length
      ? escalate(reports, MAJOR, 'Most requirements have this fault.')
      : reports;
  },
};

const severalShalls = earsRule(
  'prd/several-shalls',
  'A requirement holds more than one obligation.',
  'Split it, so that each obligation can pass or fail by itself.',
  ({ prd }, name, prose) => {
    const shalls = findAll(prose, SHALL);
    return (
      shalls[1] &&
      report(
        prd,
        shalls[1],
        `${name} has "shall" ${shalls.length} times.`,
        'Split it, so that each requirement has one.',
      )
    );
  },
);

const wrongSubject = earsRule(
  'prd/shall-subject',
  'The subject of "shall" is not the system.',
  'Say what the system does. A requirement cannot oblige a user.',
  ({ prd }, name, prose, shall) => {
    const before = subPassage(prose, { start: prose.start, end: shall.start });
    const lastBreak = findAll(before, /[,.;:]|\bthen\b/gi).at(-1);
    const actor = trimmed(
      subPassage(before, { start: lastBreak?.end ?? before.start, end: before.end }),
    );
    const remedy = 'Name the system or component that must act.';
    // In "the service, once idle, shall" the subject stands before an aside.
    if (
      actor.text === '' &&
      /^\s*(?:(?:when|while|where|if)\b[^,]*,\s*(?:then\s*)?)?$/i.test(before.text)
    ) {
      return report(prd, shall, `${name} has no subject before "shall".`, remedy);
    }
    // "They" is as often the files or the buttons that the trigger named.
    const isThing = /^they$/i.test(actor.text) && !NAMES_PERSON.test(before.text);
    return !isThing && isPerson(prd, oneLine(actor.text))
      ? report(
          prd,
          actor,
          `${name} has ${quote(prd, actor)} as its subject, not the system.`,
          remedy,
        )
      : undefined;
  },
);

const wishTrigger = earsRule(
  'prd/wish-trigger',
  'A trigger is an intention, which no system can observe.',
  'Name the event that the system can see, such as a request or a click.',
  ({ prd }, name, prose, shall) => {
    const trigger = subPassage(prose, { start: prose.start, end: shall.start });
    const wish = /^\s*(?:when|if|while)\b/i.test(trigger.text) ? find(trigger, WISH) : undefined;
    const isOfPerson =
      wish &&
      (!/^need/i.test(wish.match[0]) ||
        /\b(?:I|users?|they|customers?|admins?|members?)\s+needs?\b/i.test(trigger.text));
    return isOfPerson
      ? report(
          prd,
          wish,
          `${name} is triggered by a wish: ${quote(prd, wish)}.`,
          'Name the action that the system can observe.',
        )
      : undefined;
  },
);

const passiveResponse = earsRule(
  'prd/passive-response',
  'A response is in the passive, so nobody owns it.',
  'Say which part of the system responds.',
  ({ prd }, name, prose) => {
    const passive = find(prose, PASSIVE);
    return (
      passive &&
      report(
        prd,
        passive,
        `${name} is in the passive: ${quote(prd, passive)}.`,
        'Say what the system does.',
      )
    );
  },
);

const longStatement = earsRule(
  'prd/long-requirement',
  'A requirement runs to more than two sentences.',
  'Keep the obligation, and move the detail to its criteria.',
  ({ prd }, name, prose) => {
    const [, , third] = sentencesOf({ ...prose, text: prose.text.replaceAll(CODE, 'x') });
    return (
      third &&
      report(
        prd,
        third,
        `${name} runs to more than two sentences.`,
        'Move the rest to a rationale, a criterion or another requirement.',
      )
    );
  },
);

export const wordingRules = [
  missingKeyword,
  severalShalls,
  wrongSubject,
  wishTrigger,
  passiveResponse,
  longStatement,
];
