import { testResultsOf } from '../../../evidence/results/testResults';
import type { CheckOptions, EngineResult } from '../../../findings/engine';
import { isEnabled } from '../../../findings/rule';
import { historyOf } from '../../../history/history';
import type { Project } from '../../../project/project';
import { formatProblem, UserError } from '../../../project/userError';
import { catalogOf } from '../../../specs/gzkit';
import type { Adr } from '../../../specs/gzkit/adr';
import { isPoolId, normalizeId } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import type { JudgeOptions } from '../backfill/verdict';
import { thresholdsOf } from '../thresholds';
import { judgeTags } from './auditAdr';
import { mapInBatches } from './batches';
import { resultOf, withResultFindings } from './engine';
import { withHistory, type ProjectAudit } from './projectAudit';
import { auditableAdrs, readProjectWork, readWorkAround } from './projectReading';
import { staleRequirement } from './rules/tagRules';

export type AuditCheckOptions = CheckOptions & JudgeOptions;

/** Audits the named ADR or, with no name, every one, and runs the audit's rules on the outcome. */
export async function auditCheck(
  project: Project,
  name: string | undefined,
  options: AuditCheckOptions,
): Promise<{ audit: ProjectAudit; result: EngineResult }> {
  // Git reads the history while this thread reads the records. A failure is reported on each tag.
  historyOf(project.host).catch(() => undefined);
  const adr = name === undefined ? undefined : findAdr(project, name);
  if (auditableAdrs(project).length === 0) throw notFound(project, 'There is no ADR to audit');
  const { problems } = thresholdsOf(project);
  if (problems.length > 0) throw UserError.from([...project.config().problems, ...problems]);

  // All readings come first, so that the ADRs ask git their questions together, in one batch.
  const reading = await (adr ? readWorkAround(project, adr) : readProjectWork(project));
  const staleness = isEnabled(staleRequirement, project.config());
  const [unjudged, adrs] = await Promise.all([
    withHistory(reading, { backfill: false, staleness }),
    mapInBatches(reading.adrs, (each) => judgeTags(project, each, options)),
  ]);
  const audit = { ...unjudged, adrs };
  const result = resultOf(audit, options.strict === true);
  return { audit, result: withResultFindings(result, audit, await testResultsOf(project)) };
}

export function findAdr(project: Project, name: string): Adr {
  const id = normalizeId(/^\s*adr-/i.test(name) ? name : `ADR-${name}`);
  const [adr, ...others] = catalogOf(project).adrsNamed(id);
  if (adr ? adr.kind === 'pool' : isPoolId(ledgerOf(project).currentId(id))) {
    throw new UserError(
      `Pool ADRs cannot be audit-checked: ${id}. Promote this ADR from pool first.`,
    );
  }
  if (!adr) throw notFound(project, `ADR not found: ${id}`);
  if (others.length > 0) {
    const paths = [adr, ...others].map(({ file }) => `\n  ${file.path}`);
    throw new UserError(`${id} could mean more than one ADR. Give its full id.${paths.join('')}`);
  }
  return adr;
}

/** A faulty configuration is the likeliest reason for looking in the wrong place. */
function notFound(project: Project, summary: string): UserError {
  const { paths, problems } = project.config();
  const causes = [...problems, ...project.unreadable()].map(formatProblem);
  return new UserError([`${summary} (looked in ${paths.adrs.join(', ')})`, ...causes].join('\n'));
}
