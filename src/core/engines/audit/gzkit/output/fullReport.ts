import { detailOf } from '../../../../evidence/results/testResults';
import type { CheckOptions } from '../../../../findings/engine';
import { toPlainFinding } from '../../../../findings/output';
import { lineNumber } from '../../../../text/position';
import type { AdrAudit } from '../model';
import { resultsUnder } from '../../../../evidence/results/taggedResults';
import { failingTest } from '../rules/resultRules';
import { toInputProblem } from './buildReport';
import type { CheckedAudit } from './concerns';
import type { AuditReport } from './report';
import { describeStanding, standingOf } from './standing';

/** The gate's report, with the verdict, the findings and the results of the tests. */
export function reportOn(audit: CheckedAudit, adr: AdrAudit, options: CheckOptions): AuditReport {
  const standing = standingOf(audit, adr, options);
  const { gate, state, exitCode, concerns } = standing;
  const { reports, problems } = audit.results;
  const hasFailingTest = concerns.findings.some(
    ({ rule, severity }) => rule === failingTest.id && severity === 'error',
  );
  const tests = adr.obpis
    .flatMap(({ requirements }) => requirements)
    .flatMap(({ tags }) => resultsUnder(tags, audit.results))
    .map((result) => ({
      req_id: result.tag.requirement,
      id: result.test.id,
      file: result.file.path,
      line: lineNumber(result.file.locate(result.test.nameSpan)),
      result: result.state,
      result_detail: detailOf(result),
    }));
  return {
    ...gate,
    passed: gate.passed && !hasFailingTest && problems.length === 0,
    input_problems: [...gate.input_problems, ...problems.map(toInputProblem)],
    verdict: { state, summary: describeStanding(standing), exit_code: exitCode },
    test_results: { reports: [...reports], tests },
    problems: concerns.findings.map(toPlainFinding),
  };
}
