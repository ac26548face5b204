/** The dossier's tiers (its sections), in order, and their rows. Symbols are named by their ids. */

import type { Resolution } from '../../graph/values';

export interface Rows {
  'objective-symbols': {
    symbol: string;
    kind: string;
    lines: number;
    complexity: number;
    exported: boolean;
    via: string;
  };
  callers: { symbol: string; caller: string; sites: number; confidence: number; rule: Resolution };
  callees: {
    symbol: string;
    callee: string;
    sites: number;
    confidence: number | null;
    external: boolean;
  };
  'blast-radius': { symbol: string; depth: number; via: string; confidence: number };
  'test-posture': {
    symbol: string;
    test_caller_count: number;
    tc: number;
    indirect_tests: number;
    nearest_depth: number | null;
  };
  surprises: {
    caller: string;
    callee: string;
    surprise_score: number;
    artifact_suspected: boolean;
    reasons: string[];
  };
  churn: {
    symbol: string;
    hotspot_score: number;
    commits: number;
    lines_changed: number;
    last_changed: string;
  };
  'co-change': {
    symbol: string;
    partner: string;
    shared_commits: number;
    degree: number;
    has_edge: boolean;
    level: 'symbol' | 'file';
  };
  'community-span': {
    symbol: string;
    community_id: number | null;
    label: string | null;
    size: number | null;
  };
  centrality: {
    symbol: string;
    fan_in: number;
    fan_out: number;
    pagerank: number;
    percentile: number;
    hub: boolean;
  };
  similar: { symbol: string; other: string; similarity: number };
  'fix-history': {
    symbol: string;
    commit: string;
    date: string;
    subject: string;
    kind: 'fix' | 'revert';
  };
  ownership: { author: string; commits: number; share: number; last_active: string };
  governance: {
    doc_id: string;
    kind: string;
    status: string | null;
    link: string;
    /** Whether the link is to the symbol itself, or only to its file. */
    level: 'symbol' | 'file';
    symbol: string;
    stale: boolean | null;
  };
  'coverage-gaps': { tier: string; reason: string; count: number; remedy: string };
}

export type TierName = keyof Rows;

export interface Place {
  readonly path: string;
  readonly line: number;
}

/** A row that refers to one place in the project also has its path and line. */
export type Row<Name extends TierName> = Readonly<Rows[Name]> & Partial<Place>;

export interface Tier<Name extends TierName> {
  readonly rows: readonly Row<Name>[];
  /** Why the tier's input is unavailable, or false. An empty tier is a result, and is not dark. */
  readonly dark: string | false;
}

export type Tiers = { readonly [Name in TierName]: Tier<Name> };

export const NOT_APPLICABLE = 'not_applicable: the project has no specs';

export const FEWEST_SHARED_COMMITS = 3;
export const MIN_CO_CHANGE_DEGREE = 0.3;
export const MIN_SIMILARITY = 0.7;
export const MAX_DEPTH = 3;

interface TierInfo<Name extends TierName> {
  readonly question: string;
  /** The noun for a row: singular and plural. */
  readonly noun: readonly [string, string];
  /** The first column identifies the row. */
  readonly columns: readonly (keyof Rows[Name] & string)[];
}

export const TIER_INFO: { readonly [Name in TierName]: TierInfo<Name> } = {
  'objective-symbols': {
    question: 'What does the target come to?',
    noun: ['definition', 'definitions'],
    columns: ['symbol', 'kind', 'lines', 'complexity', 'exported', 'via'],
  },
  callers: {
    question: 'What production code calls it?',
    noun: ['trusted call into the target', 'trusted calls into the target'],
    columns: ['caller', 'symbol', 'sites', 'confidence', 'rule'],
  },
  callees: {
    question: 'What does it call?',
    noun: ['call out of the target', 'calls out of the target'],
    columns: ['callee', 'symbol', 'sites', 'confidence', 'external'],
  },
  'blast-radius': {
    question: 'What else can a change reach?',
    noun: [`dependant within ${MAX_DEPTH} steps`, `dependants within ${MAX_DEPTH} steps`],
    columns: ['symbol', 'depth', 'via', 'confidence'],
  },
  'test-posture': {
    question: 'Which tests call it? Having no test caller is not the same as being untested.',
    noun: ['function', 'functions'],
    columns: ['symbol', 'test_caller_count', 'indirect_tests', 'nearest_depth'],
  },
  surprises: {
    question: 'Which calls cross a boundary, and which only seem to?',
    noun: ['surprise edge', 'surprise edges'],
    columns: ['caller', 'callee', 'surprise_score', 'artifact_suspected', 'reasons'],
  },
  churn: {
    question: 'What is both complex and often changed?',
    noun: ['changed symbol', 'changed symbols'],
    columns: ['symbol', 'hotspot_score', 'commits', 'lines_changed', 'last_changed'],
  },
  'co-change': {
    question: 'What tends to change with it?',
    noun: ['pair', 'pairs'],
    columns: ['symbol', 'partner', 'shared_commits', 'degree', 'has_edge', 'level'],
  },
  'community-span': {
    question: 'Does it lie in one cluster of the call graph, or between several?',
    noun: ['symbol', 'symbols'],
    columns: ['symbol', 'community_id', 'label', 'size'],
  },
  centrality: {
    question: 'How much leans on it?',
    noun: ['ranked symbol', 'ranked symbols'],
    columns: ['symbol', 'fan_in', 'fan_out', 'pagerank', 'percentile', 'hub'],
  },
  similar: {
    question: 'Where would the same change be needed again?',
    noun: [
      `near copy (${MIN_SIMILARITY} alike or more)`,
      `near copies (${MIN_SIMILARITY} alike or more)`,
    ],
    columns: ['other', 'symbol', 'similarity'],
  },
  'fix-history': {
    question: 'What has gone wrong here before?',
    noun: ['fix or revert', 'fixes and reverts'],
    columns: ['subject', 'symbol', 'commit', 'date', 'kind'],
  },
  ownership: {
    question: 'Who knows it?',
    noun: ['author', 'authors'],
    columns: ['author', 'commits', 'share', 'last_active'],
  },
  governance: {
    question: 'Which decisions and briefs bear on it?',
    noun: ['document', 'documents'],
    columns: ['doc_id', 'kind', 'status', 'link', 'symbol', 'stale'],
  },
  'coverage-gaps': {
    question: 'What could this dossier not see?',
    noun: ['blind spot', 'blind spots'],
    columns: ['tier', 'reason', 'count', 'remedy'],
  },
};

export const TIER_NAMES = Object.keys(TIER_INFO) as TierName[];

export function rounded(value: number, digits = 2): number {
  return Number(value.toFixed(digits));
}
