import { isRaised, levelOf, type Report } from '../../../../findings/rule';
import { frontMatterOf } from '../../../../markdown/frontMatter';
import type { Config } from '../../../../project/config';
import { COMPLETE_BRIEF } from '../../../../specs/gzkit/commands';
import { shortId } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import type { Problem } from '../../../../text/problem';
import type { AdrAudit, ObpiAudit } from '../model';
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
    'Give the copy an id of its own. Until then, receipts count only for the brief whose file is named after the id.',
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
  summary: 'A receipt does not say what was built, what proves it, or who attested it.',
  advice: `Run ${COMPLETE_BRIEF} again, which records a new receipt with all of these. The ledger's old rows stay.`,
  *check(audit) {
    for (const { id, body, completion } of completedObpis(audit)) {
      const { issues, evidenceReceipt } = completion;
      if (!body || !evidenceReceipt || issues.length === 0) continue;
      const receipt = ledgerOf(audit.project).locate(evidenceReceipt);
      yield {
        location: body.location,
        message: `${shortId(id)} is not proven: ${issues.join('; ')}. Run ${COMPLETE_BRIEF} for a new receipt.`,
        related: [{ location: receipt, message: 'The receipt' }],
      };
    }
  },
};

export const uncoveredRequirement: AuditRule = {
  id: 'audit/uncovered-req',
  severity: 'info',
  isHint: true,
  summary: 'No test covers a REQ of a completed OBPI.',
  advice:
    'Write a test and tag it with @covers, or mark the REQ as [doc] or [support] if no test can prove it.',
  check: (audit) =>
    completedObpis(audit)
      .flatMap(({ requirements }) => requirements)
      .filter((requirement) => requirement.owesTest && requirement.tags.length === 0)
      .map(({ id, location, hollowTags }) => ({
        location,
        message: `No test covers ${id}, although its OBPI is completed. ${
          hollowTags.length > 0
            ? 'None of its tags is on a test that runs and can fail.'
            : 'Write one and tag it with @covers.'
        }`,
        related: hollowTags.map((tag) => ({
          location: tag.location,
          message: 'A tag with no test that runs and can fail',
        })),
      })),
};

export const unreadableRequirement: AuditRule = {
  id: 'audit/unreadable-req',
  severity: 'warning',
  summary: 'A line of a brief looks like a REQ but cannot be read as one.',
  advice:
    'Write it under Acceptance Criteria as "- [ ] REQ-X.Y.Z-NN-MM: text". Until then it is not counted.',
  check: ({ obpis, project }) =>
    obpis
      .filter(({ state }) => state !== 'withdrawn')
      .flatMap(({ body, completion }) =>
        completion.isCompleted
          ? asUncovered(body?.unreadable ?? [], project.config())
          : (body?.unreadable ?? []),
      ),
};

export const noRequirements: AuditRule = {
  id: 'audit/no-reqs',
  severity: 'warning',
  summary: 'A completed brief has no REQ, so there is nothing for a test to prove.',
  advice: 'List what the work must do under Acceptance Criteria, as "- [ ] REQ-X.Y.Z-NN-MM: text".',
  check: (audit) => completedObpis(audit).flatMap(lackOfRequirements),
};

/** Nothing is said of a brief whose REQs are already reported as unreadable. */
export function lackOfRequirements({ id, body, completion }: ObpiAudit): Problem[] {
  if (!body || !completion.isCompleted || body.requirements.length + body.unreadable.length > 0)
    return [];
  const example = `${shortId(id).replace('OBPI', 'REQ')}-01`;
  const message = `${shortId(id)} is completed, but has no REQ for a test to cover. Under Acceptance Criteria, write each as "- [x] ${example}: text".`;
  return [{ location: body.location, message }];
}

export const deletedRequirement: AuditRule = {
  id: 'audit/deleted-req',
  severity: 'warning',
  uses: ['history'],
  summary: 'A REQ was taken out of a brief after the receipt that completed it.',
  advice: `Put the REQ back, or run ${COMPLETE_BRIEF} again to record the brief as it is now.`,
  check: ({ adrs, project }) =>
    adrs.flatMap((adr) => asUncovered(adr.deletedRequirements, project.config())),
};

/** Whether an ADR's completed work has a REQ that escapes a test that the project demands. */
export function hidesRequirements(
  { obpis, deletedRequirements }: AdrAudit,
  config: Config,
): boolean {
  const blocks = (rule: AuditRule): boolean =>
    (config.settings.rules?.[rule.id] ?? levelOf(uncoveredRequirement, config)) === 'error';
  const completed = obpis.filter(({ completion }) => completion.isCompleted);
  return (
    (blocks(deletedRequirement) && deletedRequirements.length > 0) ||
    (blocks(unreadableRequirement) && completed.some(({ body }) => body?.unreadable.length)) ||
    (isRaised(noRequirements, config) && completed.flatMap(lackOfRequirements).length > 0)
  );
}

/** Where an uncovered REQ is an error, hiding the REQ must not be a way to pass. */
function asUncovered(problems: readonly Problem[], config: Config): readonly Report[] {
  if (!isRaised(uncoveredRequirement, config)) return problems;
  return problems.map((problem) => ({ ...problem, severity: 'error' }));
}
