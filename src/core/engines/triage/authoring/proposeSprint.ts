import proposalTemplate from '../../../../../data/templates/sprint-proposal.md.njk';
import { sum } from '../../../collections';
import type { NewFile } from '../../../findings/finding';
import { labelValues } from '../../../markdown/labels';
import { cellsOf, formatRow, lastLineOf } from '../../../markdown/tables';
import { UserError } from '../../../project/userError';
import {
  applyEdits,
  deleteLines,
  insert,
  insertParagraphs,
  replace,
  type TextEdit,
} from '../../../text/edit';
import { folderOf, joinPath } from '../../../text/paths';
import { SourceFile } from '../../../text/sourceFile';
import { template } from '../../../text/template';
import { count } from '../../../text/wording';
import type { TriageContext } from '../context';
import { effectiveCapacity, formatDays, toNumber, type Days } from '../days';
import type { IssueRow, IssueTable } from '../documents/issueTable';
import { columnOf, isUnder } from '../documents/layout';
import {
  isMarkedExcluded,
  LABELS,
  PROPOSAL_FILE,
  separateProposal,
  type Proposal,
} from '../documents/proposal';
import { dateOf } from '../documents/report';
import { HEADINGS } from '../documents/vocabulary';
import { isOversize } from '../scales';
import { daysOf } from '../sprint';
import { OVERRIDE } from './overrideNote';

const renderBlank = template(proposalTemplate, 'markdown');

/** The proposal's file with a sprint that satisfies G4. The rest of the file is unchanged. */
export function proposeSprint(context: TriageContext, teamDays: Days): NewFile {
  const effective = effectiveCapacity(teamDays);
  const chosen = chooseIssues(context, effective);
  const proposal = context.sprint?.proposal ?? blankProposal(context);
  const { file, tables } = proposal;
  const isDeclared = context.capacity?.file.path === file.path;
  const capacity = `Capacity: ${toNumber(teamDays)} team-days (effective: ${toNumber(effective)})`;
  const edits = [
    ...(isDeclared ? [] : [insertParagraphs(file, tables[0].grid.header.start, capacity)]),
    ...tableEdits(proposal, chosen),
    ...summaryEdits(proposal, chosen, effective),
  ];
  return { path: file.path, text: applyEdits(file, edits) };
}

/** Takes every P0, then the issues that fit, by priority. No P2 or P3 if a P1 is left out. */
function chooseIssues({ issues, duplicates }: TriageContext, effective: Days): IssueRow[] {
  const candidates = issues.filter(
    ({ number, priority, effort }) =>
      !isOversize(effort) && (priority === 0 || !duplicates.has(number)),
  );
  const unrated = candidates.find(({ priority, effort }) => priority === undefined || !effort);
  if (issues.length === 0) throw new UserError('The report has no triaged issues to choose from.');
  if (unrated) throw new UserError(`Give #${unrated.number} a known priority and effort first.`);

  const chosen: IssueRow[] = [];
  let free = effective;
  let isP1LeftOut = false;
  for (const issue of candidates.toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0))) {
    if (isP1LeftOut && issue.priority !== 1) break;
    const cost = issue.priority === 0 ? 0 : daysOf([issue]);
    if (cost > free) isP1LeftOut ||= issue.priority === 1;
    else {
      chosen.push(issue);
      free -= cost;
    }
  }
  return chosen;
}

function blankProposal({ project, report, proposalFile }: TriageContext): Proposal {
  const path = proposalFile?.path ?? joinPath(folderOf(report.path), PROPOSAL_FILE);
  if (!proposalFile && project.file(path))
    throw new UserError(
      `${path} belongs to a report of another date. Move one of them to a folder of its own.`,
    );
  const existing = proposalFile?.text.trim() ? proposalFile : undefined;
  const blank = renderBlank({ isNewFile: !existing, date: dateOf(report) });
  const text = existing
    ? applyEdits(existing, [insertParagraphs(existing, undefined, blank.trimEnd())])
    : blank;
  const proposal = separateProposal(new SourceFile(path, text));
  if (!proposal)
    throw new UserError(`${path} ends inside a code block or a comment. Close it first.`);
  return proposal;
}

function tableEdits(
  { file, tables: [main, ...others] }: Proposal,
  chosen: readonly IssueRow[],
): TextEdit[] {
  const old = new Map(
    [...others, main].flatMap(({ rows }) => rows).map((row) => [row.number, row] as const),
  );
  const rows = chosen.map((issue) => `\n${rowFor(main, issue, old.get(issue.number))}`);
  const divider = file.line(file.lineAt(main.grid.header.start).index + 1);
  const isStillOverCapacity = (table: IssueTable, { number }: IssueRow): boolean =>
    isUnder(table.grid, HEADINGS.overCapacity) &&
    chosen.some((issue) => issue.number === number && issue.priority === 0);
  return [
    replace(file, { start: divider.end, end: lastLineOf(file, main.grid).end }, rows.join('')),
    ...others.flatMap((table) =>
      table.rows
        .filter((row) => !isStillOverCapacity(table, row))
        .map(({ row }) => deleteLines(file, row)),
    ),
  ];
}

/** The issue's row, in the table's column order. Keeps the text of its old row, except ratings. */
function rowFor(table: IssueTable, issue: IssueRow, old: IssueRow | undefined): string {
  const { grid, numberColumn, titleColumn } = table;
  const kept = old && !isMarkedExcluded(old) ? old : undefined;
  if (kept && table.rows.includes(kept)) {
    const cells = grid.columns.map((_, column) => cellsOf(kept.row)[column]?.text ?? '');
    return formatRow(withRatings(table, cells, issue));
  }
  const cells = grid.columns.map(() => '');
  cells[columnOf(grid, 'notes')] = (kept?.cells.notes ?? issue.cells.notes)?.text ?? '';
  cells[titleColumn] =
    issue.cells.title === issue.cells.number ? issue.title : issue.cells.title.text;
  cells[numberColumn] =
    numberColumn === titleColumn
      ? `#${issue.number} — ${cells[titleColumn]}`
      : String(issue.number);
  return formatRow(withRatings(table, cells, issue));
}

function withRatings({ grid }: IssueTable, cells: readonly string[], issue: IssueRow): string[] {
  const ratings = new Map([
    [columnOf(grid, 'priority'), `P${issue.priority}`],
    [columnOf(grid, 'effort'), issue.effort?.name],
    [columnOf(grid, 'days'), String(toNumber(daysOf([issue])))],
  ]);
  return cells.map((cell, column) => ratings.get(column) ?? cell);
}

function summaryEdits(
  { file, lines, tables }: Proposal,
  chosen: readonly IssueRow[],
  effective: Days,
): TextEdit[] {
  const total = daysOf(chosen);
  const withoutP0s = daysOf(chosen.filter(({ priority }) => priority !== 0));
  const points = chosen.flatMap(({ effort }) => effort?.points ?? []);
  const inPoints =
    chosen.length > 0 && points.length === chosen.length ? ` (${count(sum(points), 'point')})` : '';
  const facts = [
    { label: LABELS.total, name: 'Total effort', text: formatDays(total) + inPoints },
    {
      label: LABELS.capacityCheck,
      text: `${formatDays(withoutP0s)} of ${toNumber(effective)}, without P0s`,
    },
    {
      label: LABELS.status,
      name: 'Status',
      text: total > effective ? OVERRIDE : 'within capacity',
    },
  ].map((fact) => ({
    ...fact,
    // A Status line may be about something else, such as the review.
    values: labelValues(lines, fact.label).filter(
      ({ text }) => fact.label !== LABELS.status || /capacit/i.test(text),
    ),
  }));

  const added = facts.filter(({ name, values }) => name && values.length === 0);
  const text = added.map(({ name, text }) => `\n\n${name}: ${text}`).join('');
  return [
    insert(file, lastLineOf(file, tables[0].grid).end, text),
    ...facts.flatMap(({ name, values, text }) =>
      values.map(({ start }) => {
        const line = file.lineAt(start);
        const bullet = /^\s*(?:[-+*>]\s+)?/.exec(line.text)?.[0] ?? '';
        const end = line.start + line.text.trimEnd().length;
        return replace(
          file,
          { start: line.start + bullet.length, end },
          `${name ?? 'Capacity check'}: ${text}`,
        );
      }),
    ),
  ];
}
