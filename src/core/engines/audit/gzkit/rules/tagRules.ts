import { concat, groupBy } from '../../../../collections';
import { confirmationFix, describeStaleness } from '../../../../evidence/confirmation';
import { describeGap } from '../../../../evidence/gap';
import { wordingOf } from '../../../../evidence/rewordings';
import { hasNewQuotation } from '../../../../evidence/staleness';
import { didYouMean } from '../../../../findings/didYouMean';
import type { Report } from '../../../../findings/rule';
import { shortSha } from '../../../../history/commitGraph';
import { memoize, reusingFilter } from '../../../../memoize';
import { findIds, obpiOf, shortId } from '../../../../specs/gzkit/ids';
import type { Tag } from '../../../../tests/projectTags';
import { count, dayOf } from '../../../../text/wording';
import { exemptionFix, HOW_TO_EXEMPT } from '../../backfill/exemptions';
import { tagsJudged, type AdrAudit, type Judged } from '../model';
import type { AuditRule } from './auditRule';

export const coversBackfill: AuditRule = {
  id: 'audit/covers-backfill',
  severity: 'warning',
  uses: ['history'],
  summary:
    'A @covers tag was added close to the time its brief was completed, so it may be there only to pass the audit.',
  advice: `Rewrite the test's checks to match the REQ, and commit that on or after the day that the finding names. ${HOW_TO_EXEMPT} This is an error for a foundation ADR (ADR-0.0.x), for an ADR whose lane is heavy, and with --strict.`,
  check: (audit) =>
    audit.adrs.flatMap((adr) =>
      tagsJudged(adr, 'backfill').map((judged) => ({
        ...reportTag(judged, 'Backfilled tag'),
        severity: adr.failsClosed || audit.strict ? 'error' : 'warning',
      })),
    ),
};

export const coversLate: AuditRule = {
  id: 'audit/covers-late',
  severity: 'warning',
  uses: ['history'],
  summary: 'A @covers tag was put on an existing test long after its brief was completed.',
  advice: `Putting a tag on an old test does not show that the test proves the REQ. Rewrite the test to match the REQ. ${HOW_TO_EXEMPT}`,
  check: (audit) =>
    audit.adrs
      .flatMap((adr) => tagsJudged(adr, 'late'))
      .map((judged) => reportTag(judged, 'Late tag')),
};

const filterUnknown = reusingFilter<Tag>();

export const unknownRequirement: AuditRule = {
  id: 'audit/unknown-req',
  severity: 'warning',
  summary: 'A tag names a REQ that no brief defines.',
  advice: "Correct the id, or add the REQ under the brief's Acceptance Criteria.",
  *check({ tags, knownIds: { requirements }, obpiNamed }) {
    const isUnknown = (tag: Tag): boolean => !tag.isFixture && !requirements.has(tag.requirement);
    for (const tag of filterUnknown(requirements, tags, isUnknown)) {
      const { requirement, location, file } = tag;
      const obpi = obpiOf(requirement);
      const body = obpiNamed(obpi)?.body;
      const cause = body ? `the brief of ${obpi} does not list it` : `${obpi} has no brief`;
      const start = file.offsetAt(location.range.start);
      const written = findIds(
        file.text.slice(start, file.offsetAt(location.range.end)),
        start,
      ).find(({ id }) => id === requirement);
      const { hint = '', fix } = written ? didYouMean(file, written, requirements) : {};
      yield {
        location,
        fix,
        subject: subjectOf(tag),
        message: `${requirement} is unknown: ${cause}.${hint} Correct the id, or add the REQ under Acceptance Criteria.`,
        related: body ? [{ location: body.location, message: `The brief of ${obpi}` }] : [],
      };
    }
  },
};

export const staleRequirement: AuditRule = {
  id: 'audit/stale-req',
  severity: 'warning',
  uses: ['history'],
  summary: 'A REQ was reworded after its covering test last changed.',
  advice:
    'Read the test beside the new wording. Change it, or confirm with the quick fix that it still holds.',
  check: ({ staleTags }) =>
    staleTags.map((stale) => {
      const { tag, requirement } = stale;
      const text = wordingOf(requirement);
      return {
        location: tag.location,
        message: describeStaleness(requirement.id, stale),
        related: [{ location: requirement.location, message: 'The REQ' }],
        fix: confirmationFix(tag, text),
        subject: `${subjectOf(tag)} ${hasNewQuotation(stale) ? text : requirement.text}`,
      };
    }),
};

const unresolvableIn = memoize((adr: AdrAudit) => tagsJudged(adr, 'unresolvable'));

export const historyUnavailable: AuditRule = {
  id: 'audit/history-unavailable',
  severity: 'warning',
  summary: 'Tags could not be checked for backfill, because their history cannot be read.',
  advice:
    'Use a full clone, and check that git runs. Where a squash has removed the evidence, rewrite the test or exempt the tag. It is an error with --strict.',
  obstacle: 'system',
  *check({ adrs, strict }) {
    const unresolvable = concat(adrs.map(unresolvableIn));
    const severity = strict ? 'error' : 'warning';
    for (const { tag, verdict } of unresolvable.filter(({ verdict }) => verdict.remedy)) {
      const message = `This tag could not be checked for backfill: ${verdict.cause}. ${verdict.remedy} Or exempt it, with a reason.`;
      yield { location: tag.location, message, severity, fix: exemptionFix(tag) };
    }
    // One finding for each cause: a shallow clone must not put a squiggle under every tag.
    const unread = unresolvable.filter(({ verdict }) => !verdict.remedy);
    for (const [cause, [first, ...others]] of groupBy(unread, ({ verdict }) => verdict.cause)) {
      if (!first) continue;
      const which =
        others.length > 0 ? `This tag and ${count(others.length, 'other')}` : 'This tag';
      yield {
        location: first.tag.location,
        message: `${which} could not be checked for backfill: ${cause}.`,
        severity,
      };
    }
  },
};

function reportTag({ tag, obpi, verdict }: Judged<'backfill' | 'late'>, label: string): Report {
  const { origin, gap, claim, closing, remedy } = verdict;
  const commit = origin.commit ? `in ${shortSha(origin.commit)}` : 'and not committed yet';
  const redated = closing.isRedated
    ? ` Git contradicts the receipt's date, so it counts as ${dayOf(closing.time)}.`
    : '';
  const closed = `the receipt that completed ${shortId(obpi.id)}`;
  return {
    location: tag.location,
    message: `${label}: ${tag.requirement} was tagged ${commit}, ${describeGap(gap)} ${closed}.${redated} ${remedy}`,
    related: [{ location: claim.location, message: 'The receipt' }],
    fix: exemptionFix(tag),
    subject: subjectOf(tag),
  };
}

/** The same tag on another test is another finding. */
export function subjectOf({ requirement, test }: Tag): string {
  return [requirement, ...test.names].join(' ');
}
