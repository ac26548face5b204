export { arithmetic, DIMENSION_LABELS, explainRanking, formatRanking } from './explain';
export { rankEntrySchema, type EvidenceRef, type SignalKind } from './models';
export { rankFoundations, type RankedFoundation } from './rank';
export type { Signal } from './signal';
