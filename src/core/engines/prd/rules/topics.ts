/** D4: does the PRD speak to what every reviewer asks about? */

import words from '../../../../../data/prd/words.json';
import { blocksOf } from '../../../markdown/blocks';
import { lazy } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { pointsAbout } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { isFreeFormPrd } from '../../../specs/prd/recognise';
import { regionAt } from '../../../specs/prd/regions';
import { requirementsOf } from '../../../specs/prd/requirements';
import { isBackground } from '../../../specs/prd/subjects';
import { companionsOf } from '../inputs/companions';
import { statesTimeOrLoad } from './metrics';
import { MINOR, needsWordLists, report, type PrdRule } from './prdRule';
import { isWritten } from './unfinished';

/** A shorter PRD is a sketch, which need not cover everything. */
const FEWEST_REQUIREMENTS = 5;

const OPENING_LENGTH = 1500;
const PRIVATE_PROJECT =
  /\b(?:hackathon|hobby|(?:personal|private|family)\b[\w -]{0,30}\b(?:use|project|tool|app|extension))\b/i;

const TITLE_OR_LABEL = /^(?:[^:：\n]{1,50}[:：]|[^.。\n]{1,50}$)/gm;

/** The PRD, or a document that it names. */
type Document = Pick<Prd, 'file' | 'blocks'>;

interface Topic {
  readonly sign: () => RegExp;
  readonly isOwed: (prd: Prd) => boolean;
  /** Where the sign must stand. Default: anywhere. */
  readonly textIn?: (document: Document) => string;
  readonly issue: string;
  readonly remedy: string;
}

/** A template says for itself which sections it needs, and a feature's spec leans on a larger PRD. */
function hasNoTemplate({ template, file }: Prd): boolean {
  return template.name === 'free-form' && isFreeFormPrd(file);
}

/** What is built for oneself or for a contest has no business to measure. The opening says so. */
function isPrivateProject({ file }: Prd): boolean {
  return PRIVATE_PROJECT.test(file.text.slice(0, OPENING_LENGTH));
}

/** BMAD has sections for the other topics, but none for failures. */
function isAboutWholeProduct(prd: Prd): boolean {
  return hasNoTemplate(prd) || prd.template.name === 'bmad';
}

/** A failure in the problem statement or among the risks is not one that the product handles. */
function behaviourIn({ blocks, file }: Document): string {
  return blocks
    .filter(({ start }) => {
      const region = regionAt(file, start);
      return !region || (region.subject !== 'excluded' && !isBackground(region.owner));
    })
    .map(({ text }) => text)
    .join('\n');
}

/** Headings, table headers and labels. A topic that is only named in passing is not covered. */
function titlesIn({ blocks }: Document): string {
  return blocks
    .flatMap(({ kind, text }) =>
      kind === 'heading' || kind === 'header' ? text : (text.match(TITLE_OR_LABEL) ?? []),
    )
    .join('\n');
}

const TOPICS: readonly Topic[] = [
  {
    sign: lazy(() => anyPhrase(words.topics.success)),
    // `prd/metric-without-target` judges goals.
    isOwed: (prd) =>
      hasNoTemplate(prd) && pointsAbout(prd, 'goals').length < 2 && !isPrivateProject(prd),
    textIn: titlesIn,
    issue: 'The PRD does not say how "success" is measured.',
    remedy: 'Add success metrics, each with its target.',
  },
  {
    sign: lazy(() => anyPhrase(words.topics.exclusions)),
    isOwed: hasNoTemplate,
    issue: 'The PRD does not say what is "out of scope".',
    remedy: 'List what this release leaves out.',
  },
  {
    sign: lazy(() => anyPhrase(words.topics.qualities)),
    isOwed: (prd) => hasNoTemplate(prd) && !statesTimeOrLoad(prd),
    issue: 'The PRD has no "non-functional" requirement.',
    remedy: 'Say how fast, secure and reliable the product must be.',
  },
  {
    sign: lazy(() => anyPhrase(words.topics.failures)),
    isOwed: isAboutWholeProduct,
    textIn: behaviourIn,
    issue: 'The PRD does not say what happens on a "failure".',
    remedy: 'Say what the product does when input is invalid or a step fails.',
  },
];

function covers(document: Document, { sign, textIn }: Topic): boolean {
  return sign().test(textIn?.(document) ?? document.file.text);
}

const missingTopic: PrdRule = {
  id: 'prd/missing-topic',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A PRD has no word on success, scope, non-functional requirements or failures.',
  advice: 'Cover the topic, or say why it does not apply.',
  appliesTo: (context) => isAboutWholeProduct(context.prd) && isWritten(context),
  needs: needsWordLists,
  check(context) {
    const { prd } = context;
    if (requirementsOf(prd).length < FEWEST_REQUIREMENTS) return [];
    const isInCompanion = (topic: Topic): boolean =>
      companionsOf(context).some((file) => covers({ file, blocks: blocksOf(file) }, topic));
    return TOPICS.filter(
      (topic) => topic.isOwed(prd) && !covers(prd, topic) && !isInCompanion(topic),
    ).map(({ issue, remedy }) => report(prd, prd.title, issue, remedy, { cost: 0 }));
  },
};

export const topicRules = [missingTopic];
