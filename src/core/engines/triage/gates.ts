/** The review criteria. Gates are grouped into lenses, and each lens answers a weighted question. */

export const GATES = ['G1', 'G2', 'G3', 'G4', 'G5', 'G6'] as const;
export type Gate = (typeof GATES)[number];

export const LENSES = ['completeness', 'prioritization', 'duplicate-detection'] as const;
export type Lens = (typeof LENSES)[number];

export const GATE_SEVERITIES = ['BLOCKER', 'HIGH', 'MEDIUM'] as const;

interface GateInfo {
  readonly name: string;
  readonly lens: Lens;
  readonly severity: (typeof GATE_SEVERITIES)[number];
}

export const GATE_INFO: Readonly<Record<Gate, GateInfo>> = {
  G1: { name: 'discovery modes', lens: 'completeness', severity: 'HIGH' },
  G2: { name: 'hidden P0 and P1', lens: 'completeness', severity: 'BLOCKER' },
  G3: { name: 'priorities', lens: 'prioritization', severity: 'HIGH' },
  G4: { name: 'sprint capacity', lens: 'prioritization', severity: 'HIGH' },
  G5: { name: 'duplicates', lens: 'duplicate-detection', severity: 'HIGH' },
  G6: { name: 'related issues', lens: 'duplicate-detection', severity: 'MEDIUM' },
};

export interface Question {
  readonly name: string;
  readonly lens: Lens;
  readonly gates: readonly Gate[];
  readonly weight: number;
}

/** The prioritization lens answers two questions, and both get its rating. */
export const QUESTIONS: readonly Question[] = [
  { name: 'Completeness', lens: 'completeness', gates: ['G1', 'G2'], weight: 0.3 },
  { name: 'Business Fit', lens: 'prioritization', gates: ['G3'], weight: 0.3 },
  { name: 'Quality', lens: 'duplicate-detection', gates: ['G5', 'G6'], weight: 0.15 },
  { name: 'Risk', lens: 'prioritization', gates: ['G4'], weight: 0.25 },
];

export function gatesOf(lens: Lens): Gate[] {
  return GATES.filter((gate) => GATE_INFO[gate].lens === lens);
}
