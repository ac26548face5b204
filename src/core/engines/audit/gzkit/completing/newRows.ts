/** The rows that Specwarden appends to a ledger, in the form that gzkit writes and reads. */

import { shortSha } from '../../../../history/commitGraph';
import { codeSpan } from '../../../../markdown/plainText';
import type { Commit } from '../../../../project/ports';
import { versionOf } from '../../../../specs/gzkit/ids';
import { dayOf } from '../../../../text/wording';
import { needsAttestation, type NamedObpi } from './namedObpi';

export type NewRow = Readonly<Record<string, unknown>>;

/** A test command that has passed. */
export interface TestRun {
  readonly command: string;
  readonly commit: Commit;
}

export interface Attestation {
  readonly attestor: string;
  readonly statement: string;
}

export interface Proof {
  readonly run: TestRun;
  readonly summary: string;
  readonly attestation: Attestation | undefined;
}

export function describeRun({ command, commit }: TestRun): string {
  return `${codeSpan(command)} passed (exit code 0) at commit ${shortSha(commit)}.`;
}

export function completionRows(named: NamedObpi, { run, summary, attestation }: Proof): NewRow[] {
  const { project, adr, obpi } = named;
  const commit = shortSha(run.commit);
  const completion = attestation ? 'attested_completed' : 'completed';
  const evidence = {
    value_narrative: summary,
    key_proof: describeRun(run),
    test_run: { command: run.command, exit_code: 0, commit },
    parent_adr: adr.id,
    attestation_requirement: needsAttestation(named) ? 'required' : 'optional',
    ...(attestation && {
      human_attestation: true,
      attestation_text: attestation.statement,
      attestation_date: dayOf(project.host.now()),
    }),
    recorder_source: 'specwarden',
  };
  return rowsFor(named, 'obpi_receipt_emitted', {
    receipt_event: 'completed',
    attestor: attestation?.attestor ?? 'specwarden',
    obpi_completion: completion,
    evidence,
    anchor: { commit, semver: versionOf(obpi.id) },
  });
}

export function withdrawalRows(named: NamedObpi, reason: string): NewRow[] {
  return rowsFor(named, 'obpi_withdrawn', { reason });
}

/** A ledger ignores the rows of an OBPI until one has created it. */
function rowsFor({ project, adr, obpi }: NamedObpi, event: string, payload: NewRow): NewRow[] {
  const envelope = (name: string): NewRow => ({
    schema: 'gzkit.ledger.v1',
    event: name,
    id: obpi.entry?.id ?? obpi.id,
    ts: new Date(project.host.now()).toISOString().replace('Z', '+00:00'),
    parent: adr.id,
  });
  return [...(obpi.entry ? [] : [envelope('obpi_created')]), { ...envelope(event), ...payload }];
}
