/** Checks a change as a whole: its claims by their own engines, and the rest by the verify engine. */

import { unique, uniqueBy } from '../../collections';
import {
  examineChange,
  notCheckedIn,
  WEAKENING_RULES,
  type ExaminedChange,
} from '../../engines/verify';
import type { JudgedClaim } from '../../evidence/judgedClaim';
import { inOrder, type Finding } from '../../findings/finding';
import { isEnabled, runRules, type NotChecked } from '../../findings/rule';
import { suppresses, suppressionsIn } from '../../findings/suppressions';
import { touches } from '../../history/change';
import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { languageOf } from '../../languages';
import { formatLocation } from '../../text/position';
import type { Problem } from '../../text/problem';
import { messageOf } from '../../text/wording';
import { CHANGE_RULES, ruleOf, VERIFY_RULES } from '../rules';
import { newClaimsOf } from './claims';
import { compareRevisions, type ComparedRevisions, type RevisionOptions } from './revisions';

export interface VerifyOptions extends RevisionOptions {
  /** A weakened test blocks too. */
  readonly strict?: boolean | undefined;
}

export interface Verification extends ComparedRevisions, ExaminedChange {
  /** The worst first. */
  readonly claims: readonly JudgedClaim[];
  /** An error blocks. */
  readonly findings: readonly Finding[];
  readonly suppressed: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
  /** The changed specs and code, and the test reports, that could not be read. */
  readonly problems: readonly Problem[];
}

export async function verifyChange(
  project: Project,
  options: VerifyOptions = {},
): Promise<Verification> {
  const compared = await compareRevisions(project, options);
  const { change } = compared;
  const { head } = change;
  const [claims, examined] = await Promise.all([newClaimsOf(change), examineChange(change)]);

  const all = inOrder([
    contradictionsIn(claims, head),
    runRules(CHANGE_RULES, examined, head.config()).findings.map((finding) =>
      options.strict && isWeakening(finding) ? { ...finding, severity: 'error' } : finding,
    ),
  ]);
  const files = unique(all.flatMap(({ location }) => head.file(location.path) ?? []));
  const suppressions = suppressionsIn(files, head.host);
  const suppressed = all.filter((finding) =>
    suppressions.some((each) => suppresses(each, finding)),
  );
  const isNeeded = ({ location: { path } }: Problem): boolean =>
    touches(change, path) && (isMarkdown(path) || languageOf(path) !== undefined);
  return {
    ...compared,
    ...examined,
    claims,
    findings: all.filter((finding) => !suppressed.includes(finding)),
    suppressed,
    notChecked: [
      ...notCheckedIn(examined),
      ...(claims.length > 0 ? await missingHistory(head) : []),
      ...rulesSwitchedOff(head),
    ],
    problems: [
      ...head.config().problems,
      ...[...head.unreadable(), ...change.base.unreadable()].filter(isNeeded),
      ...examined.results.problems,
    ],
  };
}

function isWeakening({ rule, severity }: Finding): boolean {
  return severity === 'warning' && WEAKENING_RULES.some(({ id }) => id === rule);
}

/** Whether a finding only repeats why a claim is contradicted. */
export function isAboutClaim({ rule }: Finding, claims: readonly JudgedClaim[]): boolean {
  return claims.some(({ evidence }) => evidence.some((each) => each.rule === rule));
}

/** Each is an error, unless the project has given its rule another severity. */
function contradictionsIn(claims: readonly JudgedClaim[], head: Project): Finding[] {
  const findings = claims.flatMap((claim) =>
    claim.evidence.flatMap(({ kind, message, location, rule: id = '' }) => {
      const rule = ruleOf({ rule: id });
      if (!rule) return [];
      // Where `check` reports it, so that one comment suppresses both.
      const place = (kind === 'record' ? location : undefined) ?? claim.location;
      const report = { message, location: place, severity: 'error' } as const;
      return runRules([{ ...rule, check: () => [report] }], undefined, head.config()).findings;
    }),
  );
  return uniqueBy(findings, ({ location, message }) => formatLocation(location) + message);
}

async function missingHistory({ host }: Project): Promise<NotChecked[]> {
  try {
    await host.repository();
    return [];
  } catch (error) {
    return [{ check: 'The past of the claims', needs: `the history, but ${messageOf(error)}` }];
  }
}

function rulesSwitchedOff(project: Project): NotChecked[] {
  return VERIFY_RULES.filter((rule) => !isEnabled(rule, project.config())).map(({ id }) => ({
    check: `The rule ${id}`,
    needs: 'to be switched on in specwarden.json',
  }));
}
