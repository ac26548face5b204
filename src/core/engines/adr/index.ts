export { newPlainAdr, nextPrefix, plainSeriesOf, type PlainSeries } from './authoring/newPlainAdr';
export { plainSuccession } from './authoring/plainSuccession';
export { planSuccession, type SuccessionPlan } from './authoring/succession';
export { versionedSuccession } from './authoring/versionedSuccession';
export { adrEngine } from './engine';
export {
  plainAdrDetailsOf,
  plainAdrSummariesOf,
  type PlainAdrDetails,
  type PlainAdrSummary,
} from './queries';
