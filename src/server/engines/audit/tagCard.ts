import {
  displayId,
  tagOriginOf,
  thresholdsOf,
  type Measurement,
  type Mention,
  type ProjectAudit,
  type Verdict,
} from '../../../core/engines/audit';
import { shortSha } from '../../../core/history/commitGraph';
import type { Commit } from '../../../core/project/ports';
import type { Project } from '../../../core/project/project';
import { capitalize, count, dayOf } from '../../../core/text/wording';
import { bullets, link, md, paragraphs, type Markdown } from '../../features/markdown';
import type { Session } from '../../session';
import { TAG_VERDICTS } from './labels';

const NOT_CHECKED = {
  scenario: 'A tag on a behave scenario covers its REQ, but its history is not checked.',
  'no-receipt': 'Its brief has not been completed yet, so there is no receipt to compare it with.',
  'no-thresholds': 'The thresholds file is missing or not valid.',
};

/** A tag's commit, its receipt, the gap between them, and the verdict. Undefined if no tag is judged here. */
export async function describeTag(
  session: Session,
  audit: ProjectAudit,
  { tag }: Mention,
): Promise<Markdown | undefined> {
  const { project, verdictOf, tagFlaws } = audit;
  const verdict = tag && verdictOf(tag);
  if (!verdict) return undefined;
  const facts = 'gap' in verdict ? measurementFacts(session, project, verdict) : [];
  const origin = 'gap' in verdict ? verdict.origin : await tagOriginOf(audit, tag);
  const flaw = tagFlaws.get(tag);
  return paragraphs([
    flaw && md`**${flaw.kind === 'weak' ? 'Covers weakly' : 'Covers nothing'}.** ${flaw.why}.`,
    md`**${TAG_VERDICTS[verdict.kind]}.** ${reasonFor(verdict)}`,
    bullets(origin ? [describeOrigin(origin.commit), ...facts] : facts),
    ...('remedy' in verdict && verdict.remedy ? [md`${verdict.remedy}`] : []),
  ]);
}

function reasonFor(verdict: Verdict): string {
  switch (verdict.kind) {
    case 'backfill':
      return verdict.origin.arrival === 'on-existing-test'
        ? 'The tag was put on an existing test close to the time its brief was completed, so it may be there only to pass the audit.'
        : 'The test, its tag and the receipt were all added together, so nothing shows that the test was run before the work was called done.';
    case 'late':
      return 'The tag was put on an existing test long after its brief was completed.';
    case 'excused':
      return `${capitalize(verdict.excuse.detail)}.`;
    case 'cleared':
      return `The test was rewritten outside the window, in ${describeCommit(verdict.rewrite)}.`;
    case 'independent':
      return `The tag was written outside the window, ${verdict.gap.direction} its receipt.`;
    case 'unresolvable':
      return `It cannot be checked for backfill: ${verdict.cause}.`;
    case 'unchecked':
      return NOT_CHECKED[verdict.why];
  }
}

function measurementFacts(
  session: Session,
  project: Project,
  { claim, closing, gap }: Measurement,
): Markdown[] {
  const row = link(session, displayId(claim), claim.location);
  const { thresholds } = thresholdsOf(project);
  const window =
    thresholds &&
    md`Window: ${count(thresholds.max_covers_backfill_commits, 'commit')} or ${count(thresholds.max_covers_backfill_days, 'day')}`;
  return [
    md`Receipt: ${row} on ${dayOf(closing.time)}, at ${shortSha(closing.commit)}${
      closing.anchorLostTo ? md` (the commit that it names is not in this history)` : ''
    }${closing.isRedated ? md` (git contradicts the date that it states)` : ''}`,
    md`Gap: ${count(gap.commits, 'commit')} and ${count(gap.days, 'day')}${gap.direction === 'same' ? '' : md` ${gap.direction} the receipt`}`,
    ...(window ? [window] : []),
  ];
}

function describeOrigin(commit: Commit | undefined): Markdown {
  return commit ? md`Tagged: ${describeCommit(commit)}` : md`Tagged: not committed yet`;
}

function describeCommit(commit: Commit): string {
  return `${shortSha(commit)} on ${dayOf(commit.authorTime)}, “${commit.subject}”`;
}
