/** A verification as people read it. The text, the markdown and the sidebar all show these sections. */

import { REQUIREMENT_RULES, TEST_RULES, unreachedCode } from '../../engines/verify';
import type { ClaimState, JudgedClaim } from '../../evidence/judgedClaim';
import { bySeverity, type Finding, type Severity } from '../../findings/finding';
import type { RuleInfo } from '../../findings/rule';
import type { Location } from '../../text/position';
import { count } from '../../text/wording';
import { CHANGE_RULES } from '../rules';
import { isAboutClaim, type Verification } from './verification';

export interface Section {
  readonly title: string;
  /** What it comes to, in a few words. */
  readonly tally: string;
  /** The most important first. */
  readonly rows: readonly Row[];
}

/** All its text is plain text. */
export interface Row {
  readonly kind: ClaimState | Severity | 'command' | 'test' | 'test file' | 'spec' | 'unknown';
  readonly text: string;
  /** Set for a finding. */
  readonly rule?: string;
  readonly location?: Location | undefined;
  readonly details?: readonly Pick<Row, 'text' | 'location'>[];
}

/** Without those that have nothing to say. */
export function sectionsOf(verification: Verification): Section[] {
  return [claimsSection, testsSection, specsSection, reachSection, runSection, notCheckedSection]
    .map((sectionOf) => sectionOf(verification))
    .filter(({ rows, tally }) => rows.length > 0 || tally !== '');
}

/** Whether the row needs the reader's attention. */
export function isUrgent({ kind }: Row): boolean {
  return ['contradicted', 'doubtful', 'error', 'warning'].includes(kind);
}

function claimsSection({ claims, findings }: Verification): Section {
  const isShownElsewhere = (finding: Finding): boolean =>
    CHANGE_RULES.some(({ id }) => id === finding.rule) || isAboutClaim(finding, claims);
  return {
    title: 'What it claims',
    tally: claims.length > 0 ? count(claims.length, 'new claim') : '',
    rows: [
      ...findings.filter((each) => !isShownElsewhere(each)).map(findingRow),
      ...claims.map(claimRow),
    ],
  };
}

function claimRow({ state, title, location, evidence }: JudgedClaim): Row {
  const deciding = evidence.filter(({ bearing }) => bearing === evidence[0]?.bearing);
  return {
    kind: state,
    text: title,
    location,
    details: deciding
      .filter(({ kind }) => kind !== 'commit')
      .map(({ message, location }) => ({ text: message, location })),
  };
}

function testsSection({ tests, findings }: Verification): Section {
  const edited = tests.kept.filter(
    ({ before, after }) =>
      before.code !== after.code || before.verdict.strength !== after.verdict.strength,
  );
  const amounts = {
    added: tests.added.length,
    edited: edited.length,
    deleted: tests.deleted.length,
    'removed as no longer needed': tests.retired.length,
  };
  return {
    title: 'What it did to the tests',
    tally: Object.entries(amounts)
      .flatMap(([what, amount]) => (amount > 0 ? `${amount} ${what}` : []))
      .join(', '),
    rows: rowsOf(TEST_RULES, findings),
  };
}

function specsSection({ requirements, findings }: Verification): Section {
  const { length } = requirements;
  return {
    title: 'What it did to the specs',
    tally: length > 0 ? `${count(length, 'requirement')} reworded or removed` : '',
    rows: rowsOf(REQUIREMENT_RULES, findings),
  };
}

function reachSection({
  selection: { changed, unreached },
  specs,
  findings,
}: Verification): Section {
  const ofCode = `${count(changed.length, 'definition')}, ${unreached.length} that no test reaches`;
  return {
    title: 'What it touches',
    tally: [changed.length > 0 ? ofCode : [], specs.length > 0 ? count(specs.length, 'spec') : []]
      .flat()
      .join('; '),
    rows: [
      ...rowsOf([unreachedCode], findings),
      ...specs.map(({ id, why, path, line }): Row => ({
        kind: 'spec',
        text: `${id} ${why}`,
        location: atLine(path, line),
      })),
    ],
  };
}

function runSection({ selection, change }: Verification): Section {
  const { direct, files, allBecause, testFileCount, commands } = selection;
  const share = `${files.length} of ${count(testFileCount, 'test file')}`;
  const tally =
    testFileCount === 0
      ? 'the project has no tests'
      : allBecause === undefined
        ? share
        : `all of them. ${allBecause}`;
  return {
    title: 'Which tests to run',
    tally: change.files.length > 0 ? tally : '',
    rows: [
      ...commands.map(({ command }): Row => ({ kind: 'command', text: command })),
      ...direct.map(({ path, names, line, why }): Row => ({
        kind: 'test',
        text: `"${names.at(-1)}" ${why}`,
        location: atLine(path, line),
      })),
      ...(allBecause === undefined ? files : []).map(({ path, why }): Row => ({
        kind: 'test file',
        text: why,
        location: atLine(path, 1),
      })),
    ],
  };
}

export function notCheckedSection({ notChecked }: Verification): Section {
  return {
    title: 'Not checked',
    tally: '',
    rows: notChecked.map(({ check, needs }) => ({
      kind: 'unknown',
      text: `${check}. It needs ${needs}.`,
    })),
  };
}

function rowsOf(rules: readonly RuleInfo[], findings: readonly Finding[]): Row[] {
  return findings
    .filter(({ rule }) => rules.some(({ id }) => id === rule))
    .sort(bySeverity)
    .map(findingRow);
}

function findingRow({ severity, message, rule, location }: Finding): Row {
  return { kind: severity, text: message, rule, location };
}

function atLine(path: string, line: number): Location {
  const start = { line: line - 1, character: 0 };
  return { path, range: { start, end: start } };
}
