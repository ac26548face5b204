import { catalogOf } from '../../../../specs/gzkit';
import { COMPLETE_BRIEF, WITHDRAW_BRIEF } from '../../../../specs/gzkit/commands';
import { headingOf } from '../../../../specs/gzkit/header';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { starterThresholds, thresholdsOf } from '../../thresholds';
import type { AuditRule } from './auditRule';

export const thresholdsFile: AuditRule = {
  id: 'audit/thresholds',
  severity: 'error',
  summary:
    'The thresholds file, which sets the size of the backfill window, is missing or not valid.',
  advice:
    'Run Create Thresholds File (specwarden init), or mend the file. Without it no tag is checked for backfill.',
  obstacle: 'input',
  check({ project, adrs }) {
    const [first] = adrs;
    if (!first) return [];
    const { problems, isMissing } = thresholdsOf(project);
    if (!isMissing) return problems;

    // A file that is not there cannot show a squiggle, so the first ADR stands in for it.
    const create = starterThresholds(project);
    const { location } = headingOf(first.adr.file);
    const fix = { title: `Create ${create.path}`, create };
    return problems.map(({ message }) => ({ location, message, fix }));
  },
};

export const malformedLedgerRow: AuditRule = {
  id: 'audit/malformed-ledger-row',
  isLocal: true,
  severity: 'error',
  summary: 'A line of the ledger cannot be read.',
  advice: `Delete the line, which is often a leftover of a merge. If it was a receipt, run ${COMPLETE_BRIEF} again. The other rows still count.`,
  obstacle: 'input',
  check: ({ project }) => (catalogOf(project).adrs.length > 0 ? ledgerOf(project).problems : []),
};

export const ignoredLedgerRow: AuditRule = {
  id: 'audit/ignored-ledger-row',
  severity: 'warning',
  summary: 'A ledger row seems to complete, withdraw or correct work, but has no effect.',
  advice: `Correct the event's name, or record the row again with ${COMPLETE_BRIEF} or ${WITHDRAW_BRIEF}. Any other row can be deleted, since it has no effect.`,
  check: ({ project }) => (catalogOf(project).adrs.length > 0 ? ledgerOf(project).ignored : []),
};
