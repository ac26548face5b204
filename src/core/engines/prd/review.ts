import { recordOf, sum } from '../../collections';
import { compareFindings, type Finding, type Severity } from '../../findings/finding';
import { isJudged, modelReviewsOf } from '../../findings/modelReviews';
import { runRules, type NotChecked } from '../../findings/rule';
import { languageOf } from '../../languages';
import type { Project } from '../../project/project';
import { UserError } from '../../project/userError';
import { settingProblems } from '../../specs/prd/declarations';
import { SplitPrd } from '../../specs/prd/split';
import type { SourceFile } from '../../text/sourceFile';
import { DIMENSION_INFO } from './dimensions';
import { foldHabits } from './habits';
import { prdContextOf, type PrdContext, type PrdReviewOptions } from './inputs/context';
import { PRD_RULES } from './rules';
import { coverageScore } from './rules/coverage';
import { modelRules } from './rules/model';
import { BLOCKER, DIMENSIONS, MAJOR, MINOR, type Dimension } from './rules/prdRule';
import { textResultsOf, type ResultsByRule } from './textResults';

export interface PrdFinding extends Finding {
  readonly dimension: Dimension;
  readonly remedy: string;
  readonly cost: number;
}

export interface PrdNotChecked extends NotChecked {
  readonly dimension: Dimension;
}

interface DimensionResult {
  readonly dimension: Dimension;
  readonly findings: readonly PrdFinding[];
  readonly notChecked: readonly NotChecked[];
}

export interface PrdReview {
  readonly context: PrdContext;
  readonly scores: Readonly<Record<Dimension, number | null>>;
  /** The equal-weight mean of the scores that are not null. */
  readonly weighted: number;
  readonly verdict: 'pass' | 'revise' | 'block';
  /** Worst first, then in document order. */
  readonly findings: readonly PrdFinding[];
  readonly notChecked: readonly PrdNotChecked[];
}

/** What a finding subtracts from its dimension's score when the rubric names no amount. */
const DEFAULT_COSTS: Readonly<Record<Severity, number>> = {
  [BLOCKER]: 0.5,
  [MAJOR]: 0.2,
  [MINOR]: 0.05,
};

export async function reviewPrd(
  project: Project,
  file: SourceFile,
  options: PrdReviewOptions = {},
): Promise<PrdReview> {
  const context = await prdContextOf(project, file, options);
  const known = textResultsOf(context);
  const results = DIMENSIONS.map((dimension) => runDimension(dimension, context, known));
  const findings = results
    .flatMap((result) => result.findings)
    .sort((a, b) => DEFAULT_COSTS[b.severity] - DEFAULT_COSTS[a.severity] || compareFindings(a, b));

  const scores = recordOf(DIMENSIONS, (dimension) => scoreOf(dimension, context, findings));
  const counted = Object.values(scores).filter((score) => score !== null);
  const weighted = rounded(sum(counted) / counted.length);
  const has = (severity: Severity): boolean =>
    findings.some((finding) => finding.severity === severity);
  const verdict = has(BLOCKER)
    ? 'block'
    : has(MAJOR) || weighted < context.threshold
      ? 'revise'
      : 'pass';
  return {
    context,
    scores,
    weighted,
    verdict,
    findings,
    notChecked: notChecked(context, results, scores),
  };
}

/** Reviews a PRD for a command. Throws on any invalid input, which would make the score misleading. */
export async function scorePrd(
  project: Project,
  file: SourceFile,
  options: PrdReviewOptions,
): Promise<PrdReview> {
  if (languageOf(file.path)) throw new UserError(`${file.path} is source code, and not a PRD.`);
  const review = await reviewPrd(project, file, options);
  UserError.throwIfAny([
    ...project.config().problems,
    ...project.unreadable(),
    ...settingProblems(project),
    ...review.context.problems,
    ...modelReviewsOf(project).problems,
  ]);
  return review;
}

function runDimension(
  dimension: Dimension,
  context: PrdContext,
  known: ResultsByRule,
): DimensionResult {
  const results = PRD_RULES.filter((rule) => rule.dimension === dimension).map(
    (rule) => known[rule.id] ?? runRules([rule], context, context.project.config()),
  );
  const findings = results.flatMap((result) => result.findings);
  const notChecked = results.flatMap((result) => result.notChecked);
  const scored = findings.map((finding) => ({
    ...withFixInOwnFile(finding, context.prd.file),
    dimension,
    remedy: finding.remedy ?? '',
    cost: finding.cost ?? DEFAULT_COSTS[finding.severity],
  }));
  return { dimension, notChecked, findings: foldHabits(context, scored) };
}

/** A fix edits the file of its finding, so in a split PRD one that reaches further is dropped. */
function withFixInOwnFile<Found extends Finding>(finding: Found, file: SourceFile): Found {
  const { fix, location } = finding;
  if (!(file instanceof SplitPrd) || !fix || !('edits' in fix)) return finding;
  const edits = file.editsIn(location.path, fix.edits);
  return { ...finding, fix: edits && { ...fix, edits } };
}

function scoreOf(
  dimension: Dimension,
  context: PrdContext,
  findings: readonly PrdFinding[],
): number | null {
  if (!DIMENSION_INFO[dimension].isScored(context)) return null;
  if (dimension === 'D1') return rounded(coverageScore(context.prd));
  return rounded(
    Math.max(
      0,
      1 -
        sum(findings.filter((finding) => finding.dimension === dimension).map(({ cost }) => cost)),
    ),
  );
}

function notChecked(
  context: PrdContext,
  results: readonly DimensionResult[],
  scores: PrdReview['scores'],
): PrdNotChecked[] {
  const { historyObstacle, update, project, prd } = context;
  const judged = modelRules
    .filter(({ id }) => isJudged(project, prd.file, id))
    .map(({ summary }) => summary);
  const skipped = results.flatMap(({ dimension, notChecked: skippedRules }) => {
    const manualChecks = Object.entries(
      scores[dimension] === null ? {} : (DIMENSION_INFO[dimension].manualChecks ?? {}),
    );
    // Without history, an update cannot be told from a new PRD.
    const lacksHistory = dimension === 'D6' && !update && historyObstacle !== undefined;
    const historyCheck = lacksHistory
      ? [
          {
            dimension,
            check: 'An earlier version was published.',
            needs: `git history (${historyObstacle}), or --prior`,
          },
        ]
      : [];
    return [
      ...historyCheck,
      ...skippedRules.map((each) => ({ dimension, ...each })),
      ...manualChecks
        .filter(([check]) => !judged.includes(check))
        .map(([check, needs]) => ({ dimension, check, needs })),
    ];
  });
  return skipped.map((each) => ({ ...each, check: asQuestion(each.check) }));
}

/** Rewords "A fact is fabricated." as "Whether a fact…", so that it does not read as a finding. */
function asQuestion(fault: string): string {
  return `Whether ${fault.charAt(0).toLowerCase()}${fault.slice(1).replace(/\. .*/, '.')}`;
}

/** Removes floating-point error, so that 1 - 0.1 - 0.2 meets a threshold of 0.7. */
function rounded(score: number): number {
  return Math.round(score * 1e6) / 1e6;
}
