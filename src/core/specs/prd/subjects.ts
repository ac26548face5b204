/** What a heading says about the text under it. */

import headings from '../../../../data/prd/headings.json';
import { unique } from '../../collections';
import type { Section } from '../../markdown/sections';
import { lazy, memoize } from '../../memoize';
import { anyGlob } from './patterns';

/**
 * Whether requirements are read there. A heading that fits several subjects has the first.
 * `context` is why, for whom, when and with what the product is built.
 */
export const SUBJECTS = ['excluded', 'requirements', 'features', 'scope', 'context'] as const;
export type Subject = (typeof SUBJECTS)[number];

/** Which checks of wording apply there. `deferred` is what the PRD leaves out or leaves open on purpose. */
export type Topic =
  'requirements' | 'goals' | 'metrics' | 'edge cases' | 'stack' | 'deferred' | 'background';

/** A longer title is a sentence, which may use the words in passing. */
const MAX_TITLE_LENGTH = 80;
const MOST_WORDS_IN_PLAIN_HEADING = 4;
const DOCUMENT_TITLE = /\bPRD\b|requirements? doc|feature specification:|需求文[档檔]/i;
const RULING_OUT =
  /^(?:explicitly )?(?:out[- ]of[- ]scope|not (?:included|in (?:scope|(?:the )?MVP))|excluded|non[- ]?goals|不包[含括]|対象外|제외)(?: (?:for|in|from) [^:]{1,20})?[:：]$/i;
const GLOBS = { ...headings, context: [...headings.background, ...headings.context] };
const patterns = lazy(() => new Map(SUBJECTS.map((each) => [each, anyGlob(GLOBS[each])])));
const background = lazy(() => anyGlob(headings.background));

/** The first match wins, so "Story 2: Future dates" is a story and "Future stories" is deferred. */
const TITLES: readonly (readonly [Topic, RegExp])[] = [
  [
    'requirements',
    /^(?:(?:user )?story|requirement|scenario|feature|epic|N?FR|US)(?::|[ -]?[A-Z]{0,8}-?\d)/i,
  ],
  [
    'deferred',
    /^(?:non[- ]?goals?|not in scope|exclu(?:ded|sions)|later|questions|won't|nice[- ]to[- ]have)\b|\b(?:out[- ]of[- ]scope|not (?:included|in (?:the )?(?:MVP|v\d))|future|post[- ](?:mvp|launch)|roadmap|backlog|deferred|(?:open|outstanding|unresolved|pending) (?:questions|issues|items|points|decisions))\b|非目[标標]|范围外|未[来來]|后续|後續|対象外|スコープ外|将来|今後|향후|추후|이후|제외|\bfutur[aoe]?s?\b|fuera del? alcance|fora d[eo] escopo|hors périmètre/i,
  ],
  [
    'background',
    /^(?:key entities|assumptions|qualitative|clarifications?|notes?|rationale|examples?|section requirements|(?:implementation|technical) (?:notes|considerations))\b|\b(?:checklist|challenges|completeness|glossary|change ?log|risks|alternatives|personas?|journeys?|principles|benefits|complexity|feasibility|completed|implementation status)\b|[关關][键鍵][实實][体體]/i,
  ],
  [
    'edge cases',
    /^edge cases?\b|^(?:casos (?:l[íi]mite|(?:de )?bord[ea]|extremos)|cas limites|[边邊][界缘緣]|エッジケース|엣지 케이스)/i,
  ],
  [
    'metrics',
    /\b(?:success (?:metrics?|criteria|measures?|indicators?)|KPIs?|key (?:metrics|results|performance)|measurable outcomes|measur(?:es of|ing) success)\b|^(?:(?:goals|objectives) (?:and|&) )?metrics$|成功(?:[标標][准準]|指[标標]|基準)|(?:核心|关键|關鍵)指[标標]|성공 ?(?:기준|지표)|핵심 ?지표|(?:criterios|métricas|indicadores) de éxito|(?:critérios|métricas|indicadores) de sucesso|(?:critères|indicateurs|métriques) de (?:succès|réussite)|erfolgs(?:kriterien|metriken)/i,
  ],
  ['goals', /(?<!design |user |persona )\b(?:goals|objectives)\b(?! and background)/i],
  [
    'stack',
    /\b(?:(?:tech|technology|technical) (?:stack|assumptions|choices|constraints)|^stack|technical architecture)\b|技[术術](?:[栈棧]|[选選]型|スタック)|기술 ?스택|(?:stack|pila) (?:tecnol[óo]gic[oa]|t[ée]cnico|technique)|^tecnolog[íi]as$/i,
  ],
  [
    'requirements',
    /\b(?:acceptance|user scenarios|non-?functional)\b|^(?:performance|security|accessibility|usability|reliability|scalability|availability|error handling)(?: (?:and|&) \w+)?$|[验驗]收|受け?入れ?[基条]|(?:수용|인수) ?기준/i,
  ],
];

/** Whether a name, such as a column's, is a word for requirements or features. */
export function namesRequirements(name: string): boolean {
  return (
    patterns().get('requirements')?.test(name) === true ||
    patterns().get('features')?.test(name) === true
  );
}

/** In such a section, a "must" or a task box belongs to the argument or the plan. */
export function isBackground({ title }: Section): boolean {
  return background().test(title);
}

/** Whether a label, such as "Not included:", puts the list below it out of scope. */
export function rulesOut(label: string): boolean {
  return RULING_OUT.test(label);
}

/** Whether a line with no heading mark is a few words that PRDs use as a heading. */
export function isUsualHeading(section: Section): boolean {
  const subject = subjectOf(section);
  const isKnown = subject === 'context' ? isBackground(section) : subject !== undefined;
  return (
    section.title.split(' ').length <= MOST_WORDS_IN_PLAIN_HEADING &&
    (isKnown || topicIn(section) !== undefined)
  );
}

export const subjectOf = memoize(({ title, topic }: Section): Subject | undefined => {
  if (title.length > MAX_TITLE_LENGTH || DOCUMENT_TITLE.test(title)) return undefined;
  const names = unique([title, topic]);
  return SUBJECTS.find((each) => names.some((name) => patterns().get(each)?.test(name)));
});

export function topicIn(section: Section): Topic | undefined {
  // A subtitle such as "Product Requirements Document" is about everything below it.
  if (/\bPRD\b|\brequirements? document\b/i.test(section.title)) return undefined;
  const subject = subjectOf(section);
  return (
    TITLES.find(([, pattern]) => pattern.test(section.title) || pattern.test(section.topic))?.[0] ??
    (subject === 'requirements' || subject === 'features' ? 'requirements' : undefined)
  );
}
