/** D4: would anyone know whether a success metric was met? */

import words from '../../../../../data/prd/words.json';
import { groupBy } from '../../../collections';
import type { Block } from '../../../markdown/blocks';
import {
  CODE,
  find,
  proseOf,
  subPassage,
  trimmed,
  wordsOf,
  type Hit,
  type Passage,
} from '../../../markdown/prose';
import { sectionsOf } from '../../../markdown/sections';
import { cellsOf, cellUnder, tablesIn } from '../../../markdown/tables';
import { lazy, memoize } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { isUnfilled } from '../../../specs/prd/placeholders';
import { pointsAbout, type Point } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { regionAt } from '../../../specs/prd/regions';
import {
  hasRole,
  MINOR,
  needsWordLists,
  quote,
  report,
  type PrdReport,
  type TextRule,
} from './prdRule';
import { isWritten } from './unfinished';
import { hasFigure, unmeasuredIn, unspecifiedIn } from './vagueness';

/** Code or a quotation, a word for a figure, or an admission that there is none. */
const TARGET_IN_WORDS = new RegExp(
  String.raw`${CODE}|\b(?:zero|one|two|three|four|five|six|ten|half|halve|double|triple|majority|single|sub-\w+|an? (?:second|minute|hour|day|week|month)|(?:daily|weekly)$|subjective|qualitative|no target|no longer|cannot|never|covering|positive (?:net )?(?:ROI|margin|cash flow)|TB[DCA])\b|^(?:[^:]{0,40}:)?\s{0,9}(?:no|all|every|none)\b`,
  'i',
);
const DIRECTION =
  /^(?:[^:]{0,40}:)?\s{0,9}(?:increase|decrease|grow|high|low|more|less|positive|strong)(?:d|s|th|er|ing)?\b|\b(?:reduce[sd]?|reduction|improve[sd]?|faster|easier|clearer|better|fewer)\b(?!.{0,200}\bthan\b)/i;
const OPINION =
  /\b(?:useful|helpful|satisfied|satisfaction|feels|(?:users|visitors|customers) feel|without (?:friction|noticing|confusion)|confiden(?:t|ce|tly)|trusts?|delight\w{0,3}|enjoys?|comfortabl[ey]|understands?|comparable|frictionless|effortless(?:ly)?|perceived?|polished|engaging|loves?|habit|would (?:recommend|use|share|pay|\w+ and share))\b/i;
/** A verb makes it a statement that is true or false, and not the bare name of a quantity. */
const VERB =
  /\b(?:is|are|was|can|must|should|shall|will|has|have|does|do|match|matches|shows?|works?|pass|passes|remains?|always|without|tracked)\b/i;
const quantity = lazy(() => anyPhrase([...words.quantities, ...words.translated.quantities]));
const translatedTrend = lazy(() => anyPhrase(words.translated.trends));
/** In "30-day retention" the figure says what is measured, and in "after 3 months" when. */
const PERIOD =
  /\b\d+-(?:day|week|month)\b|(?<=^|\b(?:after|at|first|après) |^À )\d{1,2} (?:months?|mois|meses)\b/gi;
const BEGINS_WITH_COUNT = /^(?:number|percentage|share) of\b/i;
const ENDS_IN_QUANTITY = /^(?:\S+ ){1,8}(?:rate|ratio|count|score)s?\.?$/i;
const ABOUT_A_METRIC = /^(?:baseline|current|measure\w*|method|source|definition|how|why)\s*:/i;
const NAMES_METRICS =
  /metrics|KPI|business success|지표|métri[cq]|[ée]xito de(?:l)? negocio|sucesso d[eo] negócio/i;
const TARGET_COLUMN = /target|goal|threshold/i;
const NO_VALUE = /^(?:[\s—–?-]*|(?:track|monitor|measure)\b[^—]*|growing|consistent)$/i;

/** A longer text describes the product, and one soft word in it decides nothing. */
const LONGEST_METRIC = 160;
const ENOUGH_TARGETS = 3;

const metricWithoutTarget: TextRule = {
  id: 'prd/metric-without-target',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A success metric has no target, so nobody can say whether it was met.',
  advice: 'Give the value that counts as success.',
  // Where the template has goals, `prd/vague-goal` asks for a target and more.
  appliesTo: (context) => isWritten(context) && !hasRole('goals')(context),
  needs: needsWordLists,
  check({ prd }) {
    const points = pointsAbout(prd, 'metrics');
    if (points.length === 0) return unmeasuredGoals(prd);
    const details = new Set(
      points.flatMap((point) => (hasTarget(point) && point.block.depth > 0 ? point.details : [])),
    );
    return points
      .filter(({ block }) => !details.has(block) && !isUnfilled(prd, block))
      .filter((point) => lacksTarget(prd, point))
      .map(({ block, words: text }) => {
        const span = block.kind === 'row' ? nameIn(block) : text;
        const vague = vaguePhraseIn(text);
        const basis = vague ? `rests on ${quote(prd, vague)}, and ` : '';
        return report(
          prd,
          span,
          `The metric ${quote(prd, span)} ${basis}has no target.`,
          'Give the value that counts as success.',
          { habit: 'no target', cost: 0 },
        );
      });
  },
};

/** With no metrics, the goals are all there is to judge success by. */
function unmeasuredGoals(prd: Prd): PrdReport[] {
  const goals = pointsAbout(prd, 'goals');
  const heading = goals[0]?.section?.heading;
  const isMeasured = goals.some(({ words: text }) => hasFigure(text)) || statesTimeOrLoad(prd);
  const mayHaveMetrics = /m[eé]tri[cq]|KPI|\bsuccess\b|éxito|sucesso|succès/i;
  const isElsewhere = prd.blocks.some(
    ({ kind, text }) => (kind === 'heading' || kind === 'header') && mayHaveMetrics.test(text),
  );
  if (!heading || goals.length < 2 || isMeasured || isElsewhere) return [];
  const issue = 'No goal has a target, and the PRD has no success metric.';
  return [report(prd, heading, issue, 'Say which values will count as success.', { cost: 0 })];
}

function nameIn(row: Block): Passage {
  return cellsOf(row).find(({ text }) => /\p{L}{3}/u.test(text)) ?? row;
}

function hasTarget({ words: { text } }: Point): boolean {
  if (BEGINS_WITH_COUNT.test(text)) return hasFigure({ text });
  return hasFigure({ text: text.replace(PERIOD, '') }) || TARGET_IN_WORDS.test(text);
}

const targetCellsOf = memoize(
  (prd: Prd) =>
    new Map(
      tablesIn(prd.blocks).flatMap((table) =>
        table.rows.map((row) => [row, cellUnder(table, row, TARGET_COLUMN)] as const),
      ),
    ),
);

/** The items of a list that is headed as metrics, and in which not one has a target. */
const targetlessOf = memoize((prd: Prd) => {
  const lists = groupBy(pointsAbout(prd, 'metrics'), ({ start }) => regionAt(prd.file, start));
  return new Set(
    [...lists].flatMap(([region, points]) =>
      NAMES_METRICS.test(region?.section.title ?? '') && !points.some(hasTarget)
        ? points.filter(({ block }) => block.kind === 'item')
        : [],
    ),
  );
});

/** Beside several targets, an aim in words alone is what those targets stand for. */
const isWellMeasured = memoize(
  (prd: Prd) =>
    pointsAbout(prd, 'metrics').filter(({ words }) => hasFigure(words)).length >= ENOUGH_TARGETS,
);

function lacksTarget(prd: Prd, point: Point): boolean {
  const { block, details, words: text } = point;
  if (block.kind === 'paragraph' || details.length > 0 || block.checkbox?.isTicked) return false;
  if (hasTarget(point) || ABOUT_A_METRIC.test(text.text)) return false;
  const cell = block.kind === 'row' ? targetCellsOf(prd).get(block) : undefined;
  const target = cell && trimmed(proseOf(cell));
  if (target ? NO_VALUE.test(target.text) : isBareQuantity(point)) return true;
  if (isWellMeasured(prd)) return false;
  return target ? isUnmeasured(target) : isUnmeasured(text) || targetlessOf(prd).has(point);
}

/** What follows "when" is only the setting in which the metric is taken. */
function vaguePhraseIn(passage: Passage): Hit | undefined {
  const end = find(passage, /(?<=.) (?:when|if) /)?.start ?? passage.end;
  const claim = subPassage(passage, { start: passage.start, end });
  return unspecifiedIn(claim)[0] ?? unmeasuredIn(claim)[0];
}

function isUnmeasured(passage: Passage): boolean {
  if (DIRECTION.test(passage.text)) return true;
  return (
    passage.text.length <= LONGEST_METRIC &&
    (OPINION.test(passage.text) ||
      translatedTrend().test(passage.text) ||
      vaguePhraseIn(passage) !== undefined)
  );
}

/** "Number of bookings". Among criteria, which are mostly sentences, the quantity must come first or last. */
function isBareQuantity({ words: { text }, section }: Point): boolean {
  const isCriterion = /criteria|outcomes/i.test(section?.title ?? '');
  const name = isCriterion ? wordsOf(text).slice(0, 3).join(' ') : text;
  return (quantity().test(name) || ENDS_IN_QUANTITY.test(text)) && !VERB.test(text);
}

const RELATIVE_CHANGE =
  /\b(?:reduc|increas|improv|decreas|cut|drop)\w{0,4}\b[^.;]{0,80}\bby (?:at least |over )?\d[\d.–-]{0,6} ?%|\b\d{1,3} ?%\+? (?:reduction|increase|improvement|decrease|faster|fewer|less|more)\b/i;
const BASELINE =
  /\bfrom\b[^.]{0,20}\d|baseline|\b(?:current(?:ly)?|today|vs|versus|compared|than|over|per|month|week|year)\b|→/i;
const SHARE_WITH_OPINION =
  /\b\d{1,3} ?%\+? of (?:[\w-]+ ){1,3}(?:can |successfully )?(?:finds? (?:the|it|that)|feels?|understands?|(?:is|are) satisfied|considers?|perceives?|agrees?|prefers?)\b/i;
const METHOD =
  /survey|interview|feedback|usability|questionnaire|quiz|assess|measured|\btest(?:ing|s)?\b|poll/i;

/** One line may give the baseline for a whole list. */
const NAMES_BASELINE = /baseline|基[线線]|ベースライン|베이스라인|대비/i;
const TRANSLATED_CHANGE =
  /(?:提升|提高|降低|减少|減少|缩短|縮短) ?\d{1,3} ?%|\b\d{1,3} ?% ?(?:以上|이상)? ?(?:向上|削減|短縮|향상|감소|단축|절감)|\b(?:reduc|reduz|rédu|aument|augment)[^.;%]{0,60} (?:en|em|de|del) (?:un )?\d{1,3} ?%(?! (?:a|à|para) )/i;
const translatedBaseline = lazy(() => anyPhrase(words.translated.baselines));

function changeWithoutBaseline(text: Passage): Hit | undefined {
  if (BASELINE.test(text.text) || translatedBaseline().test(text.text)) return undefined;
  return find(text, RELATIVE_CHANGE) ?? find(text, TRANSLATED_CHANGE);
}

const unmeasurableMetric: TextRule = {
  id: 'prd/unmeasurable-metric',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A metric has a figure, but no baseline to change from or no way to ask for an opinion.',
  advice: "Give today's value, or say how the opinion is collected.",
  appliesTo: (context) => isWritten(context) && !hasRole('goals')(context),
  needs: needsWordLists,
  check: ({ prd }) =>
    pointsAbout(prd, 'metrics').flatMap(({ block, words: text, details, section }) => {
      // A table has columns for these, and details may give them.
      if (block.kind === 'row' || details.length > 0) return [];
      const hasBaseline = section?.blocks.some((each) => NAMES_BASELINE.test(each.text));
      const change = hasBaseline ? undefined : changeWithoutBaseline(text);
      if (change)
        return report(
          prd,
          change,
          `${quote(prd, change)} has no baseline.`,
          "Give today's value, or say what it is compared with.",
          { habit: 'baseline', cost: 0 },
        );
      const opinion = METHOD.test(text.text) ? undefined : find(text, SHARE_WITH_OPINION);
      return opinion
        ? report(
            prd,
            opinion,
            `Nothing says how ${quote(prd, opinion)} is measured.`,
            'Name the survey or the test.',
            { habit: 'method', cost: 0 },
          )
        : [];
    }),
};

const MEASURED_QUALITY =
  /^(?:(?:performance|scalability|availability)(?: (?:requirements?|targets?|goals?))?|性能(?:要求|需求|要件)?|パフォーマンス(?:要件)?|성능(?: 요구 ?사항)?)$/i;

const TIME_OR_LOAD =
  /\d ?(?:ms|s|fps|seconds?|milliseconds?|(?:[a-z]{1,20} )?(?:users|requests))\b|\d ?(?:秒|毫秒|초)|sub-second/i;

export function statesTimeOrLoad({ blocks }: Prd): boolean {
  return blocks.some(({ text }) => TIME_OR_LOAD.test(text));
}

const unmeasuredQuality: TextRule = {
  id: 'prd/unmeasured-quality',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A section on performance, scalability or availability has no figure.',
  advice: 'Give the time, load or uptime that the product must reach.',
  // Authors often give the figures for all three under one of the headings.
  appliesTo: (context) => isWritten(context) && !statesTimeOrLoad(context.prd),
  check: ({ prd }) =>
    sectionsOf(prd.file)
      .filter(({ title, heading, blocks }) => {
        const region = regionAt(prd.file, heading.start);
        if (region?.subject !== 'requirements' || !MEASURED_QUALITY.test(title)) return false;
        // A bold line may begin another topic before the section ends.
        const own = blocks.filter(
          ({ start }) => regionAt(prd.file, start)?.about?.topic === region.about?.topic,
        );
        return own.some(({ kind }) => kind === 'item') && !own.some(hasFigure);
      })
      .map(({ heading }) =>
        report(
          prd,
          heading,
          `Nothing under ${quote(prd, heading)} has a figure.`,
          'Give the time, load or uptime that the product must reach.',
          { cost: 0 },
        ),
      ),
};

export const metricRules = [metricWithoutTarget, unmeasurableMetric, unmeasuredQuality];
