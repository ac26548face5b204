/** The list items, rows and paragraphs of a PRD, sorted by what their headings say they are about. */

import { countLeading, groupBy } from '../../collections';
import { isProse, type Block } from '../../markdown/blocks';
import { afterMarks } from '../../markdown/marks';
import {
  CODE,
  find,
  findAll,
  proseOf,
  subPassage,
  trimmed,
  type Passage,
} from '../../markdown/prose';
import { allSectionsOf, type Section } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { encloses, type Span } from '../../text/position';
import { isFootnoteBlock } from './footnotes';
import type { Prd } from './prd';
import { subjectOf } from './regions';

/** `deferred` is what the PRD leaves out or leaves open on purpose. */
export type Topic =
  'requirements' | 'goals' | 'metrics' | 'edge cases' | 'stack' | 'deferred' | 'background';

export interface Point extends Span {
  readonly block: Block;
  readonly topic: Topic;
  /** The innermost section that gave the topic. */
  readonly section: Section | undefined;
  /** The words after any box and id, with code, quotations and struck text hidden. */
  readonly words: Passage;
  readonly hasId: boolean;
  /** The blocks that are nested under it. */
  readonly details: readonly Block[];
}

/** The first match wins, so "Story 2: Future dates" is a story and "Future stories" is deferred. */
const TITLES: readonly (readonly [Topic, RegExp])[] = [
  [
    'requirements',
    /^(?:(?:user )?story|requirement|scenario|feature|epic|N?FR|US)(?::|[ -]?[A-Z]{0,8}-?\d)/i,
  ],
  [
    'deferred',
    /^(?:non[- ]?goals?|not in scope|exclu(?:ded|sions)|later|questions|won't|nice[- ]to[- ]have)\b|\b(?:out[- ]of[- ]scope|future|post[- ](?:mvp|launch)|roadmap|backlog|deferred|(?:open|outstanding|unresolved|pending) (?:questions|issues|items|points|decisions))\b|非目[标標]|范围外|未[来來]|后续|後續|対象外|スコープ外|将来|今後|향후|추후|이후|제외/i,
  ],
  [
    'background',
    /^(?:key entities|assumptions|qualitative|clarifications?|notes?|rationale|examples?|section requirements)\b|\b(?:checklist|completeness|glossary|change ?log|risks|alternatives|personas?|journeys?|principles|benefits|complexity|feasibility|completed|implementation status)\b|[关關][键鍵][实實][体體]/i,
  ],
  ['edge cases', /^edge cases?\b|^(?:[边邊][界缘緣]|エッジケース|엣지 케이스)/i],
  [
    'metrics',
    /\b(?:success (?:metrics?|criteria|measures?|indicators?)|KPIs?|key (?:metrics|results|performance)|measurable outcomes|measur(?:es of|ing) success)\b|^(?:(?:goals|objectives) (?:and|&) )?metrics$|成功(?:[标標][准準]|指[标標]|基準)|(?:核心|关键|關鍵)指[标標]|성공 ?(?:기준|지표)|핵심 ?지표/i,
  ],
  ['goals', /(?<!design |user |persona )\b(?:goals|objectives)\b(?! and background)/i],
  [
    'stack',
    /\b(?:(?:tech|technology|technical) (?:stack|assumptions|choices)|^stack|technical architecture)\b|技[术術](?:[栈棧]|[选選]型|スタック)|기술 ?스택/i,
  ],
  [
    'requirements',
    /\b(?:acceptance|user scenarios|non-?functional)\b|^(?:performance|security|accessibility|usability|reliability|scalability|availability|error handling)(?: (?:and|&) \w+)?$|[验驗]收|受け?入れ?[基条]|(?:수용|인수) ?기준/i,
  ],
];

const QUOTED_OR_STRUCK =
  /"[^"\n]{0,300}"|“[^“”\n]{0,300}”|(?<!\w)'[^'\n]{0,80}'(?!\w)|「[^「」\n]{0,300}」|~~[^~]+~~/g;
const LEADING_ID =
  /^[|\s]{0,20}(?:[A-Z]{1,5}(?:-[A-Z]{1,12})?-?\d[\w.-]{0,12}|\d{1,3}(?:\.\d{1,3})*[.:](?= ))[\s:：|—–-]{1,20}/;
const BEFORE_OWN_LINE = /\n(?= {0,9}(?:[*_]{0,2}[\p{Lu}\d][^\n:[]{0,40}:|\d+\.\d))/gu;

/** Prose in which quotations and struck text are hidden like code: the PRD only cites them. */
export function ownWords(passage: Passage): Passage {
  const prose = proseOf(passage);
  return {
    ...prose,
    text: prose.text.replace(QUOTED_OR_STRUCK, ({ length }) => CODE.repeat(length)),
  };
}

/** In document order. */
export const pointsOf = memoize((prd: Prd): Point[] => {
  const places = placesIn(prd);
  return prd.blocks.flatMap((block, index) => {
    if ((!isProse(block) && block.kind !== 'row') || isFootnoteBlock(block)) return [];
    const { topic = 'background', section } = places.get(block.start) ?? {};
    return linesOf(block).map((line, position, lines) => {
      const prose = ownWords(afterMarks(line));
      const id = find(prose, LEADING_ID);
      const words = trimmed(subPassage(prose, { start: id?.end ?? prose.start, end: prose.end }));
      const details = position === lines.length - 1 ? nestedUnder(prd.blocks, index) : [];
      const { start, end } = line;
      return { start, end, block, topic, section, words, hasId: id !== undefined, details };
    });
  });
});

/** A line that begins with an id or a label stands alone. Any other continues the one before it. */
export function linesOf(block: Block): Passage[] {
  const starts = [block.start, ...findAll(block, BEFORE_OWN_LINE).map(({ end }) => end)];
  return starts.map((start, index) =>
    subPassage(block, { start, end: starts[index + 1] ?? block.end }),
  );
}

export function pointAt(prd: Prd, span: Span): Point | undefined {
  const points = pointsOf(prd);
  const point = points[countLeading(points, ({ start }) => start <= span.start) - 1];
  return point && encloses(point, span) ? point : undefined;
}

const byTopic = memoize((prd: Prd) => groupBy(pointsOf(prd), ({ topic }) => topic));

export function pointsAbout(prd: Prd, topic: Topic): readonly Point[] {
  return byTopic(prd).get(topic) ?? [];
}

/** Whether the PRD commits to it, so that a gap there leaves a builder or a tester guessing. */
export function isCommitment({ topic }: Point): boolean {
  return topic === 'requirements' || topic === 'metrics';
}

/** By the start of each block. An inner heading wins, except that what is deferred stays so. */
function placesIn({ file, title }: Prd): Map<number, { topic: Topic; section: Section }> {
  const places = new Map<number, { topic: Topic; section: Section }>();
  for (const section of allSectionsOf(file)) {
    const topic = section.heading.start === title.start ? undefined : topicOf(section);
    if (!topic) continue;
    for (const { start } of section.blocks)
      if (places.get(start)?.topic !== 'deferred') places.set(start, { topic, section });
  }
  return places;
}

function topicOf(section: Section): Topic | undefined {
  // A subtitle such as "Product Requirements Document" is about everything below it.
  if (/\bPRD\b|\brequirements? document\b/i.test(section.title)) return undefined;
  const subject = subjectOf(section);
  return (
    TITLES.find(([, pattern]) => pattern.test(section.title) || pattern.test(section.topic))?.[0] ??
    (subject === 'requirements' || subject === 'features' ? 'requirements' : undefined)
  );
}

/** A paragraph that ends in a colon owns the list after it. */
function nestedUnder(blocks: readonly Block[], index: number): Block[] {
  const owner = blocks[index];
  if (!owner || (owner.kind !== 'item' && !/:[*_ ]{0,3}$/.test(owner.text))) return [];
  const isNested = (block: Block | undefined): boolean =>
    block !== undefined &&
    block.kind !== 'heading' &&
    (block.depth > owner.depth || (block.depth === owner.depth && block.kind === 'code'));
  let end = index + 1;
  while (isNested(blocks[end])) end++;
  return blocks.slice(index + 1, end);
}
