/** How each tier is shown. */

import { MAX_DEPTH, MIN_SIMILARITY, type Rows, type TierName } from './tiers';

interface TierInfo<Name extends TierName> {
  readonly title: string;
  /** The noun for a row: singular and plural. */
  readonly noun: readonly [string, string];
  /** The first column identifies the row. */
  readonly columns: readonly (keyof Rows[Name] & string)[];
}

export const TIER_INFO: { readonly [Name in TierName]: TierInfo<Name> } = {
  'objective-symbols': {
    title: 'What it consists of',
    noun: ['definition', 'definitions'],
    columns: ['symbol', 'kind', 'lines', 'complexity', 'exported', 'via'],
  },
  callers: {
    title: 'What calls it',
    noun: ['trusted call into the target', 'trusted calls into the target'],
    columns: ['caller', 'symbol', 'sites', 'confidence', 'rule'],
  },
  callees: {
    title: 'What it calls',
    noun: ['call out of the target', 'calls out of the target'],
    columns: ['callee', 'symbol', 'sites', 'confidence', 'external'],
  },
  'blast-radius': {
    title: 'What a change can reach',
    noun: [`dependant within ${MAX_DEPTH} steps`, `dependants within ${MAX_DEPTH} steps`],
    columns: ['symbol', 'depth', 'relation', 'via', 'confidence'],
  },
  'test-posture': {
    title: 'How tests reach it',
    noun: ['function', 'functions'],
    columns: ['symbol', 'test_caller_count', 'indirect_tests', 'nearest_depth', 'reachable'],
  },
  surprises: {
    title: 'Unusual calls',
    noun: ['surprise edge', 'surprise edges'],
    columns: ['caller', 'callee', 'surprise_score', 'artifact_suspected', 'reasons'],
  },
  churn: {
    title: 'How much it changes',
    noun: ['changed symbol', 'changed symbols'],
    columns: ['symbol', 'rank', 'hotspot_score', 'commits', 'lines_changed', 'last_changed'],
  },
  'co-change': {
    title: 'What changes with it',
    noun: ['pair', 'pairs'],
    columns: ['symbol', 'partner', 'shared_commits', 'degree', 'has_edge', 'level'],
  },
  'community-span': {
    title: 'Where it belongs',
    noun: ['symbol', 'symbols'],
    columns: ['symbol', 'community_id', 'label', 'size'],
  },
  centrality: {
    title: 'How central it is',
    noun: ['ranked symbol', 'ranked symbols'],
    columns: ['symbol', 'rank', 'fan_in', 'fan_out', 'pagerank', 'percentile', 'hub'],
  },
  similar: {
    title: 'Near copies',
    noun: [
      `near copy (${MIN_SIMILARITY} alike or more)`,
      `near copies (${MIN_SIMILARITY} alike or more)`,
    ],
    columns: ['other', 'symbol', 'similarity'],
  },
  'fix-history': {
    title: 'Past fixes',
    noun: ['fix or revert', 'fixes and reverts'],
    columns: ['subject', 'symbol', 'commit', 'date', 'kind'],
  },
  ownership: {
    title: 'Who wrote it',
    noun: ['author', 'authors'],
    columns: ['author', 'commits', 'share', 'last_active', 'last_seen', 'active'],
  },
  governance: {
    title: 'Its specs',
    noun: ['document', 'documents'],
    columns: ['doc_id', 'kind', 'status', 'link', 'symbol', 'stale'],
  },
  'coverage-gaps': {
    title: 'Blind spots',
    noun: ['blind spot', 'blind spots'],
    columns: ['tier', 'reason', 'count', 'remedy'],
  },
};

export const TIER_NAMES = Object.keys(TIER_INFO) as TierName[];
