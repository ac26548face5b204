import { closingOf, measureGap, type Closing, type Gap } from '../../../evidence/gap';
import { originOf, type Origin } from '../../../evidence/origin';
import { historyOf, type History } from '../../../history/history';
import type { Commit } from '../../../project/ports';
import type { Project } from '../../../project/project';
import type { Claim } from '../../../specs/model';
import type { Tag } from '../../../tests/projectTags';
import { messageOf } from '../../../text/wording';
import { isInWindow, thresholdsOf } from '../thresholds';
import { findExcuse, USUAL_CEREMONIES, type Excuse } from './exemptions';

export interface Measurement {
  readonly origin: Origin;
  /** The claim that the work is done. */
  readonly claim: Claim;
  readonly closing: Closing;
  readonly gap: Gap;
}

type Judgement =
  /** Written outside the window: before the receipt, or after it as part of a new test. */
  | { readonly kind: 'independent' }
  /** Written inside the window around the receipt. */
  | { readonly kind: 'backfill' }
  /** Put on an existing test after the window had closed. */
  | { readonly kind: 'late' }
  | { readonly kind: 'excused'; readonly excuse: Excuse }
  /** Backfilled or late, but the test was rewritten outside the window. */
  | { readonly kind: 'cleared'; readonly rewrite: Commit };

export type Verdict =
  | (Judgement & Measurement)
  | { readonly kind: 'unresolvable'; readonly cause: string }
  | { readonly kind: 'unchecked'; readonly why: 'scenario' | 'no-receipt' | 'no-thresholds' };

export interface JudgeOptions {
  /** Off gives the bare rule, with no excuses. */
  readonly exemptions: boolean;
}

/** Decides whether a tag was earned, or added to get its work past the audit. */
export async function judgeTag(
  project: Project,
  tag: Tag,
  claim: Claim | undefined,
  { exemptions }: JudgeOptions,
): Promise<Verdict> {
  const { thresholds } = thresholdsOf(project);
  if (tag.isScenario) return { kind: 'unchecked', why: 'scenario' };
  if (!claim) return { kind: 'unchecked', why: 'no-receipt' };
  if (!thresholds) return { kind: 'unchecked', why: 'no-thresholds' };

  let history: History, origin: Origin, closing: Closing;
  try {
    history = await historyOf(project.host);
    [origin, closing] = await Promise.all([
      originOf(tag, project.host),
      closingOf(project, claim, history),
    ]);
  } catch (error) {
    return { kind: 'unresolvable', cause: messageOf(error) };
  }

  const gapOf = (commit: Commit | undefined): Gap =>
    measureGap(commit, closing, history.graph, project.host.now());
  const measurement = { origin, claim, closing, gap: gapOf(origin.commit) };
  const inWindow = isInWindow(measurement.gap, thresholds);
  if (!inWindow && measurement.gap.direction === 'before')
    return { ...measurement, kind: 'independent' };

  const ceremonies = project.config().settings.audit?.ceremonies ?? USUAL_CEREMONIES;
  const excuse = exemptions ? findExcuse(tag, origin, closing, ceremonies) : undefined;
  if (excuse) return { ...measurement, kind: 'excused', excuse };
  if (!inWindow && origin.arrival !== 'on-existing-test')
    return { ...measurement, kind: 'independent' };

  const rewrite = origin.rewrites.find((commit) => !isInWindow(gapOf(commit), thresholds));
  if (rewrite) return { ...measurement, kind: 'cleared', rewrite };
  return { ...measurement, kind: inWindow ? 'backfill' : 'late' };
}
