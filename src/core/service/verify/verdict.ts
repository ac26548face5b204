/** What a verification comes to, and what to do about it. */

import type { ClaimState } from '../../evidence/judgedClaim';
import { ExitCode } from '../../findings/exitCode';
import type { Finding } from '../../findings/finding';
import { checkFailed } from '../../findings/rule';
import { formatLocation } from '../../text/position';
import { count } from '../../text/wording';
import { ruleOf } from '../rules';
import { isAboutClaim, type Verification } from './verification';

export const VERDICTS = ['blocked', 'look', 'clear', 'empty'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** None of them says "passed": no test has been run. */
const HEADLINES: Readonly<Record<Verdict, string>> = {
  blocked: 'Not done',
  look: 'Needs a look',
  clear: 'Nothing contradicts it',
  empty: 'Nothing has changed, so nothing was checked',
};

const MOST_STEPS_OF_A_KIND = 5;

export function verdictOf({
  change,
  findings,
  claims,
  suppressed,
  problems,
}: Verification): Verdict {
  if (change.files.length === 0) return 'empty';
  if (findings.some(({ severity }) => severity === 'error')) return 'blocked';
  const isInDoubt =
    [...findings, ...suppressed].some(({ severity }) => severity !== 'info') ||
    claims.some(({ state }) => state === 'contradicted' || state === 'doubtful') ||
    problems.length > 0;
  return isInDoubt ? 'look' : 'clear';
}

export function exitCodeOf(verification: Verification): ExitCode {
  if (verification.problems.length > 0) return ExitCode.userError;
  if (verification.findings.some(({ rule }) => rule === checkFailed.id))
    return ExitCode.systemError;
  return verdictOf(verification) === 'blocked' ? ExitCode.policyBreach : ExitCode.ok;
}

/** The verdict and its counts, in one line. */
export function summaryOf(verification: Verification): string {
  const { findings, claims, suppressed, problems, selection } = verification;
  const verdict = verdictOf(verification);
  const some = (amount: number, noun: string): string[] =>
    amount > 0 ? [count(amount, noun)] : [];
  const found = (severity: Finding['severity']): number =>
    findings.filter((each) => each.severity === severity && !isAboutClaim(each, claims)).length;
  const claimed = (...states: ClaimState[]): string[] =>
    states.flatMap((state) =>
      some(claims.filter((each) => each.state === state).length, `${state} claim`),
    );
  const counts = [
    ...claimed('contradicted'),
    ...some(found('error'), 'error'),
    ...some(found('warning'), 'warning'),
    ...some(problems.length, 'unreadable input'),
    ...some(suppressed.length, 'suppressed finding'),
    ...claimed('doubtful', 'changed', 'unverifiable', 'supported'),
    ...some(selection.files.length, 'test file').map((files) => `${files} to run`),
  ];
  return counts.length > 0
    ? `${HEADLINES[verdict]}: ${counts.join(', ')}.`
    : `${HEADLINES[verdict]}.`;
}

/** In the order in which to take them. */
export function nextStepsOf(verification: Verification): string[] {
  const { findings, claims, selection } = verification;
  if (verdictOf(verification) === 'empty')
    return [
      'If the work is committed already, give the revision that it started from as the base.',
    ];

  const found = (severity: Finding['severity']): string[] =>
    findings
      .filter((finding) => finding.severity === severity)
      .map(
        (each) => `${formatLocation(each.location)}: ${each.message} ${ruleOf(each)?.advice ?? ''}`,
      );
  const claimed = (state: ClaimState): typeof claims =>
    claims.filter((each) => each.state === state);
  const doubts = claimed('doubtful').map(
    ({ location, evidence }) =>
      `${formatLocation(location)}: ${evidence[0]?.message} Finish the work, or take the claim back.`,
  );
  const unconfirmed = claimed('unverifiable').length;
  return [
    ...[found('error'), found('warning'), doubts].flatMap(firstFew),
    ...selection.commands.map(({ command }) => `Run the tests: ${command}`),
    ...(unconfirmed > 0
      ? [
          `The repository cannot confirm ${count(unconfirmed, 'claim')}. Check by hand, or name the file and the function in each task.`,
        ]
      : []),
  ];
}

function firstFew(steps: readonly string[]): string[] {
  const rest = steps.length - MOST_STEPS_OF_A_KIND;
  const more = rest > 0 ? [`There are ${rest} more like these. Verify again to see them.`] : [];
  return [...steps.slice(0, MOST_STEPS_OF_A_KIND), ...more];
}
