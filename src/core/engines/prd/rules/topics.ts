/** D4: does the PRD speak to what every reviewer asks about? */

import words from '../../../../../data/prd/words.json';
import { lazy } from '../../../memoize';
import { anyPhrase } from '../../../specs/prd/patterns';
import { pointsAbout } from '../../../specs/prd/points';
import type { Prd } from '../../../specs/prd/prd';
import { isFreeFormPrd } from '../../../specs/prd/recognise';
import { requirementsOf } from '../../../specs/prd/requirements';
import { MINOR, needsWordLists, report, type TextRule } from './prdRule';
import { isWritten } from './unfinished';

/** A shorter PRD is a sketch, which need not cover everything. */
const FEWEST_REQUIREMENTS = 5;

/** A template says for itself which sections it needs, and a feature's spec leans on a larger PRD. */
function hasNoTemplate({ template, file }: Prd): boolean {
  return template.name === 'free-form' && isFreeFormPrd(file);
}

const TOPICS = [
  {
    sign: lazy(() => anyPhrase(words.topics.success)),
    // `prd/metric-without-target` judges goals.
    isJudgedElsewhere: (prd: Prd) => pointsAbout(prd, 'goals').length > 1,
    issue: 'The PRD does not say how "success" is measured.',
    remedy: 'Add success metrics, each with its target.',
  },
  {
    sign: lazy(() => anyPhrase(words.topics.exclusions)),
    issue: 'The PRD does not say what is "out of scope".',
    remedy: 'List what this release leaves out.',
  },
  {
    sign: lazy(() => anyPhrase(words.topics.qualities)),
    issue: 'The PRD has no "non-functional" requirement.',
    remedy: 'Say how fast, secure and reliable the product must be.',
  },
  {
    sign: lazy(() => anyPhrase(words.topics.failures)),
    issue: 'The PRD does not say what happens on a "failure".',
    remedy: 'Say what the product does when input is invalid or a step fails.',
  },
];

const missingTopic: TextRule = {
  id: 'prd/missing-topic',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A PRD has no word on success, scope, non-functional requirements or failures.',
  advice: 'Cover the topic, or say why it does not apply.',
  appliesTo: (context) => isWritten(context) && hasNoTemplate(context.prd),
  needs: needsWordLists,
  check({ prd }) {
    if (requirementsOf(prd).length < FEWEST_REQUIREMENTS) return [];
    return TOPICS.filter(
      ({ sign, isJudgedElsewhere }) => !sign().test(prd.file.text) && !isJudgedElsewhere?.(prd),
    ).map(({ issue, remedy }) => report(prd, prd.title, issue, remedy, { cost: 0 }));
  },
};

export const topicRules = [missingTopic];
