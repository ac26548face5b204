export { draftEditAudit } from './authoring/editAudit';
export { contractOf, renumber } from './authoring/renumber';
export { newPrd } from './authoring/skeleton';
export { DIMENSION_INFO } from './dimensions';
export { prdReviewOf, prdReviewsOf } from './discover';
export { fullMessage, prdEngine } from './engine';
export type { PrdContext, PrdReviewOptions } from './inputs/context';
export { scoreNotes } from './output/notes';
export {
  buildScoreReport,
  scoreReportSchema,
  SEVERITY_NAMES,
  type ScoreReport,
} from './output/report';
export { formatScore, formatScorecard } from './output/scorecard';
export { itemDetailsOf } from './queries';
export { scorePrd, type PrdFinding, type PrdReview } from './review';
export { modelRules } from './rules/model';
export { DIMENSIONS, type Dimension } from './rules/prdRule';
export { prdFilesOf, wholePrdOf } from '../../specs/prd';
export { filesOf } from '../../specs/prd/split';
export { priorAt } from './inputs/priorAt';
