import { recordOf } from '../../collections';
import type { Finding } from '../../findings/finding';
import { modelReviewsOf } from '../../findings/modelReviews';
import { checkFailed } from '../../findings/rule';
import type { Project } from '../../project/project';
import { UserError } from '../../project/userError';
import type { SourceFile } from '../../text/sourceFile';
import { triageContextOf, type TriageContext, type TriageOptions } from './context';
import { GATE_INFO, GATES, gatesOf, LENSES, type Gate, type Lens } from './gates';
import { isProposalPath } from './pairing';
import { GATE_RULES, tableRules } from './rules';
import { isTrackerBroken } from './rules/tracker';
import { hiddenAmong, runEvenIfOff, type TriageFinding } from './suppressed';
import { isCoverageEnough } from './tracker/coverage';

export const STATUSES = ['pass', 'fail', 'unverified'] as const;
export type GateStatus = (typeof STATUSES)[number];

export const VERDICTS = ['approved', 'changes_requested', 'rejected'] as const;

export interface GateResult {
  readonly status: GateStatus;
  readonly failures: readonly Finding[];
  /** Findings that do not fail the gate. */
  readonly notes: readonly Finding[];
  /** The missing input, if the gate could not be checked in full. */
  readonly needs: string | undefined;
  /** What would fail the gate, if the project had not turned its rule off. */
  readonly turnedOff: readonly Finding[];
}

export interface TriageReview {
  readonly context: TriageContext;
  readonly verdict: (typeof VERDICTS)[number];
  readonly confidence: 'high' | 'medium' | 'low';
  readonly isStrict: boolean;
  readonly gates: Readonly<Record<Gate, GateResult>>;
  readonly lenses: Readonly<Record<Lens, { readonly status: GateStatus; readonly rating: number }>>;
  /** Whether discovery went far enough. Undefined when unknown. */
  readonly isSufficient: boolean | undefined;
  /** Tables or rows that could not be read. Any of these blocks approval. */
  readonly obstacles: readonly Finding[];
  /** The findings behind the verdict that a comment, the baseline or a rule setting hides. */
  readonly suppressed: readonly Finding[];
}

export function reviewTriage(
  project: Project,
  report: SourceFile,
  options: TriageOptions = {},
): TriageReview {
  const context = triageContextOf(project, report, options);
  const isStrict = options.strict === true || project.config().settings.triage?.strict === true;
  const gates = recordOf(GATES, (gate) => judgeGate(gate, context));
  const { findings: obstacles, turnedOff } = runEvenIfOff(tableRules, context);
  const isIncomplete = obstacles.length > 0 || context.issues.length === 0;
  const unverified = GATES.filter((gate) => gates[gate].needs !== undefined);

  const needsChanges =
    isIncomplete ||
    isTrackerBroken(context) ||
    GATES.some((gate) => gates[gate].status === 'fail') ||
    (isStrict && unverified.length + turnedOff.length > 0);
  const lacksFiles =
    isIncomplete || turnedOff.length > 0 || unverified.some((gate) => gate !== 'G2');
  return {
    context,
    verdict:
      gates.G2.status === 'fail' ? 'rejected' : needsChanges ? 'changes_requested' : 'approved',
    confidence: lacksFiles ? 'low' : unverified.length > 0 ? 'medium' : 'high',
    isStrict,
    gates,
    lenses: recordOf(LENSES, (lens) => judgeLens(lens, gates, isStrict)),
    isSufficient: isSufficient(context, gates),
    obstacles,
    suppressed: [
      ...hiddenAmong(context, [...obstacles, ...GATES.flatMap((gate) => gates[gate].failures)]),
      ...turnedOff,
      ...GATES.flatMap((gate) => gates[gate].turnedOff),
    ],
  };
}

/** The review for a command. Throws if the file is a proposal, or if a project input is invalid. */
export function reviewOrRefuse(
  project: Project,
  report: SourceFile,
  options: TriageOptions,
): TriageReview {
  if (isProposalPath(report.path))
    throw new UserError(`${report.path} is a sprint proposal. Name its triage report instead.`);
  const review = reviewTriage(project, report, options);
  UserError.throwIfAny([
    ...project.config().problems,
    ...project.unreadable(),
    ...review.context.problems,
    ...modelReviewsOf(project).problems,
  ]);
  return review;
}

export function findingsOf({ gates, obstacles }: TriageReview): Finding[] {
  return [
    ...obstacles,
    ...GATES.flatMap((gate) => [...gates[gate].failures, ...gates[gate].notes]),
  ];
}

function judgeGate(gate: Gate, context: TriageContext): GateResult {
  const rules = GATE_RULES[gate];
  const { findings, turnedOff, notChecked } = runEvenIfOff(
    [...rules.failing, ...rules.advisory],
    context,
  );
  const fails = ({ rule, failsGate }: TriageFinding): boolean =>
    failsGate === true || rules.failing.some(({ id }) => id === rule);
  const [failures, waived] = [findings.filter(fails), turnedOff.filter(fails)];
  const needs = findings.some(({ rule }) => rule === checkFailed.id)
    ? 'a check that does not crash'
    : (notChecked[0]?.needs ??
      rules.needs?.(context) ??
      (waived[0] && `the rule ${waived[0].rule}, which is off and would fail it`));
  return {
    status: failures.length > 0 ? 'fail' : needs === undefined ? 'pass' : 'unverified',
    failures,
    notes: findings.filter((finding) => !fails(finding)),
    needs,
    turnedOff: waived,
  };
}

/** Rates 0 for a failed blocker or an inconclusive lens, 0.5 for any other failure, and else 1. */
function judgeLens(
  lens: Lens,
  gates: TriageReview['gates'],
  isStrict: boolean,
): TriageReview['lenses'][Lens] {
  const gatesWith = (status: GateStatus): Gate[] =>
    gatesOf(lens).filter((gate) => gates[gate].status === status);
  const [failed, unverified] = [gatesWith('fail'), gatesWith('unverified')];
  const isInconclusive = unverified.length >= (isStrict ? 1 : gatesOf(lens).length);
  const isBlocked = failed.some((gate) => GATE_INFO[gate].severity === 'BLOCKER');
  return {
    status: failed.length > 0 ? 'fail' : unverified.length > 0 ? 'unverified' : 'pass',
    rating: isBlocked || isInconclusive ? 0 : failed.length > 0 ? 0.5 : 1,
  };
}

function isSufficient(
  { coverage }: TriageContext,
  { G1, G2 }: TriageReview['gates'],
): boolean | undefined {
  return G1.status === 'fail' || G2.status === 'fail'
    ? false
    : G2.status === 'pass'
      ? coverage && isCoverageEnough(coverage)
      : undefined;
}
