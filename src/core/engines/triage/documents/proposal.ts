/** A sprint proposal: a file of its own, or a section of the report. */

import { labelValues } from '../../../markdown/labels';
import { plainText } from '../../../markdown/plainText';
import { find, findAll, subPassage, type Passage } from '../../../markdown/prose';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { days, type Days } from '../days';
import { issueTablesOf, type IssueRow, type IssueTable } from './issueTable';
import { isBlank, isUnder, layoutOf, withoutMarkup, type TextLine } from './layout';
import { HEADINGS, NONE, normalized } from './vocabulary';

export const PROPOSAL_FILE = 'sprint-proposal.md';

export function isProposalPath(path: string): boolean {
  return /(?:^|\/)sprint[-_ ]proposal\.md$/i.test(path);
}

export interface Proposal {
  readonly file: SourceFile;
  /** The main table first. Others continue it, or repeat its P0s as over capacity. */
  readonly tables: readonly [IssueTable, ...IssueTable[]];
  readonly lines: readonly TextLine[];
}

/** A number as it is written, with a point or a comma. */
export interface Figure extends Span {
  readonly value: number;
}

export interface Capacity {
  readonly file: SourceFile;
  readonly figure: Figure;
  readonly teamDays: Days;
}

export const LABELS = {
  capacity:
    /(?:^\W*(?:(?:team|sprint|declared|total|\d+)\s+){0,2}|[(|·—–]\s*)capacit[^\s:]{1,2}(?:\s+(?:d\S+clar[^\s:]+|du sprint|\([^()]*\)))?\s*[:|]/gi,
  effective: /\beffective(?:\s+capacity)?\s*:/gi,
  total: /^\W*(?:total\s+effort|effort\s+total|total)(?:\s*\([^()]*\))?\s*:/gi,
  capacityCheck: /^\W*capacity\s+check\s*:/gi,
  status: /^\W*(?:sprint\s+)?(?:status|statut)\s*:/gi,
};

/** "2 people × 5 days =", after which the capacity comes. */
const PEOPLE_BY_DAYS = /^\d+[^\d(=]*[×x*] ?(?!0[.,]7)\d[^(=]*=/;
const OTHER_UNIT = /^\s*(?:story|points?|pts?|hours?|heures?|h\b|weeks?|%)/i;
/** Shows that the number before it counts people, not team-days. */
const HEAD_COUNT =
  /^\s*(?:[×x*] ?(?!0[.,]7)\d|(?:people|person(?:ne)?s?|dev(?:eloper)?s?|engineers?)\b(?![- ]?(?:days?|jours?)))/i;
const LEFT_OUT = /^(?:exclu(?:ded|e?s?)|deferred|reportee?)\b/;
const NEGATION = /\b(?:no|not|without|never|sans|aucune?|pas)\b[^.;:—–(,]{0,24}$/i;
const DENIAL =
  /^[\s:)—–-]*(?:(?:is|was)\s+)?(?:none|no\s*$|not\b|(?:is|was)n['’]t|[❌✗]|n\/a|false|non\b|aucun|unnecessary)/i;

export function separateProposal(file: SourceFile): Proposal | undefined {
  const tables = issueTablesOf(file).filter(({ grid }) => !isUnder(grid, HEADINGS.notInSprint));
  const sprintTables = tables.filter(({ grid }) => !isUnder(grid, HEADINGS.triaged));
  return proposalOf(file, sprintTables.length > 0 ? sprintTables : tables, layoutOf(file).lines);
}

export function embeddedProposal(
  report: SourceFile,
  triageTables: readonly IssueTable[],
): Proposal | undefined {
  const isInSprint = (part: Pick<TextLine, 'headings'>): boolean =>
    (isUnder(part, HEADINGS.sprint) || isUnder(part, HEADINGS.overCapacity)) &&
    !isUnder(part, HEADINGS.notInSprint);
  const tables = issueTablesOf(report).filter(
    (table) => isInSprint(table.grid) && !triageTables.includes(table),
  );
  return proposalOf(report, tables, layoutOf(report).lines.filter(isInSprint));
}

/** Tables under other headings, such as stretch goals, list what is not in this sprint. */
function proposalOf(
  file: SourceFile,
  tables: readonly IssueTable[],
  lines: readonly TextLine[],
): Proposal | undefined {
  const headingOf = ({ grid }: IssueTable): string => grid.headings.at(-1) ?? '';
  const isThisSprint = (heading: string): boolean =>
    heading === '' || (HEADINGS.sprint.test(heading) && !HEADINGS.nextSprint.test(heading));
  const main = tables.find((table) => isThisSprint(headingOf(table))) ?? tables[0];
  if (!main) return undefined;
  const continuations = tables.filter((table) => {
    const heading = headingOf(table);
    const continuesMain =
      heading === headingOf(main) ||
      /^p[0-3]\b/.test(heading) ||
      HEADINGS.overCapacity.test(heading);
    return table !== main && continuesMain;
  });
  return { file, tables: [main, ...continuations], lines };
}

/** Whether a row of the sprint's table is struck through, or marked as excluded or deferred. */
export function isMarkedExcluded({ row, cells }: IssueRow): boolean {
  const [status = '', ...remarks] = [cells.status, cells.notes, cells.days].map((cell) =>
    normalized(plainText(cell?.text ?? '')),
  );
  return (
    cells.number.text.startsWith('~~') ||
    /(?<!NOT |not )\bEXCLU(?:DED|E?S?)\b/.test(row.text.replace(cells.title.text, '')) ||
    LEFT_OUT.test(status) ||
    // "Deferred twice already" is a reason to include the issue, not an exclusion.
    remarks.some((remark) => LEFT_OUT.test(remark) && /^\w+(?:$| ?[:(—–-]| to )/.test(remark))
  );
}

export function figureIn(passage: Passage): Figure | undefined {
  const hit = find(passage, /\d+(?:[.,]\d+)?|[.,]\d+/);
  return hit && { start: hit.start, end: hit.end, value: Number(hit.match[0].replace(',', '.')) };
}

/** The first number on the Capacity line. There is no default, and points do not count. */
export function capacityOf(file: SourceFile): Capacity | undefined {
  const { lines, grids } = layoutOf(file);
  const pairs = grids
    .filter(({ columns }) => columns.length === 2)
    .flatMap(({ header, rows }) => [header, ...rows]);
  const candidates = [...lines, ...pairs.map((row) => ({ ...row, text: withoutMarkup(row.text) }))];
  return labelValues(candidates, LABELS.capacity).flatMap((line) => {
    const value = subPassage(line, {
      start: find(line, PEOPLE_BY_DAYS)?.end ?? line.start,
      end: line.end,
    });
    const figure = /^[\s~≈]*[\d.,]/.test(value.text) ? figureIn(value) : undefined;
    const unit = figure ? value.text.slice(figure.end - value.start) : '';
    if (!figure || OTHER_UNIT.test(unit) || HEAD_COUNT.test(unit)) return [];
    return { file, figure, teamDays: days(figure.value) };
  })[0];
}

/** Whether the file notes a P0 override. "No P0 override", or a heading over "None", does not. */
export function hasOverrideNote(file: SourceFile): boolean {
  const { lines, grids } = layoutOf(file);
  const isEmptySection = (heading: TextLine, next: TextLine | undefined): boolean => {
    const grid = grids.find(({ header }) => header.start > heading.end);
    if (grid && grid.header.start < (next?.start ?? Infinity))
      return grid.rows.every(({ text }) => isBlank(text) || NONE.test(normalized(text)));
    return next !== undefined && NONE.test(normalized(next.text));
  };
  const rows = grids.flatMap((grid) => grid.rows);
  return (
    rows.some(affirmsOverride) ||
    lines.some(
      (line, index) =>
        affirmsOverride(line) &&
        !(line.block.kind === 'heading' && isEmptySection(line, lines[index + 1])),
    )
  );
}

function affirmsOverride(passage: Passage): boolean {
  return findAll(passage, /\bP0[\s-]+overrides?\b/gi).some(
    ({ start, end }) =>
      !NEGATION.test(passage.text.slice(0, start - passage.start)) &&
      !DENIAL.test(passage.text.slice(end - passage.start)),
  );
}
