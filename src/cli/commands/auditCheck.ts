import { auditCheck, formatInputProblems, formatReport } from '../../core/engines/audit';
import { UserError } from '../../core/project/userError';
import { toJson } from '../../core/text/json';
import type { Context, Outcome } from '../context';

export interface AuditCheckFlags {
  readonly all?: boolean;
  readonly json?: boolean;
  readonly strict?: boolean;
  readonly exemptions: boolean;
}

export async function runAuditCheck(
  context: Context,
  id: string | undefined,
  flags: AuditCheckFlags,
): Promise<Outcome> {
  if ((id !== undefined) === (flags.all === true)) {
    throw new UserError('Give either an ADR id, such as ADR-0.1.0, or --all.');
  }
  const { reports, exitCode } = await auditCheck(context.open(), id, flags);
  const json = flags.all ? { audits: reports } : reports[0];
  return {
    stdout: flags.json ? toJson(json) : reports.map(formatReport).join('\n'),
    stderr: formatInputProblems(reports),
    exitCode,
  };
}
