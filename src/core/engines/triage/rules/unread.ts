/** Accounts for every row: what looks like an issue, and was not counted, is reported. */

import { reportAt, type Report } from '../../../findings/rule';
import { plainText } from '../../../markdown/plainText';
import type { SourceFile } from '../../../text/sourceFile';
import type { TriageContext } from '../context';
import { nameOf } from '../documents/issueRef';
import { issueTablesOf, type IssueRow, type IssueTable } from '../documents/issueTable';
import { isUnder, type UnderHeadings } from '../documents/layout';
import { looseEntriesOf, type LooseEntry } from '../documents/looseEntries';
import { isInSprintSection } from '../documents/proposal';
import { HEADINGS } from '../documents/vocabulary';
import { atCell, type TriageRule } from './triageRule';

const FAULTS: Readonly<Record<LooseEntry['kind'], string>> = {
  partial: 'its table lacks a #, Priority or Effort column',
  stray: 'it is not in a markdown table with a header',
  item: 'it is in a list',
};

export const unreadIssue: TriageRule = {
  id: 'triage/unread-issue',
  severity: 'warning',
  summary: 'An issue stands where it is not counted: in a list, in HTML or in another table.',
  advice:
    'Move it into the table of triaged issues or of the sprint. A report is not approved until then.',
  *check(context) {
    if (context.issues.length === 0) return;
    yield* untriagedRows(context);
    for (const file of context.files)
      for (const entry of looseEntriesOf(file)) {
        const place = missingFrom(context, file, entry);
        if (place === undefined) continue;
        const name = entry.ref ? nameOf(entry.ref) : 'This issue';
        const message = `${name} is not counted, because ${FAULTS[entry.kind]}. Give it a row in the table of ${place}.`;
        yield reportAt(file, entry, message);
      }
  },
};

/** The issue tables that are neither the triaged issues nor the sprint. */
export function uncountedTables({ files, tables, sprint }: TriageContext): IssueTable[] {
  const counted = new Set([...tables, ...(sprint?.proposal.tables ?? [])]);
  return files.flatMap((file) => issueTablesOf(file)).filter((table) => !counted.has(table));
}

function untriagedRows(context: TriageContext): Report[] {
  return uncountedTables(context)
    .filter(({ grid }) => !isBackground(grid))
    .flatMap(({ grid, rows }) =>
      // A backlog or a later sprint may hold minor issues that this run did not triage.
      rows.filter((row) => isUrgent(row) || !(isLeftOut(grid) || isUnder(grid, HEADINGS.sprint))),
    )
    .filter((row) => context.index.candidates(row).length === 0)
    .map((row) =>
      atCell(
        row,
        'number',
        `${nameOf(row)} is not counted, because this is not the table of triaged issues. Give it a row there.`,
      ),
    );
}

/** The table that the entry should have a row in, and has none. */
function missingFrom(
  context: TriageContext,
  file: SourceFile,
  entry: LooseEntry,
): string | undefined {
  const { report, index, issues, sprint } = context;
  if (isBackground(entry)) return undefined;
  const text = plainText(entry.text);
  const isTitled = ({ title }: IssueRow): boolean => title !== '' && text.includes(title);
  const issue = entry.ref ? index.candidates(entry.ref)[0] : issues.find(isTitled);

  if (file === report && !isInSprintSection(entry)) {
    const isAmongTriaged = isUnder(entry, HEADINGS.triaged) && entry.isRated;
    const isDue = isAmongTriaged || (entry.kind !== 'item' && isUrgent(entry));
    return isDue && !issue ? 'triaged issues' : undefined;
  }
  if (sprint?.proposal.file !== file || !isSprintContent(context, entry)) return undefined;
  const isSeated = sprint.seats.some(({ row, triaged }) =>
    issue ? triaged === issue : row.number === entry.ref?.number,
  );
  return !isSeated && (entry.isRated || (issue && isTitled(issue))) ? 'the sprint' : undefined;
}

/** A list under a heading such as "Notes" only speaks of issues. */
function isSprintContent({ sprint }: TriageContext, entry: LooseEntry): boolean {
  const heading = entry.headings.at(-1);
  if (sprint?.proposal.tables.some(({ grid }) => grid.headings.at(-1) === heading)) return true;
  if (isLeftOut(entry) || isUnder(entry, HEADINGS.triaged)) return false;
  return (
    entry.kind !== 'item' || heading === undefined || isInSprintSection({ headings: [heading] })
  );
}

function isLeftOut(part: UnderHeadings): boolean {
  const { notInSprint, stretch, nextSprint } = HEADINGS;
  return [notInSprint, stretch, nextSprint].some((heading) => isUnder(part, heading));
}

function isBackground(part: UnderHeadings): boolean {
  return isUnder(part, HEADINGS.background) || isUnder(part, HEADINGS.duplicates);
}

function isUrgent({ priority }: Pick<IssueRow, 'priority'>): boolean {
  return priority !== undefined && priority <= 1;
}
