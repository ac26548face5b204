/** D7: does the version say what changed? */

import { find, findAll, wholeOf } from '../../../markdown/prose';
import {
  hasDraftSuffix,
  parseVersion,
  prdVersionOf,
  versionField,
  type Version,
} from '../../../specs/prd/fields';
import type { Prd } from '../../../specs/prd/prd';
import { insert, replace } from '../../../text/edit';
import type { Span } from '../../../text/position';
import { stubMarker } from '../authoring/stubs';
import { bumpBetween, compareVersions, judgeBump, requiredBump } from '../changes/bumps';
import { editsBetween } from '../changes/edits';
import { itemChanges } from '../changes/itemChanges';
import {
  dueVersion,
  isSameRelease,
  lastPublishedNumber,
  previousRelease,
  soundReleases,
} from '../changes/releases';
import type { PrdContext } from '../inputs/context';
import { isUpdate, needsPriorVersion, versionSpan } from './lifecycle';
import { BLOCKER, fixWith, MAJOR, report, type PrdReport, type PrdRule } from './prdRule';

const NUMBER = /(?<![\d.])\d+\.\d+(?:\.\d+)?(?:-draft\b)?/i;
const DRAFT_STATUS = /\b(?:draft|review|proposed|progress|wip)\b/i;

const isVersionedUpdate = (context: PrdContext): boolean =>
  context.prd.template.lifecycle && isUpdate(context);

/** A fix that replaces the version number within a span, if the span has one. */
function setNumber({ file }: Prd, span: Span, number: string): Partial<PrdReport> {
  const old = find({ start: span.start, end: span.end, text: file.slice(span) }, NUMBER);
  return old ? fixWith(`Change the version to ${number}`, replace(file, old, number)) : {};
}

/** The version as the PRD's status requires it to be written. */
function spelt(prd: Prd, version: Version): string {
  return version.join('.') + (prd.isPublished ? '' : '-draft');
}

const statusMismatch: PrdRule = {
  id: 'prd/status-version-mismatch',
  dimension: 'D7',
  severity: BLOCKER,
  summary: 'The version ends in -draft when the status is not draft, or the other way round.',
  advice: 'End the version in -draft exactly while the status is draft.',
  // The fix must choose a number that suits the changes.
  uses: ['history'],
  appliesTo: ({ prd }) => prd.template.lifecycle,
  check(context) {
    const { prd, releases } = context;
    const [field, status] = [versionField(prd.file), prd.field('status')?.value.toLowerCase()];
    if (!field || !prdVersionOf(prd.file)) return [];
    if (status !== 'draft' && status !== 'published') return reportUnknownStatus(context);
    if (hasDraftSuffix(prd.file) === (status === 'draft')) return [];
    const version = (!prd.isPublished && draftNumber(context)) || dueVersion(prd, releases);
    if (!version) return [];
    const number = spelt(prd, version);
    return [
      report(
        prd,
        field,
        `The status is ${status}, but the version is ${field.value}.`,
        prd.isPublished
          ? `To publish, drop "-draft" and change the version to ${number}. To keep drafting, set the status to draft.`
          : `To keep drafting, mark it "-draft": change the version to ${number}. To publish, set the status to published.`,
        setNumber(prd, field, number),
      ),
    ];
  },
};

/** An unknown status counts as a draft, so "Final" would skip every check on a publication. */
function reportUnknownStatus({ prd, releases }: PrdContext): PrdReport[] {
  const status = prd.field('status');
  const isClear =
    prd.isPublished || hasDraftSuffix(prd.file) || DRAFT_STATUS.test(status?.value ?? '');
  if (isClear || releases.length === 0) return [];
  return [
    report(
      prd,
      status ?? versionSpan(prd),
      'The version reads as published, but the status does not say so.',
      'Set the status to published or draft.',
      { severity: MAJOR },
    ),
  ];
}

const wrongBump: PrdRule = {
  id: 'prd/wrong-bump',
  dimension: 'D7',
  severity: MAJOR,
  summary: 'The version bump does not match the changes.',
  advice:
    'Bump MAJOR for a removed or changed contract, MINOR for an addition or a deprecation, and PATCH for wording.',
  uses: ['history'],
  appliesTo: isVersionedUpdate,
  needs: needsPriorVersion,
  check(context) {
    const { prd, releases } = context;
    const issue = prd.isPublished ? findReleaseFault(context) : findDraftFault(context);
    const version =
      issue && ((!prd.isPublished && draftNumber(context)) || dueVersion(prd, releases));
    if (!version) return [];
    const number = spelt(prd, version);
    const remedy = prd.isPublished
      ? `Change the version to ${number}. If this is not ready to publish, set the status to draft.`
      : `Change the version to ${number}, and leave it until publication.`;
    return [report(prd, versionSpan(prd), issue, remedy, setNumber(prd, versionSpan(prd), number))];
  },
};

/** The number that a draft keeps until publication: the first new one that its drafts had. */
function draftNumber({ drafts, releases }: PrdContext): Version | undefined {
  const taken = lastPublishedNumber(releases);
  return drafts
    .map(({ prd }) => prdVersionOf(prd.file))
    .find((version) => version && (!taken || compareVersions(version, taken) > 0));
}

/** A draft's changes are unfinished, so any number above the published one will do. */
function findDraftFault(context: PrdContext): string | undefined {
  const version = prdVersionOf(context.prd.file);
  const [first, taken] = [draftNumber(context), lastPublishedNumber(context.releases)];
  if (taken && (!version || compareVersions(version, taken) <= 0)) {
    const required = context.published && requiredBump(context.published.prd, context.prd);
    const change = required && required.least !== 'no' ? `, though ${required.why}` : '';
    return `${taken.join('.')} is published, and this draft has no higher version${change}.`;
  }
  return first && version && compareVersions(version, first) !== 0
    ? `The version moved from ${first.join('.')} while the PRD is a draft.`
    : undefined;
}

function findReleaseFault({ prd, releases }: PrdContext): string | undefined {
  const baseline = soundReleases(prd, releases).at(-1)?.prd;
  const [from, to] = [baseline && prdVersionOf(baseline.file), prdVersionOf(prd.file)];
  if (!baseline || !from || judgeBump(baseline, prd) === 'fits') return undefined;
  if (!to) return `${from.join('.')} is published, and this version has no number.`;
  const bump = bumpBetween(from, to);
  const move = `${from.join('.')} to ${to.join('.')}`;
  return compareVersions(to, from) < 0
    ? `${move} is a step back.`
    : `${move} is ${bump === 'no' ? 'no' : `a ${bump}`} bump, but ${requiredBump(baseline, prd).why}.`;
}

const updatesHeader: PrdRule = {
  id: 'prd/missing-updates-header',
  dimension: 'D7',
  severity: MAJOR,
  summary: 'An update does not name the version that it updates or obsoletes.',
  advice: 'Add an Updates or Obsoletes line that names the last published version.',
  uses: ['history'],
  appliesTo: isVersionedUpdate,
  needs: needsPriorVersion,
  check(context) {
    const { prd } = context;
    const updated = updatedVersions(context);
    const last = updated.at(-1)?.join('.');
    if (last === undefined) return [];

    const field = prd.field('updates') ?? prd.field('obsoletes');
    if (!field) {
      const header = `**Updates**: v${last}`;
      const bullet = prd.section('information')?.blocks.findLast(({ kind }) => kind === 'item');
      return [
        report(
          prd,
          versionSpan(prd),
          'There is no Updates or Obsoletes header.',
          `Add "${header}" to Document Information.`,
          bullet &&
            fixWith('Add the Updates header', insert(prd.file, bullet.end, `\n- ${header}`)),
        ),
      ];
    }
    // `v1.2` names any 1.2.x.
    const named = findAll(wholeOf({ text: field.value }), new RegExp(NUMBER, 'gi'));
    const isRight = named.some(({ match }) =>
      updated.some((version) => `${version.join('.')}.`.startsWith(`${match[0]}.`)),
    );
    if (isRight) return [];
    const issue = `This header does not name the version that is updated, which is ${last}.`;
    return [report(prd, field, issue, `Change it to v${last}.`, setNumber(prd, field, last))];
  },
};

/** The last sound release and the faulty ones after it: an author may name any of them. */
function updatedVersions({ prd, releases }: PrdContext): Version[] {
  // A published version that is edited in place is an update of itself, and needs a new number.
  const baseline = soundReleases(prd, releases).at(-1);
  const isEditedInPlace =
    baseline && isSameRelease(baseline.prd, prd) && editsBetween(baseline.prd, prd).length > 0;
  const first = isEditedInPlace ? baseline : previousRelease(prd, releases);
  if (!first) return [];
  return releases
    .slice(releases.indexOf(first))
    .filter((release) => release === first || !isSameRelease(release.prd, prd))
    .map((release) => prdVersionOf(release.prd.file))
    .filter((version) => version !== undefined);
}

const stubVersion: PrdRule = {
  id: 'prd/stub-version',
  dimension: 'D7',
  severity: MAJOR,
  summary: 'A new stub names a version in which its item was still live, or one still to come.',
  advice: 'Name the version that publishes the stub.',
  uses: ['history'],
  appliesTo: (context) => isVersionedUpdate(context) && context.prd.isPublished,
  check({ prd, releases }) {
    const previous = previousRelease(prd, releases)?.prd;
    const [live, due] = [previous && prdVersionOf(previous.file), dueVersion(prd, releases)];
    if (!previous || !live || !due) return [];
    return itemChanges(previous, prd).stubbed.flatMap(({ after: stub }) => {
      const marker = stubMarker(stub);
      const named = parseVersion(marker?.match[0].split(',')[0]);
      if (!marker || !named) return [];
      if (compareVersions(named, live) > 0 && compareVersions(named, due) <= 0) return [];
      const number = due.join('.');
      return report(
        prd,
        marker,
        `${stub.id} becomes a stub in ${number}, and not in ${named.join('.')}.`,
        `Change the version in its marker to ${number}.`,
        setNumber(prd, marker, number),
      );
    });
  },
};

export const versioningRules = [statusMismatch, updatesHeader, wrongBump, stubVersion];
