/** The output formats of `verify`. */

import { groupBy } from '../../collections';
import type { Finding } from '../../findings/finding';
import { codeSpan, escapeParagraph } from '../../markdown/plainText';
import { toJson } from '../../text/json';
import { joinPath } from '../../text/paths';
import { formatLocation } from '../../text/position';
import { asLines, count, joinParagraphs, printable } from '../../text/wording';
import { annotationOf } from '../formats';
import { buildVerifyReport } from './report';
import { isUrgent, notCheckedSection, sectionsOf, type Row, type Section } from './sections';
import { nextStepsOf, summaryOf, verdictOf } from './verdict';
import type { Verification } from './verification';

export interface FormatOptions {
  /** Where the project is in a CI job's workspace, since annotations count their paths from there. */
  readonly folder?: string | undefined;
}

export const VERIFY_FORMATS = {
  text: formatText,
  json: (verification: Verification) => toJson(buildVerifyReport(verification)),
  markdown: formatMarkdown,
  github: formatAnnotations,
};

export type VerifyFormat = keyof typeof VERIFY_FORMATS;

/** So many rows of one kind fit on a screen with the rest. JSON has them all. */
const [MOST_URGENT_ROWS, MOST_OTHER_ROWS, MOST_DETAILS] = [20, 3, 2];

const PLURALS: Partial<Record<Row['kind'], string>> = {
  error: 'errors',
  warning: 'warnings',
  info: 'notes',
  command: 'commands',
  test: 'direct tests',
  'test file': 'test files',
  spec: 'specs',
};

function formatText(verification: Verification): string {
  const linesOf = (row: Row): string[] => [
    `  ${[placeOf(row), labelOf(row), row.kind === 'command' ? `$ ${row.text}` : withRule(row)].filter(Boolean).join(': ')}`,
    ...detailsOf(row).map((text) => `      ${text}`),
  ];
  return joinParagraphs(
    [
      [summaryOf(verification), ...scopeOf(verification)],
      ...sectionsOf(verification).map((section) => [
        headingOf(section),
        ...shortened(section.rows).flatMap(linesOf),
      ]),
    ].map((lines) => lines.map(printable)),
  );
}

function formatMarkdown(verification: Verification): string {
  const linesOf = (row: Row): string[] => {
    const [place, label] = [placeOf(row), labelOf(row)];
    const parts = [
      label && `**${label}**`,
      place && codeSpan(place),
      escapeForComment(row.text),
      row.rule && codeSpan(row.rule),
    ];
    return [
      `- ${row.kind === 'command' ? codeSpan(row.text) : parts.filter(Boolean).join(' ')}`,
      ...detailsOf(row).map((text) => `  - ${escapeForComment(text)}`),
    ];
  };
  return joinParagraphs([
    ['## Specwarden'],
    [`**${summaryOf(verification)}**`, ...scopeOf(verification)],
    ...sectionsOf(verification).flatMap(({ title, tally, rows }) => [
      [`### ${title}`],
      tally === '' ? [] : [escapeForComment(tally.replace(/\.?$/, '.'))],
      shortened(rows).flatMap(linesOf),
    ]),
  ]);
}

/** In a comment on a pull request, `@name` would notify someone and `#12` would link an issue. */
function escapeForComment(text: string): string {
  return escapeParagraph(text).replace(/[@#](?=\w)/g, '$&&#8203;');
}

/** A doubtful claim is no finding, but a reviewer should still see it at its line. */
function formatAnnotations(verification: Verification, { folder = '' }: FormatOptions): string {
  const doubts = verification.claims
    .filter(({ state }) => state === 'doubtful')
    .map(({ location, evidence }): Finding => ({
      rule: 'doubtful claim',
      severity: 'info',
      location,
      message: evidence[0]?.message ?? '',
    }));
  const annotations = [...verification.findings, ...doubts].map(({ location, ...finding }) =>
    annotationOf({ ...finding, location: { ...location, path: joinPath(folder, location.path) } }),
  );
  const notChecked = notCheckedSection(verification).rows.map(({ text }) =>
    printable(`Not checked: ${text}`),
  );
  return asLines([
    ...annotations,
    summaryOf(verification),
    ...scopeOf(verification),
    ...notChecked,
  ]);
}

function scopeOf(verification: Verification): string[] {
  const { change, range } = verification;
  return verdictOf(verification) === 'empty'
    ? nextStepsOf(verification)
    : [`${count(change.files.length, 'file')} changed ${range}.`];
}

function headingOf({ title, tally }: Section): string {
  return tally === '' ? title : `${title}: ${tally}`;
}

function shortened(rows: readonly Row[]): Row[] {
  return [...groupBy(rows, ({ kind }) => kind)].flatMap(([kind, alike]) => {
    const most =
      alike.some(isUrgent) || kind === 'command' || kind === 'unknown'
        ? MOST_URGENT_ROWS
        : MOST_OTHER_ROWS;
    if (alike.length <= most + 1) return alike;
    const text = `and ${alike.length - most} more ${PLURALS[kind] ?? kind}`;
    return [...alike.slice(0, most), { kind: 'unknown', text }];
  });
}

function withRule({ text, rule }: Row): string {
  return rule === undefined ? text : `${text} [${rule}]`;
}

function placeOf({ kind, location }: Row): string | undefined {
  return location && (kind === 'test file' ? location.path : formatLocation(location));
}

function labelOf({ kind }: Row): string | undefined {
  if (kind === 'info') return 'note';
  return ['command', 'test', 'test file', 'spec', 'unknown'].includes(kind) ? undefined : kind;
}

function detailsOf({ details = [] }: Row): string[] {
  return details.slice(0, MOST_DETAILS).map(({ text }) => text);
}
