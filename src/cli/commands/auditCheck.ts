import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import type { Context } from '../context';
import { outputOf, type CommandOutput } from '../output';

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
): Promise<CommandOutput> {
  if ((id !== undefined) === (flags.all === true)) {
    throw new UserError('Give either an ADR id, such as ADR-0.1.0, or --all.');
  }
  const result = await operations.audit(context.open(), id, flags);
  const report = flags.all ? { audits: result.report } : result.report[0];
  return outputOf({ ...result, report }, flags);
}
