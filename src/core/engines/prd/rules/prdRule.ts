import type { Fix, Severity } from '../../../findings/finding';
import type { Report, Rule } from '../../../findings/rule';
import { plainText } from '../../../markdown/plainText';
import { hasWordLists } from '../../../specs/prd/language';
import type { Prd } from '../../../specs/prd/prd';
import type { Role } from '../../../specs/prd/templates';
import type { TextEdit } from '../../../text/edit';
import type { Span } from '../../../text/position';
import type { PrdContext, PrdText } from '../inputs/context';

export const DIMENSIONS = [
  'D1',
  'D2',
  'D3',
  'D4',
  'D5',
  'D6',
  'D7',
  'D8',
  'D9',
  'D10',
  'D11',
] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The rubric's severities, mapped to the editor's. */
export const [BLOCKER, MAJOR, MINOR] = ['error', 'warning', 'info'] as const satisfies Severity[];

export interface PrdReport extends Report {
  /** How to fix the issue that `message` describes. */
  readonly remedy: string;
  /** The amount subtracted from the dimension's score. Default: set by the severity. */
  readonly cost?: number;
  /** Many notes of one rule with the same habit are folded into one finding. */
  readonly habit?: string;
}

export interface PrdRule extends Rule<PrdContext, PrdReport> {
  readonly dimension: Dimension;
}

/** A rule that reads nothing but the PRD itself, so that its results can be cached. */
export interface TextRule extends Rule<PrdText, PrdReport> {
  readonly dimension: Dimension;
}

export function needsEnglish({ prd }: PrdText): string | undefined {
  return prd.isEnglish() ? undefined : 'English text';
}

export function needsWordLists({ prd }: Pick<PrdContext, 'prd'>): string | undefined {
  return prd.isEnglish() || hasWordLists(prd.prose(prd.blocks))
    ? undefined
    : 'English, Chinese, Japanese, Korean, Spanish, Portuguese or French text';
}

/** The checks on a section's content apply to any template that has such a section. */
export function hasRole(role: Role): (text: PrdText) => boolean {
  return ({ prd }) => prd.template.sections.some((entry) => entry.role === role);
}

export function report(
  prd: Prd,
  span: Span,
  message: string,
  remedy: string,
  more: Partial<PrdReport> = {},
): PrdReport {
  return { location: prd.file.locate(span), message, remedy, ...more };
}

export function fixWith(title: string, ...edits: TextEdit[]): { fix: Fix } {
  return { fix: { title, edits } };
}

/** Raises the severity of the first report, and appends the reason to its message. */
export function escalate(
  reports: readonly PrdReport[],
  severity: Severity,
  why: string,
): PrdReport[] {
  return reports.map((each, index) =>
    index === 0 ? { ...each, severity, message: `${each.message} ${why}` } : each,
  );
}

/** A span of the PRD in quotes, shortened for a message. */
export function quote(prd: Prd, span: Span): string {
  const text = plainText(prd.file.slice(span));
  return `"${text.length > 60 ? `${text.slice(0, 57)}…` : text}"`;
}
