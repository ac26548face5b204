/** What stands behind a claim that something is done, whatever its format. */

import type { Location } from '../text/position';

/** docs/tasks.md says what each means. */
export const CLAIM_STATES = [
  'supported',
  'doubtful',
  'contradicted',
  'changed',
  'unverifiable',
] as const;
export type ClaimState = (typeof CLAIM_STATES)[number];

export const WORST_STATE_FIRST: readonly ClaimState[] = [
  'contradicted',
  'doubtful',
  'changed',
  'unverifiable',
  'supported',
];

export const EVIDENCE_KINDS = [
  'file',
  'symbol',
  'test',
  'sub-task',
  'wording',
  'commit',
  'record',
] as const;

/**
 * What a piece of evidence does to a claim, the most decisive first. `unproven` only withholds
 * support, and `context` decides nothing.
 */
export const BEARINGS = [
  'contradicts',
  'changed',
  'doubts',
  'unproven',
  'supports',
  'context',
] as const;
export type Bearing = (typeof BEARINGS)[number];

const STATE_BY_BEARING: Readonly<Record<Bearing, ClaimState>> = {
  contradicts: 'contradicted',
  changed: 'changed',
  doubts: 'doubtful',
  unproven: 'unverifiable',
  supports: 'supported',
  context: 'unverifiable',
};

export interface Evidence {
  readonly kind: (typeof EVIDENCE_KINDS)[number];
  readonly bearing: Bearing;
  /** One sentence of plain text. It may quote the user's words, so escape it. */
  readonly message: string;
  /** Where it is today. Undefined for what is missing or gone. */
  readonly location?: Location;
  /** The full id of the commit that it is about. */
  readonly commit?: string;
  /** For a contradiction, the rule that reports it. */
  readonly rule?: string;
}

export interface Judgement {
  readonly state: ClaimState;
  /** What decided the state comes first. */
  readonly evidence: readonly Evidence[];
}

export const CLAIM_KINDS = ['tick', 'status', 'receipt'] as const;

export interface JudgedClaim extends Judgement {
  readonly kind: (typeof CLAIM_KINDS)[number];
  /** What is said to be done. */
  readonly title: string;
  readonly location: Location;
}

export function judgementFrom(all: readonly Evidence[]): Judgement {
  const evidence = all.toSorted(
    (a, b) => BEARINGS.indexOf(a.bearing) - BEARINGS.indexOf(b.bearing),
  );
  return { state: STATE_BY_BEARING[evidence[0]?.bearing ?? 'context'], evidence };
}
