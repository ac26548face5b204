import { auditEngine, newRecordClaims, touchesRecords } from '../../engines/audit';
import { newStatuses, newTicks } from '../../engines/tasks';
import { WORST_STATE_FIRST, type JudgedClaim } from '../../evidence/judgedClaim';
import type { ProjectChange } from '../../history/change';
import { checkedAuditOf } from '../audit';
import { finishCheck } from '../check';

/** What a change newly says is done, in every format. */
export async function newClaimsOf(change: ProjectChange): Promise<JudgedClaim[]> {
  const claims = await Promise.all([newTicks(change), newStatuses(change), ofRecords(change)]);
  return claims
    .flat()
    .sort((a, b) => WORST_STATE_FIRST.indexOf(a.state) - WORST_STATE_FIRST.indexOf(b.state));
}

async function ofRecords(change: ProjectChange): Promise<JudgedClaim[]> {
  if (!touchesRecords(change)) return [];
  const { head } = change;
  // A baseline excuses old findings, and never a new claim.
  const result = await finishCheck(head, [await auditEngine.check(head, {})], { baseline: false });
  return newRecordClaims(change, await checkedAuditOf(head, result));
}
