/** The results of the tests that REQs rest on. */

import type { TestResult } from '../../../evidence/results/testResults';
import type { ObpiAudit, RequirementAudit } from './model';

/** The REQs of the OBPIs that a receipt, a tick or a status calls done. */
export function requirementsCalledDone(obpis: readonly ObpiAudit[]): RequirementAudit[] {
  return obpis
    .filter(({ state }) => state !== 'withdrawn' && state !== 'duplicate')
    .filter(({ claims }) => claims.some(({ isDone }) => isDone))
    .flatMap(({ requirements }) => requirements);
}

/** Whether there are tests and a report, and yet the report shows none of them to have run. */
export function isUnconfirmed(results: readonly TestResult[]): boolean {
  return (
    results.length > 0 && !results.some(({ state }) => state === 'passed' || state === 'failed')
  );
}
