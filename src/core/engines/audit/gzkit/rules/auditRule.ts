import type { CheckOptions } from '../../../../findings/engine';
import type { Rule } from '../../../../findings/rule';
import type { ObpiAudit } from '../model';
import type { ProjectAudit } from '../projectAudit';

export type AuditRule = Rule<ProjectAudit & CheckOptions>;

/** The OBPIs that the ledger calls done. */
export function completedObpis({ obpis }: ProjectAudit): ObpiAudit[] {
  return obpis.filter(({ state }) => state === 'complete' || state === 'unproven');
}
