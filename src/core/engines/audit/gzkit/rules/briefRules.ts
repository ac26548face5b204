import { frontMatterOf } from '../../../../markdown/frontMatter';
import { shortId } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { completedObpis, type AuditRule } from './auditRule';

const WHAT_BELONGS = {
  'Implementation Summary': 'Say what was built',
  'Key Proof': 'Show a command or an example that proves the work',
};

export const duplicateBrief: AuditRule = {
  id: 'audit/duplicate-brief',
  severity: 'error',
  summary: 'Two briefs have one id.',
  advice:
    "Give the copy an id of its own. Receipts count only for the brief whose file has the id's name.",
  *check({ obpis }) {
    for (const { id, brief, body, duplicates } of obpis) {
      if (!brief || !body || !duplicates) continue;
      const field = frontMatterOf(brief.file).fields.get('id');
      yield {
        location: field ? brief.file.locate(field.span) : body.location,
        message: `${id} is already the id of ${duplicates.file.path}. Give this brief its own.`,
      };
    }
  },
};

export const missingEvidence: AuditRule = {
  id: 'audit/missing-evidence',
  severity: 'error',
  summary: 'A completed brief has no real Implementation Summary or Key Proof.',
  advice:
    'Say what was built, and show a command or an example that proves it. Comments, TODO and empty labels are not content.',
  *check(audit) {
    for (const { id, body } of completedObpis(audit)) {
      if (!body) continue;
      for (const { section, heading } of body.evidenceGaps) {
        const fault = heading
          ? `its ${section} is empty or a placeholder`
          : `it has no ${section} section`;
        yield {
          location: heading ?? body.location,
          message: `${shortId(id)} is completed, but ${fault}. ${WHAT_BELONGS[section]}.`,
        };
      }
    }
  },
};

export const receiptEvidence: AuditRule = {
  id: 'audit/receipt-evidence',
  severity: 'error',
  summary: 'A completing receipt lacks its value narrative, key proof or attestation.',
  advice:
    "Record a new receipt that has its value narrative, key proof and any attestation. The ledger's old rows stay.",
  *check(audit) {
    for (const { id, body, completion } of completedObpis(audit)) {
      const { issues, evidenceReceipt } = completion;
      if (!body || !evidenceReceipt || issues.length === 0) continue;
      const receipt = ledgerOf(audit.project).locate(evidenceReceipt);
      yield {
        location: body.location,
        message: `${shortId(id)} is not proven: ${issues.join('; ')}. Record a new receipt that has it.`,
        related: [{ location: receipt, message: 'The receipt' }],
      };
    }
  },
};

export const uncoveredRequirement: AuditRule = {
  id: 'audit/uncovered-req',
  severity: 'info',
  summary: 'No test covers a REQ of a completed OBPI.',
  advice:
    'Write a test and tag it with @covers, or mark the REQ as [doc] or [support] if no test can prove it.',
  check: (audit) =>
    completedObpis(audit)
      .flatMap(({ requirements }) => requirements)
      .filter((requirement) => requirement.owesTest && requirement.tags.length === 0)
      .map(({ id, location }) => ({
        location,
        message: `No test covers ${id}, although its OBPI is completed. Write one and tag it with @covers.`,
      })),
};

export const unreadableRequirement: AuditRule = {
  id: 'audit/unreadable-req',
  severity: 'warning',
  summary: 'A line under Acceptance Criteria looks like a REQ but cannot be read as one.',
  advice: 'Write it as "- [ ] REQ-X.Y.Z-NN-MM: text". Until then it is not counted.',
  check: ({ obpis }) =>
    obpis
      .filter(({ state }) => state !== 'withdrawn')
      .flatMap(({ body }) => body?.unreadable ?? []),
};
