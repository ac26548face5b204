import { CONFIG_FILE, type Config } from '../project/config';
import { startOfFile, type Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { messageOf } from '../text/wording';
import type { Finding, Severity } from './finding';

export interface RuleInfo {
  /** `area/problem`. Users keep these in their configuration, so they never change. */
  readonly id: string;
  readonly severity: Severity;
  readonly summary: string;
  /**
   * Set when the rule reports that a check could not be made, rather than one that failed:
   * `input` if a file needs mending, `system` if the fault lies with git or with this program.
   */
  readonly obstacle?: 'input' | 'system';
  /** For an obstacle: it costs only its own line or field, so a team may choose to live with it. */
  readonly isLocal?: boolean;
  /** Its fixes change no meaning and need no choice, so `check --fix` applies them. */
  readonly hasSafeFix?: boolean;
  /** The PRD dimension that it scores in, or the triage gate that it fails. */
  readonly countsIn?: string;
  /** For a rule that needs judgement: what a model is asked to look for. */
  readonly question?: string;
}

export interface Rule<Subject, Said extends Report = Report> extends RuleInfo {
  check(subject: Subject): Iterable<Said>;
}

/** What a rule says about one place. It may depart from the rule's usual severity. */
export type Report = Omit<Finding, 'rule' | 'severity'> & { readonly severity?: Severity };

export function reportAt(
  file: SourceFile,
  span: Span,
  message: string,
  more?: Partial<Report>,
): Report {
  return { location: file.locate(span), message, ...more };
}

export const checkFailed: RuleInfo = {
  id: 'internal/check-failed',
  severity: 'error',
  summary: 'A check crashed, so its findings are missing.',
  obstacle: 'system',
};

/** Runs rules at the severities that the project has set. One that throws does not stop the rest. */
export function runRules<Subject, Said extends Report>(
  rules: readonly Rule<Subject, Said>[],
  subject: Subject,
  config: Config,
): (Finding & Partial<Said>)[] {
  return rules.flatMap((rule) => {
    const configured = config.settings.rules?.[rule.id];
    if (configured === 'off') return [];
    try {
      return [...rule.check(subject)].map((report) => ({
        ...report,
        rule: rule.id,
        severity: configured ?? report.severity ?? rule.severity,
      }));
    } catch (error) {
      return [crashFinding(rule.id, error) as Finding & Partial<Said>];
    }
  });
}

export function crashFinding(check: string, error: unknown): Finding {
  return {
    rule: checkFailed.id,
    severity: checkFailed.severity,
    location: startOfFile(CONFIG_FILE),
    message: `The ${check} check crashed: ${messageOf(error)}. Please report this as a bug.`,
  };
}

/** Whether the project has made this rule's findings fail a run. */
export function isRaised(rule: string, config: Config): boolean {
  return config.settings.rules?.[rule] === 'error';
}
