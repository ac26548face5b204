/** Whether checklists and statuses claim more than the ledger does. */

import type { Report } from '../../../../findings/rule';
import { COMPLETE_BRIEF, WITHDRAW_BRIEF } from '../../../../specs/gzkit/commands';
import type { StatusClaim } from '../../../../specs/gzkit/documents/status';
import { shortId } from '../../../../specs/gzkit/ids';
import { count } from '../../../../text/wording';
import { writeBriefFix } from '../authoring/newBrief';
import type { ObpiAudit } from '../model';
import type { AuditRule } from './auditRule';

const STILL_PLANNING = /^(?:draft|proposed)\b/i;

export const missingBrief: AuditRule = {
  id: 'audit/missing-brief',
  severity: 'error',
  summary: 'The checklist or the ledger names an OBPI that has no brief.',
  advice: `Write the brief with the quick fix. To give the work up, take its row out or, if the ledger has it, run ${WITHDRAW_BRIEF}. It is only a warning while the ADR is Draft or Proposed and the row is not ticked.`,
  *check({ adrs, project }) {
    for (const { adr, obpis } of adrs) {
      for (const obpi of obpis.filter(({ brief }) => !brief)) {
        const { id, claims, entry, location } = obpi;
        const claimsDone = claims.some(({ isDone }) => isDone);
        const isPlanned = STILL_PLANNING.test(adr.status ?? '') && !claimsDone;
        yield {
          location,
          message: `${id} has no brief. Write one, or ${entry ? `run ${WITHDRAW_BRIEF}` : 'take the row out'}.`,
          severity: isPlanned ? 'warning' : 'error',
          fix: writeBriefFix(project, adr, obpi),
        };
      }
    }
  },
};

export const tickedButOpen: AuditRule = {
  id: 'audit/ticked-but-open',
  severity: 'warning',
  summary: 'A checklist row is ticked, but the ledger does not have its OBPI as completed.',
  advice: `Work is done only when the ledger has a receipt for it: a row that records its completion and its proof. Run ${COMPLETE_BRIEF}, or untick the row.`,
  *check({ obpis }) {
    for (const { rows, state } of obpis.filter(isOpen)) {
      const cause =
        state === 'open'
          ? 'the ledger has no receipt that records it as done'
          : 'its receipt was later taken back (repudiated)';
      for (const { id, location } of rows.filter(({ isDone }) => isDone)) {
        yield {
          location,
          message: `${id} is ticked, but ${cause}. Run ${COMPLETE_BRIEF}, or untick it.`,
        };
      }
    }
  },
};

export const unreadChecklistRow: AuditRule = {
  id: 'audit/unread-checklist-row',
  severity: 'warning',
  summary: 'A row of an ADR looks like a checklist entry for an OBPI, but cannot be read as one.',
  advice: 'Write it under a "Checklist" heading as "- [ ] OBPI-X.Y.Z-NN: title".',
  check: ({ adrs }) => adrs.flatMap(({ body }) => body.unreadRows),
};

export const statusAhead: AuditRule = {
  id: 'audit/status-ahead-of-ledger',
  severity: 'warning',
  summary: 'A status says done, but the ledger does not.',
  advice: `Run ${COMPLETE_BRIEF} for each open brief, or set the status back.`,
  *check({ adrs, obpis }) {
    for (const { body } of obpis.filter(isOpen))
      yield* reportIfDone(body?.status, 'no receipt that completes this OBPI');
    for (const adr of adrs) {
      if (adr.obpis.length === 0 && adr.body.status?.isDone) {
        const { text, location } = adr.body.status;
        const message = `The status is "${text}", but no brief belongs to this ADR. Link its briefs, or correct the status.`;
        yield { location, message };
      }
      const [first, ...others] = adr.obpis.filter(isOpen);
      if (!first) continue;
      const open = `${count(others.length + 1, 'OBPI')} of this ADR still open, starting with ${shortId(first.id)}`;
      yield* reportIfDone(adr.body.status, open);
    }
  },
};

function isOpen({ state }: ObpiAudit): boolean {
  return state === 'open' || state === 'repudiated';
}

function reportIfDone(status: StatusClaim | undefined, inLedger: string): Report[] {
  if (!status?.isDone) return [];
  const message = `The status is "${status.text}", but the ledger has ${inLedger}. Run ${COMPLETE_BRIEF}, or correct the status.`;
  return [{ location: status.location, message }];
}
