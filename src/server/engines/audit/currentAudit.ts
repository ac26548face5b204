import type { CheckedAudit } from '../../../core/engines/audit';
import { checkedAuditOf } from '../../../core/service/audit';
import type { Session } from '../../session';

/** The audit, with the very findings that Problems shows. */
export async function currentAudit(session: Session): Promise<CheckedAudit> {
  const { project, result } = await session.currentCheck();
  return checkedAuditOf(project, result);
}
