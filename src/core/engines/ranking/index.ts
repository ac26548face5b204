export { arithmetic, DIMENSION_LABELS, explainRanking, formatRanking } from './explain';
export { backlogPaths, frontMatterProblems } from './inputs';
export { rankEntrySchema, type EvidenceRef, type RankEntry, type SignalKind } from './models';
export { hasFoundations, rankFoundations, type RankedFoundation, type RankOptions } from './rank';
export type { Signal } from './signal';
