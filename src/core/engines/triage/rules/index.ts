import { GATES, type Gate } from '../gates';
import { capacityGate } from './capacity';
import { duplicateGate, relatedGate } from './duplicates';
import { hiddenGate } from './hidden';
import { tableRules } from './input';
import { modeGate } from './modes';
import { priorityGate } from './priorities';
import type { GateRules, TriageRule } from './triageRule';

export { tableRules };

export const GATE_RULES: Readonly<Record<Gate, GateRules>> = {
  G1: modeGate,
  G2: hiddenGate,
  G3: priorityGate,
  G4: capacityGate,
  G5: duplicateGate,
  G6: relatedGate,
};

export const TRIAGE_RULES: readonly TriageRule[] = [
  ...GATES.flatMap((gate) => [
    ...GATE_RULES[gate].failing.map((rule) => ({ ...rule, countsIn: gate })),
    ...GATE_RULES[gate].advisory,
  ]),
  ...tableRules,
];
