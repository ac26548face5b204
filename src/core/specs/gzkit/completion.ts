import { hasContent } from './documents/placeholder';
import type { ObpiEntry, Receipt } from './ledger';
import { isObject } from './ledgerRows';

type Evidence = Readonly<Record<string, unknown>>;

/** What the ledger says about whether an OBPI is done. */
export interface Completion {
  readonly isCompleted: boolean;
  /** The receipts that tags are measured against, oldest first. Only completed work has any. */
  readonly closingReceipts: readonly Receipt[];
  /** The receipt whose evidence counts. */
  readonly evidenceReceipt?: Receipt;
  /** Why it is not complete, in gzkit's words, which scripts match on. */
  readonly issues: readonly string[];
}

const COMPLETIONS: readonly unknown[] = ['completed', 'attested_completed'];
const PROOF_KINDS: readonly unknown[] = [
  'command',
  'artifact',
  'brief_section',
  'attestation',
  'legacy_key_proof',
];

export function completionOf(entry: ObpiEntry | undefined): Completion {
  const receipts = entry?.receipts ?? [];
  const completing = receipts.filter((receipt) => COMPLETIONS.includes(receipt.obpi_completion));
  if (completing.length === 0)
    return { isCompleted: false, closingReceipts: [], issues: whyOpen(entry) };

  // A later receipt that only validates the work repeats the completion, and closes nothing.
  const closing = receipts.filter(
    (receipt) =>
      receipt === completing[0] ||
      COMPLETIONS.includes(receipt.receipt_event ?? receipt.obpi_completion),
  );
  const evidenceReceipt = receipts.findLast((receipt) => receipt.evidence) ?? completing.at(-1);
  const isAttested = completing.at(-1)?.obpi_completion === 'attested_completed';
  return {
    isCompleted: true,
    closingReceipts: closing,
    evidenceReceipt,
    issues: evidenceIssues(evidenceReceipt?.evidence ?? {}, isAttested),
  };
}

export function receiptId(receipt: Receipt): string {
  return receipt.receipt_id ?? `${receipt.event}:${receipt.id}:${receipt.ts}`;
}

/** Whether a receipt records a test command that passed at the commit that it is anchored to. */
export function hasPassingRun({ evidence, anchor }: Receipt): boolean {
  const run = evidence?.test_run;
  return (
    isObject(run) &&
    isFilled(run.command) &&
    run.exit_code === 0 &&
    anchor !== undefined &&
    run.commit === anchor.commit
  );
}

function whyOpen(entry: ObpiEntry | undefined): string[] {
  const issues = ['ledger proof of completion is missing'];
  if (entry?.receipts.at(-1)?.receipt_event === 'validated') {
    issues.push('validated receipt exists without completed proof state');
  }
  if (entry?.repudiation) {
    const { reason } = entry.repudiation;
    issues.push(`completion was repudiated${reason ? ` (${reason})` : ''}`);
  }
  return issues;
}

function evidenceIssues(evidence: Evidence, isAttested: boolean): string[] {
  const issues: string[] = [];
  if (!isRealText(evidence.value_narrative)) {
    issues.push('completed receipt evidence is missing value narrative');
  }
  if (!isRealText(evidence.key_proof) && !hasUsableProof(evidence.req_proof_inputs)) {
    issues.push('completed receipt evidence is missing key proof');
  }
  const requirement = evidence.attestation_requirement ?? (isAttested ? 'required' : 'optional');
  if (requirement === 'required' && !isAttestedByPerson(evidence)) {
    issues.push('required human attestation evidence is missing');
  }
  return issues;
}

function hasUsableProof(inputs: unknown): boolean {
  return (Array.isArray(inputs) ? inputs : [])
    .filter(isObject)
    .some(
      ({ name, source, status, kind }) =>
        isFilled(name) &&
        isFilled(source) &&
        (status ?? 'present') === 'present' &&
        PROOF_KINDS.includes(kind),
    );
}

function isAttestedByPerson(evidence: Evidence): boolean {
  const { human_attestation, attestation_text, attestation_date } = evidence;
  return human_attestation === true && isFilled(attestation_text) && isFilled(attestation_date);
}

function isRealText(value: unknown): boolean {
  return typeof value === 'string' && hasContent(value);
}

function isFilled(value: unknown): boolean {
  return typeof value === 'string' && value.trim() !== '';
}
