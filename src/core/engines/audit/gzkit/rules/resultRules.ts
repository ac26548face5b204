/** Whether the tests under work that is called done have passed. With no report these find nothing. */

import { countStates, type TestResults } from '../../../../evidence/results/testResults';
import type { Report, Rule } from '../../../../findings/rule';
import type { ObpiAudit, RequirementAudit } from '../model';
import { resultsUnder, type TaggedResult } from '../../../../evidence/results/taggedResults';
import { isUnconfirmed, requirementsCalledDone } from '../results';

type ResultRule = Rule<{ readonly obpis: readonly ObpiAudit[]; readonly results: TestResults }>;

export const failingTest: ResultRule = {
  id: 'audit/failing-test',
  severity: 'error',
  summary: 'A test failed, although the work that it covers is called done.',
  advice:
    "Make the test pass and run it again, or reopen the work. It is only a warning if the test was edited since, or if the failure may be another test's.",
  check: ({ obpis, results }) =>
    requirementsCalledDone(obpis).flatMap((requirement) =>
      resultsUnder([...requirement.tags, ...requirement.hollowTags], results).flatMap((result) =>
        reportFailure(requirement, result),
      ),
    ),
};

function reportFailure({ id, location }: RequirementAudit, result: TaggedResult): Report[] {
  const { tag, test, state, failure, why } = result;
  if (!failure) return [];
  const name = test.names.join(' › ');
  const messages: Partial<Record<typeof state, string>> = {
    failed: `${id} is called done, but its test ${name} failed. Make it pass, or reopen the work.`,
    outdated: `${id} is called done, but its test ${name} failed when it last ran. Run it again: ${why}.`,
  };
  const doubt = `${id} is called done, but its test ${name} may have failed: ${why}. Give it a name of its own, and run it again.`;
  return [
    {
      location: tag.location,
      severity: state === 'failed' ? 'error' : 'warning',
      message: `${messages[state] ?? doubt} The report says: ${failure.message}`,
      related: [failure, { location, message: 'The REQ' }],
      subject: [id, ...test.names].join(' '),
    },
  ];
}

export const noPassingTest: ResultRule = {
  id: 'audit/no-passing-test',
  severity: 'info',
  summary: 'The test reports show no run of any test of a REQ that is called done.',
  advice:
    'Run its tests, and pass every report with --results or paths.results. It is a warning if the runner skipped them all. Raise it to an error where CI runs every test.',
  *check({ obpis, results }) {
    for (const { id, location, tags } of requirementsCalledDone(obpis)) {
      const found = resultsUnder(tags, results);
      if (!isUnconfirmed(found)) continue;
      const why = found.find((result) => result.why)?.why;
      const isSkipped = found.every(({ state }) => state === 'skipped');
      yield {
        location,
        severity: isSkipped ? 'warning' : 'info',
        message: `${id} is called done, but none of its tests has passed (${countStates(found).join(', ')}${why ? `; ${why}` : ''}). Run them, and pass their report with --results or paths.results.`,
        subject: id,
      };
    }
  },
};

export const RESULT_RULES = [failingTest, noPassingTest];
