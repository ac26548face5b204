/** The dossier's tiers (its sections), in order, and their rows. Symbols are named by their ids. */

import type { Edge } from '../../graph/model';
import type { Resolution } from '../../graph/values';

/** How one definition depends on another. `contains` is for a nested function with no caller. */
export type Relation = Edge['kind'] | 'contains';

export interface Rows {
  'objective-symbols': {
    symbol: string;
    kind: string;
    lines: number;
    complexity: number;
    exported: boolean;
    via: string;
  };
  callers: {
    symbol: string;
    caller: string;
    sites: number;
    confidence: number;
    rule: Resolution;
    /** It still calls a name that the change removes. */
    broken: boolean;
  };
  callees: {
    symbol: string;
    callee: string;
    sites: number;
    confidence: number | null;
    external: boolean;
  };
  'blast-radius': {
    symbol: string;
    depth: number;
    via: string;
    relation: Relation;
    confidence: number;
  };
  'test-posture': {
    symbol: string;
    test_caller_count: number;
    tc: number;
    indirect_tests: number;
    nearest_depth: number | null;
    /** Whether any test may lead to it, at any distance. That does not make it tested. */
    reachable: boolean;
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
    rank: number;
    rank_of: number;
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
    rank: number;
    rank_of: number;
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
  ownership: {
    author: string;
    commits: number;
    share: number;
    /** Their last commit to the target. */
    last_active: string;
    /** Their last commit to the repository. */
    last_seen: string;
    active: boolean;
  };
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
  'coverage-gaps': {
    kind: 'dark' | 'file' | 'call' | 'history' | 'cut';
    tier: string;
    reason: string;
    count: number;
    remedy: string;
  };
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
/** An author is active with a commit in this many days before HEAD. */
export const ACTIVE_DAYS = 180;

export function rounded(value: number, digits = 2): number {
  return Number(value.toFixed(digits));
}
