import type { Position } from 'vscode-languageserver';
import {
  allRows,
  formatDays,
  formatEffort,
  formatSimilarity,
  levelOf,
  sharedWords,
  TitleIndex,
  triageReviewOf,
  type IssueRow,
  type TriageContext,
} from '../../../core/engines/triage';
import { contains } from '../../../core/text/position';
import { joinFacts } from '../../features/labels';
import { bullets, inline, link, md, paragraphs, type Markdown } from '../../features/markdown';
import type { HoverCard } from '../../features/serverEngine';
import type { Session } from '../../session';
import type { ProjectFile } from '../../workspace';

export function triageHover(
  { session, file }: ProjectFile,
  position: Position,
): HoverCard | undefined {
  const context = triageReviewOf(session.project, file.path)?.context;
  const row = (context ? allRows(context) : []).find(
    (each) => each.file.path === file.path && contains(file.rangeOf(each.row), position),
  );
  if (!context || !row) return undefined;
  return {
    content: card(session, context, row),
    range: file.rangeOf(row.row),
  };
}

function card(
  session: Session,
  { issues, index, sprint, titleWords }: TriageContext,
  row: IssueRow,
): Markdown {
  const linkTo = (issue: IssueRow): Markdown =>
    link(session, index.referenceTo(issue), issue.file.locate(issue.cells.number));
  // A proposal may shorten or translate a title, so the report's is the one compared.
  const issue = sprint?.seats.find((seat) => seat.row === row)?.triaged ?? index.find(row) ?? row;
  const isInSprint = sprint?.seats.some((seat) => seat.row === row || seat.triaged === issue);
  const similar = new TitleIndex(titleWords, issues).similarTo(issue).map((match) => {
    const { other } = match;
    const words = inline(sharedWords(issue.title, other.title, titleWords));
    return md`${formatSimilarity(match)} ${levelOf(match)}: ${linkTo(other)} ${other.title} (shares *${words}*)`;
  });
  return paragraphs([
    md`**${linkTo(issue)}** ${issue.title}`,
    joinFacts([
      row.priority !== undefined && `P${row.priority}`,
      describeEffort(row),
      sprint && (isInSprint ? 'in the sprint' : 'not in the sprint'),
    ]),
    similar.length > 0 ? bullets(similar) : 'No other title is 40% alike or more.',
  ]);
}

function describeEffort({ effort }: IssueRow): string {
  if (!effort) return 'unknown effort';
  const cost =
    effort.days === undefined ? ', so it must be split' : ` = ${formatDays(effort.days)}`;
  return formatEffort(effort) + cost;
}
