import type { CheckedAudit } from '../../../core/engines/audit';
import { checkedAuditOf } from '../../../core/service/audit';
import type { Session } from '../../session';

/** The audit, with the very findings that Problems shows. An edit meanwhile starts it again. */
export async function currentAudit(session: Session): Promise<CheckedAudit> {
  const { project } = session;
  const result = await session.check();
  return result ? checkedAuditOf(project, result) : currentAudit(session);
}
