import { closingOf, contradictingClosing, type Closing } from '../../../evidence/closing';
import { measureGap, type Gap } from '../../../evidence/gap';
import { originOf, type FormerIds, type Origin } from '../../../evidence/origin';
import { historyOf, type History } from '../../../history/history';
import type { Commit } from '../../../project/ports';
import type { Project } from '../../../project/project';
import type { Claim } from '../../../specs/model';
import type { Tag } from '../../../tests/projectTags';
import { messageOf } from '../../../text/wording';
import { isInWindow, thresholdsOf, type Thresholds } from '../thresholds';
import { findExcuse, USUAL_CEREMONIES, type Excuse } from './exemptions';
import { describeRemedy } from './remedy';

export interface Measurement {
  readonly origin: Origin;
  /** The claim that the work is done. */
  readonly claim: Claim;
  readonly closing: Closing;
  readonly gap: Gap;
}

type Accepted =
  /** Written outside the window: before the receipt, or after it as part of a new test. */
  | { readonly kind: 'independent' }
  | { readonly kind: 'excused'; readonly excuse: Excuse }
  /** Backfilled or late, but the test was rewritten outside the window. */
  | { readonly kind: 'cleared'; readonly rewrite: Commit };

type Doubted =
  /** Written inside the window around the receipt. */
  | { readonly kind: 'backfill' }
  /** Put on an existing test after the window had closed. */
  | { readonly kind: 'late' }
  /** It seems to be inside the window, but a squash has merged the commits that would tell. */
  | { readonly kind: 'squashed' };

type Judgement = (Accepted | Doubted) & Measurement;

export type Verdict =
  | (Accepted & Measurement)
  | (Exclude<Doubted, { kind: 'squashed' }> & Measurement & { readonly remedy: string })
  /** It has a remedy if the history is whole, but does not tell. */
  | { readonly kind: 'unresolvable'; readonly cause: string; readonly remedy?: string }
  | { readonly kind: 'unchecked'; readonly why: 'scenario' | 'no-receipt' | 'no-thresholds' };

export interface ClaimedTag {
  readonly tag: Tag;
  /** The claims that its work is done, oldest first. */
  readonly claims: readonly Claim[];
  readonly formerIds: FormerIds;
  /** Whether a sound test stands behind the tag. */
  readonly isSound: boolean;
}

export interface JudgeOptions {
  /** Off gives the bare rule, with no excuses. */
  readonly exemptions: boolean;
}

interface JudgeContext extends JudgeOptions {
  readonly project: Project;
  readonly history: History;
  readonly thresholds: Thresholds;
  readonly tag: Tag;
  readonly isSound: boolean;
  readonly origin: Origin;
}

const BEST_FIRST = ['independent', 'excused', 'cleared', 'late', 'squashed', 'backfill'];
const SQUASHED = 'a squash merge has removed the commits between the tag and its receipt';

/** Decides whether a tag was earned, or added to get its work past the audit. The worst claim counts. */
export async function judgeTag(
  project: Project,
  { tag, claims, formerIds, isSound }: ClaimedTag,
  { exemptions }: JudgeOptions,
): Promise<Verdict> {
  const { thresholds } = thresholdsOf(project);
  if (tag.isScenario) return { kind: 'unchecked', why: 'scenario' };
  if (claims.length === 0) return { kind: 'unchecked', why: 'no-receipt' };
  if (!thresholds) return { kind: 'unchecked', why: 'no-thresholds' };

  try {
    const history = await historyOf(project.host);
    const origin = await originOf(tag, formerIds, project.host);
    const context = { project, history, thresholds, tag, isSound, origin, exemptions };
    const judgements = await Promise.all(claims.map((claim) => judgeClaim(claim, context)));
    return verdictOf(judgements, context);
  } catch (error) {
    return { kind: 'unresolvable', cause: messageOf(error) };
  }
}

function verdictOf(judgements: readonly Judgement[], context: JudgeContext): Verdict {
  const worst = judgements.reduce(worseOf);
  if (!isDoubted(worst)) return worst;
  const { project, history, thresholds, origin } = context;
  const closings = judgements.filter(isDoubted).map(({ closing }) => closing);
  const remedy = describeRemedy(origin, closings, thresholds, history.graph, project.host.now());
  if (worst.kind === 'squashed') return { kind: 'unresolvable', cause: SQUASHED, remedy };
  return { ...worst, remedy };
}

/** A claim's date is believed until the verdict hangs on it. Then git is asked. */
async function judgeClaim(claim: Claim, context: JudgeContext): Promise<Judgement> {
  const { project, history, origin } = context;
  const stated = await closingOf(project, claim, history);
  const asStated = judgeAt(claim, stated, context);
  const atAnchor = judgeAt(claim, { ...stated, time: stated.commit.authorTime }, context);
  if (asStated.kind !== 'cleared' && !isDoubted(asStated) && !isDoubted(atAnchor)) return asStated;
  if (asStated.kind === 'backfill' && asStated.gap.days === atAnchor.gap.days) return asStated;

  const actual = await contradictingClosing(project, claim, stated, origin.commit, history);
  return actual ? worseOf(asStated, judgeAt(claim, actual, context)) : asStated;
}

function judgeAt(claim: Claim, closing: Closing, context: JudgeContext): Judgement {
  const { project, history, thresholds, tag, origin, exemptions } = context;
  const gapOf = (commit: Commit | undefined): Gap =>
    measureGap(commit, closing, history.graph, project.host.now());
  const gap = gapOf(origin.commit);
  const measurement = { origin, claim, closing, gap };
  const inWindow = isInWindow(gap, thresholds);
  if (!inWindow && gap.direction === 'before') return { ...measurement, kind: 'independent' };

  const ceremonies = project.config().settings.audit?.ceremonies ?? USUAL_CEREMONIES;
  const isSoundAndRun = context.isSound && claim.anchor?.hasPassingRun === true;
  const excuse = exemptions
    ? findExcuse(tag, origin, closing, { ceremonies, isSoundAndRun })
    : undefined;
  if (excuse) return { ...measurement, kind: 'excused', excuse };
  if (!inWindow && origin.arrival !== 'on-existing-test')
    return { ...measurement, kind: 'independent' };

  const rewrite = origin.rewrites.find((commit) => !isInWindow(gapOf(commit), thresholds));
  if (rewrite) return { ...measurement, kind: 'cleared', rewrite };
  if (!inWindow) return { ...measurement, kind: 'late' };

  // A squash shortens the gap in commits, and gives the tag the receipt's date if it took in both.
  const isGapUnknown =
    closing.anchorLostTo === 'squash' &&
    (gap.direction === 'same' ||
      (gap.direction === 'before' && gap.days > thresholds.max_covers_backfill_days));
  return { ...measurement, kind: isGapUnknown ? 'squashed' : 'backfill' };
}

/** The second, if they are as bad. */
function worseOf(first: Judgement, second: Judgement): Judgement {
  return BEST_FIRST.indexOf(first.kind) > BEST_FIRST.indexOf(second.kind) ? first : second;
}

function isDoubted(judgement: Judgement): judgement is Doubted & Measurement {
  return BEST_FIRST.indexOf(judgement.kind) >= BEST_FIRST.indexOf('late');
}
