export { newPlainAdr, nextPrefix, plainSeriesOf, type PlainSeries } from './authoring/newPlainAdr';
export { markSuperseded, noteSupersedes } from './authoring/status';
export { adrEngine } from './engine';
export {
  plainAdrDetailsOf,
  plainAdrSummariesOf,
  type PlainAdrDetails,
  type PlainAdrSummary,
} from './queries';
