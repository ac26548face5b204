import { ledgerOf } from '../../../../specs/gzkit/ledger';
import type { AuditRule } from './auditRule';

const STILL_PLANNING = /^(?:draft|proposed)\b/i;

export const missingBrief: AuditRule = {
  id: 'audit/missing-brief',
  severity: 'error',
  summary: 'The checklist or the ledger names an OBPI that has no brief.',
  advice:
    'Write the brief, or take the OBPI out. It is only a warning while the ADR is Draft or Proposed and the row is not ticked.',
  *check({ adrs, project }) {
    for (const { adr, obpis } of adrs) {
      for (const { id, claims, entry, completion } of obpis.filter(({ brief }) => !brief)) {
        const claimsDone = completion.isCompleted || claims.some(({ isTicked }) => isTicked);
        const isPlanned = STILL_PLANNING.test(adr.status ?? '') && !claimsDone;
        const location = claims[0]?.location ?? (entry && ledgerOf(project).locate(entry.created));
        if (!location) continue;
        yield {
          location,
          message: `${id} has no brief. Write one, or ${entry ? 'withdraw the OBPI in the ledger' : 'take the row out'}.`,
          severity: isPlanned ? 'warning' : 'error',
        };
      }
    }
  },
};

export const tickedButOpen: AuditRule = {
  id: 'audit/ticked-but-open',
  severity: 'warning',
  summary: 'A checklist row is ticked, but the ledger does not have its OBPI as completed.',
  advice: 'Only the ledger completes work. Record the receipt, or untick the row.',
  *check({ obpis }) {
    for (const { claims, state, entry } of obpis) {
      if (state !== 'open' && state !== 'repudiated') continue;
      const cause =
        state === 'open'
          ? 'the ledger holds no completing receipt'
          : 'its completion was repudiated';
      const advice = entry
        ? `${cause}. Record a receipt`
        : 'the ledger has no obpi_created row for it. Record one and then a receipt';
      for (const { id, location } of claims.filter(({ isTicked }) => isTicked)) {
        yield {
          location,
          message: `${id} is ticked, but ${advice}, or untick it.`,
        };
      }
    }
  },
};
