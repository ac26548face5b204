import proposalTemplate from '../../../../../data/templates/sprint-proposal.md.njk';
import { sum } from '../../../collections';
import type { NewFile } from '../../../findings/finding';
import { labelValues } from '../../../markdown/labels';
import type { Passage } from '../../../markdown/prose';
import { lastLineOf } from '../../../markdown/tables';
import { UserError } from '../../../project/userError';
import { applyEdits, insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import { SourceFile } from '../../../text/sourceFile';
import { template } from '../../../text/template';
import { count } from '../../../text/wording';
import type { TriageContext } from '../context';
import { effectiveCapacity, formatDays, toNumber, type Days } from '../days';
import { readCapacity } from '../documents/capacity';
import { nameOf } from '../documents/issueRef';
import type { IssueRow } from '../documents/issueTable';
import { affirmsOverride } from '../documents/override';
import { LABELS, separateProposal, totalLinesOf, type Proposal } from '../documents/proposal';
import { dateOf } from '../documents/report';
import { newProposalPath } from '../pairing';
import { daysOf } from '../sprint';
import { chooseIssues, type Choice } from './chooseIssues';
import { ratingOf, withLeftOut } from './leftOut';
import { rowEdits, seatingOf, type Seating } from './sprintRows';

const renderBlank = template(proposalTemplate, 'markdown');

export interface ProposedSprint extends NewFile {
  /** What the lead must see: P0s and P1s that are left out, and P0s that exceed the capacity. */
  readonly warning: string | undefined;
}

/** The proposal's file with a new sprint, and a list of what was left out. */
export function proposeSprint(context: TriageContext, teamDays: Days): ProposedSprint {
  const effective = effectiveCapacity(teamDays);
  const choice = chooseIssues(context, effective);
  const proposal = context.sprint?.proposal ?? blankProposal(context);
  const { file, tables } = proposal;
  refuseIfUnplannable(context, choice, teamDays);

  const isDeclared = context.capacity?.file.path === file.path;
  const capacity = `Capacity: ${toNumber(teamDays)} team-days (effective: ${toNumber(effective)})`;
  const seating = seatingOf(proposal, context.index, choice.chosen);
  const text = applyEdits(file, [
    ...(isDeclared ? [] : [insertParagraphs(file, tables[0].grid.header.start, capacity)]),
    ...rowEdits(proposal, context.index, seating),
    ...summaryEdits(proposal, seating, choice.chosen, effective),
  ]);
  return {
    path: file.path,
    text: withLeftOut(new SourceFile(file.path, text), context.index, choice),
    warning: warningOf(choice, effective),
  };
}

function refuseIfUnplannable(
  { issues, files, capacity }: TriageContext,
  { unrated: [unrated] }: Choice,
  teamDays: Days,
): void {
  if (issues.length === 0) throw new UserError('The report has no triaged issues to choose from.');
  if (unrated) throw new UserError(`Give ${nameOf(unrated)} a known priority and effort first.`);
  const unclear = capacity ? undefined : files.find((file) => readCapacity(file).ambiguous);
  if (unclear)
    throw new UserError(
      `The capacity in ${unclear.path} is ambiguous. Write it as one number of team-days first.`,
    );
  if (teamDays <= 0) throw new UserError('Declare a capacity above 0 team-days first.');
}

function warningOf({ chosen, leftOut }: Choice, effective: Days): string | undefined {
  const urgent = [...leftOut]
    .filter(([{ priority = Infinity }]) => priority <= 1)
    .map(([issue, reason]) => `${nameOf(issue)} (${ratingOf(issue)}): ${reason}`);
  const excess = daysOf(chosen) - effective;
  const sentences = [
    excess > 0 &&
      `The P0s alone are ${formatDays(excess)} over capacity. Only a P0 override allows that.`,
    urgent.length > 0 &&
      `Left out: ${urgent.slice(0, 3).join('; ')}${urgent.length > 3 ? `; and ${urgent.length - 3} more P0s and P1s` : ''}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

function blankProposal({ project, report, proposalFile }: TriageContext): Proposal {
  const path = proposalFile?.path ?? newProposalPath(project, report);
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

function summaryEdits(
  proposal: Proposal,
  seating: Seating,
  chosen: readonly IssueRow[],
  effective: Days,
): TextEdit[] {
  const { file, lines, tables } = proposal;
  const isOver = daysOf(chosen) > effective;
  const status = `Status: ${isOver ? 'over' : 'within'} capacity`;
  const withoutP0s = daysOf(chosen.filter(({ priority }) => priority !== 0));
  const totals = totalLinesOf(proposal);
  // A Status line may be about something else, such as the review.
  const statuses = labelValues(lines, LABELS.status).filter(({ text }) =>
    /capacit|override/i.test(text),
  );
  const added = [
    totals.every(({ table }) => table) && totalOf(chosen),
    statuses.length === 0 && status,
  ].filter(Boolean);
  const lastSubtotal = totals.findLast(({ table }) => table)?.value.end ?? 0;
  const end = Math.max(lastSubtotal, ...tables.map(({ grid }) => lastLineOf(file, grid).end));
  return [
    ...totals.map(({ value, table }) => {
      const issues = table && seating.get(table)?.map(({ issue }) => issue);
      return rewriteLine(file, value, totalOf(issues ?? chosen));
    }),
    ...labelValues(lines, LABELS.capacityCheck).map((value) =>
      rewriteLine(
        file,
        value,
        `Capacity check: ${formatDays(withoutP0s)} of ${toNumber(effective)}, without P0s`,
      ),
    ),
    // An override is the lead's to choose, so it is kept while it is needed, and never added.
    ...statuses
      .filter((value) => !(isOver && affirmsOverride(value)))
      .map((value) => rewriteLine(file, value, status)),
    insert(file, file.lineAt(end).end, added.map((line) => `\n\n${line}`).join('')),
  ];
}

function totalOf(issues: readonly IssueRow[]): string {
  const points = issues.flatMap(({ effort }) => effort?.points ?? []);
  const isInPoints = issues.length > 0 && points.length === issues.length;
  return `Total effort: ${formatDays(daysOf(issues))}${isInPoints ? ` (${count(sum(points), 'point')})` : ''}`;
}

/** Keeps the line's bullet and its trailing spaces. */
function rewriteLine(file: SourceFile, { start }: Passage, text: string): TextEdit {
  const line = file.lineAt(start);
  const bullet = /^\s*(?:[-+*>]\s+)?/.exec(line.text)?.[0] ?? '';
  return replace(
    file,
    { start: line.start + bullet.length, end: line.start + line.text.trimEnd().length },
    text,
  );
}
