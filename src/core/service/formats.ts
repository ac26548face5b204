/** The output formats of `check`: text, JSON, SARIF and GitHub's annotations. */

import { version } from '../../../package.json';
import { unique } from '../collections';
import type { Finding } from '../findings/finding';
import { formatFinding, toPlainFinding } from '../findings/output';
import { fingerprint } from '../text/fingerprint';
import { toJson } from '../text/json';
import { encodePath } from '../text/paths';
import type { Location } from '../text/position';
import { asLines, printable } from '../text/wording';
import type { CheckRun } from './check';
import { ruleEntryOf } from './reference';
import { buildCheckReport, summarize } from './report';
import { ruleOf } from './rules';

/** What the formats need from a finding's file. */
export interface FindingSources {
  readonly lineOf: (finding: Finding) => string;
  readonly identityOf: (finding: Finding) => string;
}

export const CHECK_FORMATS = {
  text: formatText,
  json: (result: CheckRun) => toJson(buildCheckReport(result)),
  sarif: (result: CheckRun, sources: FindingSources) => toJson(buildSarif(result, sources)),
  github: formatAnnotations,
};

export type CheckFormat = keyof typeof CHECK_FORMATS;

const MAX_EXCERPT_WIDTH = 110;

function formatText(result: CheckRun, sources: FindingSources): string {
  const entries = result.findings.map((finding) =>
    [
      printable(formatFinding(toPlainFinding(finding))),
      ...excerpt(finding, sources.lineOf(finding)),
      '',
    ].join('\n'),
  );
  return [...entries, summarize(result), ''].join('\n');
}

function excerpt(
  {
    location: {
      range: { start, end },
    },
  }: Finding,
  line: string,
): string[] {
  if (line.trim() === '') return [];
  const from = line.length > MAX_EXCERPT_WIDTH ? Math.max(0, start.character - 30) : 0;
  const to = from + MAX_EXCERPT_WIDTH;
  const shown =
    (from > 0 ? '…' : '') + printable(line.slice(from, to)) + (to < line.length ? '…' : '');
  const length =
    Math.min(end.line === start.line ? end.character : line.length, to) - start.character;
  const gutter = String(start.line + 1).padStart(5);
  const carets =
    ' '.repeat(start.character - from + Number(from > 0)) + '^'.repeat(Math.max(1, length));
  return [`${gutter} | ${shown}`, `${' '.repeat(gutter.length)} | ${carets}`];
}

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

function buildSarif(result: CheckRun, sources: FindingSources): object {
  const ids = unique(result.findings.map(({ rule }) => rule));
  const rules = ids
    .flatMap((rule) => ruleOf({ rule }) ?? [])
    .map(ruleEntryOf)
    .map(({ id, summary, advice, severity }) => ({
      id,
      shortDescription: { text: summary },
      fullDescription: { text: `${summary} ${advice}` },
      help: { text: advice },
      defaultConfiguration: severity === 'off' ? { enabled: false } : { level: LEVELS[severity] },
    }));
  const alertIdOf = alertIds(sources);
  const results = result.findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: LEVELS[finding.severity],
    message: sarifMessage(finding.message),
    locations: [sarifLocation(finding.location)],
    relatedLocations: finding.related?.map(({ location, message }, id) => ({
      id,
      ...sarifLocation(location),
      message: sarifMessage(message),
    })),
    partialFingerprints: {
      'specwarden/v1': sources.identityOf(finding),
      primaryLocationLineHash: alertIdOf(finding),
    },
  }));
  const properties = {
    checked: result.checked,
    suppressed: result.suppressed.length,
    baselined: result.baselined.length,
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Specwarden', version, rules } },
        columnKind: 'utf16CodeUnits',
        results,
        properties,
      },
    ],
  };
}

/**
 * GitHub follows an alert from commit to commit by this id alone, and merges results that share one.
 * So it is the baseline's identity, which survives edits nearby, with a count for repeats.
 */
function alertIds({ identityOf }: FindingSources): (finding: Finding) => string {
  const repeats = new Map<string, number>();
  return (finding) => {
    const id = fingerprint(`${finding.rule} ${finding.location.path}`) + identityOf(finding);
    const ordinal = (repeats.get(id) ?? 0) + 1;
    repeats.set(id, ordinal);
    return `${id}:${ordinal}`;
  };
}

/** Even in plain SARIF text, `[a](b)` is a link and `{0}` a placeholder. */
function sarifMessage(text: string): object {
  return {
    text: (text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text).replace(
      /\{\d+\}/g,
      '{$&}',
    ),
  };
}

function sarifLocation({ path, range: { start, end } }: Location): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: encodePath(path), uriBaseId: '%SRCROOT%' },
      region: {
        startLine: start.line + 1,
        startColumn: start.character + 1,
        endLine: end.line + 1,
        endColumn: end.character + 1,
      },
    },
  };
}

function formatAnnotations(result: CheckRun): string {
  return asLines([...result.findings.map(annotationOf), summarize(result)]);
}

/** A workflow command of GitHub Actions. */
export function annotationOf({ rule, severity, message, location }: Finding): string {
  const escaped = (text: string | number, special: RegExp): string =>
    String(text).replace(special, encodeURIComponent);
  const { path } = location;
  const { start, end } = location.range;
  const columns = start.line === end.line && {
    col: start.character + 1,
    endColumn: end.character + 1,
  };
  const properties = Object.entries({
    file: path,
    line: start.line + 1,
    endLine: end.line + 1,
    ...columns,
    title: rule,
  });
  const written = properties.map(([key, value]) => `${key}=${escaped(value, /[%\r\n:,]/g)}`);
  // Past ten annotations of a severity, only the log has the finding, and it shows only this text.
  const text = `${path}:${start.line + 1}:${start.character + 1}: ${message} [${rule}]`;
  return `::${severity === 'info' ? 'notice' : severity} ${written.join(',')}::${escaped(text, /[%\r\n]/g)}`;
}
