import { labelValues } from '../../../markdown/labels';
import { sectionsOf } from '../../../markdown/sections';
import { baseName } from '../../../text/paths';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import { issueTablesOf, type IssueTable } from './issueTable';
import { isUnder, layoutOf } from './layout';
import { HEADINGS } from './vocabulary';

const DATE = /\b\d{4}-\d\d-\d\d\b/;
const DATE_LABEL = /^\W*(?:date|timestamp)\s*:/gi;
const QUERY_LABEL = /\b(?:query(?: used)?|requ\S{1,2}te(?: utilis\S+)?)\s*:/gi;

/** The tables of triaged issues, as opposed to sprint, duplicate or exclusion tables. */
export function triageTablesOf(file: SourceFile): IssueTable[] {
  const { sprint, overCapacity, notInSprint, duplicates, triaged } = HEADINGS;
  const tables = issueTablesOf(file).filter(({ grid }) => {
    const innermost = grid.headings.findLast((heading) =>
      [triaged, sprint, overCapacity, duplicates].some((pattern) => pattern.test(heading)),
    );
    return innermost === undefined ? !isUnder(grid, notInSprint) : triaged.test(innermost);
  });
  const underTriagedHeading = tables.filter(({ grid }) => isUnder(grid, triaged));
  return underTriagedHeading.length > 0 ? underTriagedHeading : tables;
}

/** The place for a finding about the whole file. */
export function titleSpanOf(file: SourceFile): Span {
  return sectionsOf(file)[0]?.heading ?? file.line(0);
}

/** The day of the run, from the first headings, a labelled line, or the file's name. */
export function dateOf(file: SourceFile): string | undefined {
  const headings = sectionsOf(file).slice(0, 2);
  return [
    ...headings.map(({ title }) => title),
    ...labelValues(layoutOf(file).lines, DATE_LABEL).map(({ text }) => text),
    baseName(file.path),
  ]
    .map((text) => DATE.exec(text)?.[0])
    .find(Boolean);
}

/** The tracker searches that the report says it ran. */
export function queriesOf(file: SourceFile): string[] {
  return labelValues(layoutOf(file).lines, QUERY_LABEL).map(({ start, text }) => {
    const written = file.text.slice(start - 1, file.lineAt(start).end);
    return /`([^`]+)`/.exec(written)?.[1] ?? text;
  });
}
