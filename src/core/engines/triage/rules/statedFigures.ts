/** Compares stated figures with computed ones. Gates use only the computed figures. */

import { sum } from '../../../collections';
import { reportAt, type Report } from '../../../findings/rule';
import { labelValues } from '../../../markdown/labels';
import { find, subPassage, type Passage } from '../../../markdown/prose';
import { replace } from '../../../text/edit';
import type { SourceFile } from '../../../text/sourceFile';
import { count } from '../../../text/wording';
import { formatDays, toNumber } from '../days';
import { layoutOf } from '../documents/layout';
import { figureIn, type Figure } from '../documents/capacity';
import { LABELS, totalLinesOf, type StatedTotal } from '../documents/proposal';
import { formatEffort } from '../scales';
import { daysOf, isFullyCosted, type Sprint } from '../sprint';
import type { TriageRule } from './triageRule';

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const RANGE = String.raw`(?<![\d.,])(${NUMBER})(?:\s*[-–]\s*(${NUMBER}))?`;
const IN_DAYS = new RegExp(
  String.raw`${RANGE}(?=\s*(?:team[- ])?(?:days?|jours?|[dj])\b(?! (?:available|left|remaining|disponibles?|restants?)))`,
  'i',
);
const IN_POINTS = new RegExp(String.raw`${RANGE}(?=\s*(?:story )?(?:points?|pts?)\b)`, 'i');
const BARE_NUMBER = new RegExp(String.raw`(?<=^[\s~]{0,40})${RANGE}(?=\s*$)`);
/** Ends the total: a figure after this is the capacity, or something else. */
const COMPARISON = /[/≤<>]|\b(?:within|of|out of|against|vs|dans|sur|effective|capacit)/i;
const CAPACITY_CALCULATION = /^[\d.,]+[^\d/]{0,80}[×x*] ?0[.,]7/;
/** Only a unit follows the figure. With more words it may be an estimate, so a fix needs review. */
const ONLY_A_UNIT =
  /^(?:[\s*_]*(?:team[- ]|story )?(?:days?|jours?|points?|pts?|[dj]))?[\s*_|).]*$/i;
const TRIAGED_COUNT = /\bissues?\s+(?:triaged|tri\S{2,4})\s*:/gi;

export const statedFigure: TriageRule = {
  id: 'triage/wrong-total',
  hasSafeFix: true,
  severity: 'warning',
  summary:
    'A figure in the text, such as a total or a count, differs from what the rows add up to.',
  advice: 'Use the recomputed figure. The verdict is based on the rows either way.',
  *check({ report, files, issues, sprint }) {
    for (const value of issues.length > 0 ? labelValues(layoutOf(report).lines, TRIAGED_COUNT) : [])
      yield* compare(
        report,
        leadingFigure(value),
        issues.length,
        `The table has ${count(issues.length, 'issue')}`,
      );
    if (!sprint) return;

    const { effective, seats, proposal } = sprint;
    for (const file of files)
      for (const value of labelValues(layoutOf(file).lines, LABELS.effective)) {
        const figure = leadingFigure(value) ?? leadingFigure(after(value, /=\s*/));
        if (effective !== undefined)
          yield* compare(
            file,
            figure,
            toNumber(effective),
            `The effective capacity is ${formatDays(effective)}`,
          );
      }
    for (const { file, cells, effort } of seats.map(({ row }) => row))
      if (cells.days && effort?.days !== undefined) {
        const explanation = `${formatEffort(effort)} counts as ${formatDays(effort.days)}`;
        yield* compareRange(
          file,
          cells.days,
          [IN_DAYS, BARE_NUMBER],
          toNumber(effort.days),
          explanation,
        );
      }
    if (isFullyCosted(sprint)) yield* checkTotals(proposal.file, sprint);
  },
};

function* checkTotals(file: SourceFile, sprint: Sprint): Iterable<Report> {
  const { proposal, seats } = sprint;
  const isInPoints = seats.every(({ effort }) => effort?.points !== undefined);
  const stated: StatedTotal[] = [
    ...totalLinesOf(proposal),
    ...labelValues(proposal.lines, LABELS.capacityCheck).map((value) => ({
      value,
      table: undefined,
    })),
    ...proposal.tables.flatMap((table) => (table.total ? { value: table.total, table } : [])),
  ];
  for (const { value: whole, table } of stated) {
    const value = subPassage(whole, { ...whole, end: find(whole, COMPARISON)?.start ?? whole.end });
    const line = file.lineAt(whole.start).text;
    if (CAPACITY_CALCULATION.test(whole.text)) continue;
    // A capacity check, or a line that mentions P0s, may give the total with or without the P0s.
    const mayLeaveOutP0s = /\bP0s?\b|capacity check/i.test(line);
    // In a split sprint, a figure may be the total of the table above it.
    const above = table ?? proposal.tables.findLast(({ grid }) => grid.header.start < whole.start);
    const ofTable = seats.filter(({ row }) => above?.rows.includes(row));
    const waysToCount = (table ? [ofTable, seats] : [seats, ...(above ? [ofTable] : [])]).flatMap(
      (counted) =>
        mayLeaveOutP0s ? [counted, counted.filter(({ priority }) => priority !== 0)] : [counted],
    );
    const reports = waysToCount.map((counted) => {
      const total = daysOf(counted);
      const points = sum(counted.map(({ effort }) => effort?.points ?? 0));
      const isPoints = isInPoints && figureIn(value)?.value === points;
      return [
        ...compareRange(
          file,
          value,
          isPoints ? [IN_DAYS] : [IN_DAYS, BARE_NUMBER],
          toNumber(total),
          `The rows come to ${formatDays(total)}`,
        ),
        ...(isInPoints
          ? compareRange(
              file,
              value,
              [IN_POINTS],
              points,
              `The rows come to ${count(points, 'point')}`,
            )
          : []),
      ];
    });
    if (reports.some(({ length }) => length === 0)) continue;
    for (const report of reports[0] ?? [])
      yield proposal.tables.length > 1 && report.fix
        ? { ...report, fix: { ...report.fix, needsReview: true } }
        : report;
  }
}

function after(passage: Passage, pattern: RegExp): Passage {
  return subPassage(passage, {
    start: find(passage, pattern)?.end ?? passage.end,
    end: passage.end,
  });
}

/** The number at the start of a value, unless it is the first term of a calculation. */
function leadingFigure(value: Passage): Figure | undefined {
  return /^[\d.,]+(?![\d.,]|[^=()]{0,80}[×x*+] ?\d[^=()]{0,80}=|\s[^|(]{0,200}\+)/.test(value.text)
    ? figureIn(value)
    : undefined;
}

/** "2–3 days" is correct if the computed figure is in that range. */
function compareRange(
  file: SourceFile,
  passage: Passage,
  patterns: readonly RegExp[],
  actual: number,
  explanation: string,
): Report[] {
  const hit = patterns.map((pattern) => find(passage, pattern)).find(Boolean);
  if (!hit) return [];
  const [, from = '', to = from] = hit.match;
  const [low = 0, high = 0] = [from, to].map((text) => Number(text.replace(',', '.')));
  if (low <= actual && actual <= high) return [];
  return compare(file, { start: hit.start, end: hit.end, value: low }, actual, explanation);
}

function compare(
  file: SourceFile,
  figure: Figure | undefined,
  actual: number,
  explanation: string,
): Report[] {
  if (!figure || figure.value === actual) return [];
  const written = file.slice(figure);
  const corrected = String(actual).replace('.', written.includes(',') ? ',' : '.');
  const line = file.lineAt(figure.start);
  const isAboutOneIssue = /^\W*\d/.test(line.text);
  const fix = {
    title: `Correct ${written} to ${corrected}`,
    edits: [replace(file, figure, corrected)],
    needsReview: isAboutOneIssue || !ONLY_A_UNIT.test(line.text.slice(figure.end - line.start)),
  };
  return [reportAt(file, figure, `${explanation}, not ${written}.`, { fix })];
}
