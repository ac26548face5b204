import { changelogRules } from './changelog';
import { changeTrackingRules } from './changeTracking';
import { choiceRules } from './choices';
import { contentRules, unwritten } from './content';
import { coverageRules } from './coverage';
import { criteriaRules } from './criteria';
import { edgeCaseRules } from './edgeCases';
import { evidenceRules } from './evidence';
import { gateRules } from './gates';
import { hygieneRules } from './hygiene';
import { idStabilityRules } from './idStability';
import { isolationRules } from './isolation';
import { limitRules } from './limits';
import { linkRules } from './links';
import { metricRules } from './metrics';
import { minimalismRules } from './minimalism';
import { modelRules } from './model';
import { namingRules } from './naming';
import { numberingRules } from './numbering';
import { openSpecRules } from './openSpec';
import { DIMENSIONS, type PrdRule, type TextRule } from './prdRule';
import { precisionRules } from './precision';
import { priorityRules } from './priority';
import { referenceRules } from './references';
import { requirementRules } from './requirements';
import { scopeRules } from './scope';
import { sectionStabilityRules } from './sectionStability';
import { termRules } from './terms';
import { topicRules } from './topics';
import { unfinishedRules } from './unfinished';
import { userContextRules } from './userContext';
import { versioningRules } from './versioning';
import { wordingRules } from './wording';

/** Those of `PRD_RULES` whose results are cached. */
export const TEXT_RULES: readonly TextRule[] = [
  choiceRules,
  edgeCaseRules,
  hygieneRules,
  isolationRules,
  limitRules,
  metricRules,
  namingRules,
  openSpecRules,
  precisionRules,
  priorityRules,
  requirementRules,
  termRules,
  unfinishedRules,
  unwritten,
  wordingRules,
].flat();

/** In the order of their dimensions. */
export const PRD_RULES: readonly PrdRule[] = [
  coverageRules,
  gateRules,
  namingRules,
  contentRules,
  numberingRules,
  unfinishedRules,
  edgeCaseRules,
  metricRules,
  topicRules,
  requirementRules,
  openSpecRules,
  wordingRules,
  precisionRules,
  choiceRules,
  limitRules,
  termRules,
  priorityRules,
  criteriaRules,
  evidenceRules,
  linkRules,
  hygieneRules,
  isolationRules,
  changelogRules,
  idStabilityRules,
  referenceRules,
  versioningRules,
  changeTrackingRules,
  sectionStabilityRules,
  scopeRules,
  minimalismRules,
  userContextRules,
  modelRules,
]
  .flat()
  .sort((a, b) => DIMENSIONS.indexOf(a.dimension) - DIMENSIONS.indexOf(b.dimension));
