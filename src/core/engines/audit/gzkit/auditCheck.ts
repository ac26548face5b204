import type { CheckOptions } from '../../../findings/engine';
import { worstExitCode, type ExitCode } from '../../../findings/exitCode';
import { historyOf } from '../../../history/history';
import type { Project } from '../../../project/project';
import { formatProblem, UserError } from '../../../project/userError';
import { catalogOf } from '../../../specs/gzkit';
import type { Adr } from '../../../specs/gzkit/adr';
import { isPoolId, normalizeId } from '../../../specs/gzkit/ids';
import { ledgerOf } from '../../../specs/gzkit/ledger';
import type { JudgeOptions } from '../backfill/verdict';
import { thresholdsOf } from '../thresholds';
import { judgeTags, readAdrWork } from './auditAdr';
import { auditExitCode, buildReport } from './output/buildReport';
import type { AuditReport } from './output/report';
import { auditableAdrs } from './projectReading';

export type AuditCheckOptions = CheckOptions & JudgeOptions;

export interface AuditCheck {
  readonly reports: readonly AuditReport[];
  readonly exitCode: ExitCode;
}

/** The gate: audits the named ADR or, with no name, every one. */
export async function auditCheck(
  project: Project,
  name: string | undefined,
  options: AuditCheckOptions,
): Promise<AuditCheck> {
  // Git reads the history while this thread reads the records. A failure is reported on each tag.
  historyOf(project.host).catch(() => undefined);
  const adrs = name === undefined ? everyAdr(project) : [findAdr(project, name)];
  const { problems } = thresholdsOf(project);
  if (problems.length > 0) throw UserError.from([...project.config().problems, ...problems]);

  // All readings come first, so that the ADRs ask git their questions together, in one batch.
  const readings = await Promise.all(adrs.map((adr) => readAdrWork(project, adr)));
  const audits = await Promise.all(readings.map((each) => judgeTags(project, each, options)));
  const reports = audits.map((audit) => buildReport(project, audit, options));
  return {
    reports,
    exitCode: worstExitCode(reports.map((report) => auditExitCode(report, options))),
  };
}

function everyAdr(project: Project): Adr[] {
  const adrs = auditableAdrs(project);
  if (adrs.length === 0) throw notFound(project, 'There is no ADR to audit');
  return adrs;
}

function findAdr(project: Project, name: string): Adr {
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
