/** The ticks, statuses and receipts that a change adds to ADRs, briefs and the ledger. */

import {
  judgementFrom,
  type Bearing,
  type Evidence,
  type JudgedClaim,
} from '../../../evidence/judgedClaim';
import { normalizeWording } from '../../../evidence/rewordings';
import type { Finding } from '../../../findings/finding';
import { earlierFilesOf, touches, type ProjectChange } from '../../../history/change';
import { memoize } from '../../../memoize';
import { isAdrPath } from '../../../specs/gzkit/adr';
import { isBriefPath } from '../../../specs/gzkit/brief';
import { readAdrBody } from '../../../specs/gzkit/documents/adrBody';
import { readBriefBody } from '../../../specs/gzkit/documents/briefBody';
import { shortId } from '../../../specs/gzkit/ids';
import type { Claim } from '../../../specs/model';
import { count } from '../../../text/wording';
import type { AdrAudit, ObpiAudit, RequirementAudit } from './model';
import { adrSubjects, obpiSubjects } from './output/attribution';
import type { CheckedAudit } from './output/concerns';
import { statusAhead, tickedButOpen } from './rules/claimRules';

const KINDS = { checkbox: 'tick', status: 'status', receipt: 'receipt' } as const;
/** `check` only warns of these, since the receipt may follow. A finished change must have it. */
const AHEAD_OF_LEDGER = [tickedButOpen.id, statusAhead.id];

export function touchesRecords(change: ProjectChange): boolean {
  return (
    touches(change, change.head.config().paths.ledger) ||
    change.files.some(({ path = '' }) => isAdrPath(path) || isBriefPath(path))
  );
}

export function newRecordClaims(change: ProjectChange, audit: CheckedAudit): JudgedClaim[] {
  const isNew = (claim: Claim | undefined): claim is Claim =>
    claim?.isDone === true &&
    touches(change, claim.location.path) &&
    !earlierClaimsOf(change).has(keyOf(claim, change));
  const judged = (claim: Claim, title: string, evidence: Evidence[]): JudgedClaim => ({
    kind: KINDS[claim.source],
    title: `${title} is complete`,
    location: claim.location,
    ...judgementFrom(evidence),
  });
  return [
    ...audit.adrs.flatMap((adr) =>
      isNew(adr.body.status) ? judged(adr.body.status, shortId(adr.id), weighAdr(adr, audit)) : [],
    ),
    ...audit.obpis.flatMap((obpi) => {
      const claims = obpi.claims.filter(isNew);
      if (claims.length === 0) return requirementsAddedLate(obpi, change).map(judgeRequirement);
      return claims.map((claim) => judged(claim, shortId(obpi.id), weighObpi(obpi, audit)));
    }),
  ];
}

/** A REQ that is added to a completed brief is claimed by the old receipt. */
function requirementsAddedLate(obpi: ObpiAudit, change: ProjectChange): RequirementAudit[] {
  if (obpi.state !== 'complete' || !touches(change, obpi.location.path)) return [];
  const earlier = earlierRequirementsOf(change);
  return obpi.requirements.filter(
    ({ id, text, owesTest }) =>
      owesTest &&
      !earlier.some(
        (old) => old.id === id || normalizeWording(old.text) === normalizeWording(text),
      ),
  );
}

const earlierRequirementsOf = memoize((change: ProjectChange) =>
  earlierFilesOf(change)
    .filter(({ path }) => isBriefPath(path))
    .flatMap((file) => readBriefBody(file, change.base.host).requirements),
);

function judgeRequirement(requirement: RequirementAudit): JudgedClaim {
  const { id, location, tags } = requirement;
  const evidence: Evidence =
    tags[0] === undefined
      ? lackOfTests(requirement)
      : {
          kind: 'test',
          bearing: 'supports',
          message: `A test covers ${id}.`,
          location: tags[0].location,
        };
  return { kind: 'tick', title: `${id} is met`, location, ...judgementFrom([evidence]) };
}

function lackOfTests({ id, location }: RequirementAudit): Evidence {
  return {
    kind: 'test',
    bearing: 'doubts',
    message: `No test that can fail covers ${id}.`,
    location,
  };
}

/** A receipt is known by its whole row, so that a second one for the same brief is new. */
function keyOf({ source, id, location }: Claim, { head }: ProjectChange): string {
  if (source !== 'receipt') return `${source} ${shortId(id)}`;
  return head.file(location.path)?.line(location.range.start.line).text ?? '';
}

const earlierClaimsOf = memoize((change: ProjectChange): ReadonlySet<string> => {
  const { host } = change.base;
  const keys = earlierFilesOf(change).flatMap((file) => {
    if (file.path === change.head.config().paths.ledger) return file.text.split('\n');
    const claims = isBriefPath(file.path)
      ? [readBriefBody(file, host).status]
      : isAdrPath(file.path)
        ? [readAdrBody(file, host).status, ...readAdrBody(file, host).rows]
        : [];
    return claims.flatMap((claim) => (claim?.isDone ? keyOf(claim, change) : []));
  });
  return new Set(keys);
});

function weighAdr(adr: AdrAudit, audit: CheckedAudit): Evidence[] {
  const obpis = adr.obpis.filter(({ state }) => state !== 'withdrawn');
  return [
    ...audit.concernsAbout(adrSubjects(adr)).findings.map(evidenceFrom),
    ...weighWork(obpis, audit),
  ];
}

function weighObpi(obpi: ObpiAudit, audit: CheckedAudit): Evidence[] {
  return [
    ...audit.concernsAbout(obpiSubjects(obpi)).findings.map(evidenceFrom),
    ...weighWork([obpi], audit),
  ];
}

function evidenceFrom({ rule, severity, message, location }: Finding): Evidence {
  return severity === 'error' || AHEAD_OF_LEDGER.includes(rule)
    ? { kind: 'record', bearing: 'contradicts', message, location, rule }
    : { kind: 'record', bearing: 'doubts', message, location };
}

/** A receipt alone is only another claim. It takes tests to support one. */
function weighWork(obpis: readonly ObpiAudit[], { hasCrashed }: CheckedAudit): Evidence[] {
  const says = (bearing: Bearing, message: string): Evidence[] => [
    { kind: 'record', bearing, message },
  ];
  const unfinished = obpis.find(({ state }) => state !== 'complete');
  if (unfinished) return says('doubts', `${shortId(unfinished.id)} is not complete in the ledger.`);
  if (hasCrashed) return says('unproven', 'The audit crashed.');

  const owed = obpis.flatMap(({ requirements }) => requirements.filter((each) => each.owesTest));
  const uncovered = owed.filter(({ tags }) => tags.length === 0);
  if (uncovered.length > 0) return uncovered.map(lackOfTests);
  return owed.length === 0
    ? says('unproven', 'It has a receipt, but no requirement that a test could cover.')
    : says(
        'supports',
        `It has a receipt, and tests cover its ${count(owed.length, 'requirement')}.`,
      );
}
