import { sectionsOf, titleOf } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { issueTablesOf } from './documents/issueTable';
import { layoutOf } from './documents/layout';
import { HEADINGS, normalized } from './documents/vocabulary';

const REPORT_SECTION = /^(?:triaged issues?|issues triees|sprint proposal|proposition de sprint)\b/;

/** A name or title is not enough: the file must also have a report's sections or issue table. */
export const isTriageReport = memoize((file: SourceFile): boolean => {
  const isNamed = isNamedTriage(file.path);
  // Avoids parsing most markdown files.
  if (!isNamed && !/triage report|rapport de triage/i.test(file.text)) return false;
  const title = normalized(titleOf(file));
  const isTitled = HEADINGS.report.test(title);
  if ((!isNamed && !isTitled) || /^(?:review|how to)\b|\b(?:review|guide|template)$/.test(title))
    return false;

  const hasMode = layoutOf(file).lines.some(({ text }) =>
    HEADINGS.discoveryMode.test(normalized(text)),
  );
  const sections = sectionsOf(file).filter((each) => REPORT_SECTION.test(normalized(each.title)));
  return hasMode || (isTitled && (sections.length > 0 || hasRatedIssues(file)));
});

export function isNamedTriage(path: string): boolean {
  return /^triage(?:$|[-_ ])/i.test(stemOf(path));
}

export function hasRatedIssues(file: SourceFile): boolean {
  return issueTablesOf(file).some(({ rows }) =>
    rows.some(({ priority, effort }) => priority !== undefined && effort !== undefined),
  );
}
