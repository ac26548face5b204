import { CONFIG_FILE, type Config } from '../project/config';
import { startOfFile, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { messageOf } from '../text/wording';
import type { Finding, Severity } from './finding';

/** A severity, or `off` for a rule that does not run. */
export type RuleLevel = Severity | 'off';

/** An input that is slow to gather. */
export type CostlyInput = 'history';

export interface RuleInfo {
  /** `area/problem`. Users keep these in their configuration, so they never change. */
  readonly id: string;
  /** The default. `off` ships a rule for trial: it runs only where a project sets a severity. */
  readonly severity: RuleLevel;
  readonly summary: string;
  /** What to do about a finding, for `explain` and the rule reference. */
  readonly advice: string;
  /** A check gathers such an input only if an enabled rule lists it here. */
  readonly uses?: readonly CostlyInput[];
  /**
   * Set when the rule reports that a check could not be made, rather than one that failed:
   * `input` if a file needs mending, `system` if the fault lies with git or with this program.
   */
  readonly obstacle?: 'input' | 'system';
  /** The obstacle affects only its own line or field, so it may be suppressed. */
  readonly isLocal?: boolean;
  /** Its notes come in hundreds, so the editor shows them as hints, which Problems leaves out. */
  readonly isHint?: boolean;
  /** Its fixes change no meaning and need no choice, so `check --fix` applies them. */
  readonly hasSafeFix?: boolean;
  /** The PRD dimension that it scores in, or the triage gate that it fails. */
  readonly countsIn?: string;
  /** For a rule that needs judgement: what a model is asked to look for. */
  readonly question?: string;
}

export interface Rule<Subject, RuleReport extends Report = Report> extends RuleInfo {
  /** Whether the rule applies. Default: true. */
  readonly appliesTo?: (subject: Subject) => boolean;
  /** The input that the rule lacks, if any. It is then listed as not checked, and does not run. */
  readonly needs?: (subject: Subject) => string | undefined;
  check(subject: Subject): Iterable<RuleReport>;
}

/** What a rule says about one place. It may override the rule's default severity. */
export type Report = Omit<Finding, 'rule' | 'severity'> & { readonly severity?: Severity };

/** A check that could not be made, and so has not passed. */
export interface NotChecked {
  readonly check: string;
  /** The missing input. It completes the sentence "It needs …". */
  readonly needs: string;
}

export interface RuleResults<RuleReport extends Report = Report> {
  readonly findings: (Finding & Partial<RuleReport>)[];
  readonly notChecked: NotChecked[];
}

export function reportAt(
  file: SourceFile,
  span: Span,
  message: string,
  more?: Partial<Report>,
): Report {
  return { location: file.locate(span), message, ...more };
}

export const checkFailed = {
  id: 'internal/check-failed',
  severity: 'error',
  summary: 'A check crashed, so its findings are missing.',
  advice: 'Please report it as a bug, with the message. The other checks still ran.',
  obstacle: 'system',
} satisfies RuleInfo;

/** The project's setting for a rule, or else its default. */
export function levelOf({ id, severity }: RuleInfo, config: Config): RuleLevel {
  return config.settings.rules?.[id] ?? severity;
}

export function isEnabled(rule: RuleInfo, config: Config): boolean {
  return levelOf(rule, config) !== 'off';
}

/** Whether the project has made this rule's findings fail a run. */
export function isRaised({ id }: RuleInfo, config: Config): boolean {
  return config.settings.rules?.[id] === 'error';
}

/** Whether any of the rules is enabled and uses the input. */
export function isUsed(input: CostlyInput, rules: readonly RuleInfo[], config: Config): boolean {
  return rules.some((rule) => rule.uses?.includes(input) === true && isEnabled(rule, config));
}

/** Runs the enabled rules. One that throws becomes a finding, and the rest still run. */
export function runRules<Subject, RuleReport extends Report>(
  rules: readonly Rule<Subject, RuleReport>[],
  subject: Subject,
  config: Config,
): RuleResults<RuleReport> {
  const { findings, notChecked }: RuleResults<RuleReport> = { findings: [], notChecked: [] };
  for (const rule of rules) {
    const level = levelOf(rule, config);
    if (level === 'off') continue;
    const isConfigured = config.settings.rules?.[rule.id] !== undefined;
    try {
      if (rule.appliesTo?.(subject) === false) continue;
      const needs = rule.needs?.(subject);
      if (needs !== undefined) {
        notChecked.push({ check: rule.summary, needs });
        continue;
      }
      for (const report of [...rule.check(subject)]) {
        const severity = isConfigured ? level : (report.severity ?? level);
        findings.push({ ...report, rule: rule.id, severity });
      }
    } catch (error) {
      findings.push(crashFinding(rule.id, error) as Finding & Partial<RuleReport>);
    }
  }
  return { findings, notChecked };
}

export function crashFinding(check: string, error: unknown): Finding {
  return {
    rule: checkFailed.id,
    severity: checkFailed.severity,
    location: startOfFile(CONFIG_FILE),
    message: `The ${check} check crashed: ${messageOf(error)}. Please report this as a bug.`,
  };
}
