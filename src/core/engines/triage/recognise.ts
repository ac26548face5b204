import { sectionsOf, titleOf } from '../../markdown/sections';
import { memoize } from '../../memoize';
import { stemOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { issueTablesOf } from './documents/issueTable';
import { layoutOf } from './documents/layout';
import { folded, HEADINGS } from './documents/vocabulary';

const OWN_SECTION = /^(?:triaged issues?|issues triees|sprint proposal|proposition de sprint)\b/;

/** Many things are called a triage report. One of ours also has the sections or the table. */
export const isTriageReport = memoize((file: SourceFile): boolean => {
  const isNamed = /^triage(?:$|[-_ ])/i.test(stemOf(file.path));
  // Most markdown is no report, and this spares it the parse.
  if (!isNamed && !/triage report|rapport de triage/i.test(file.text)) return false;
  const title = folded(titleOf(file));
  const isTitled = HEADINGS.report.test(title);
  if ((!isNamed && !isTitled) || /^(?:review|how to)\b|\b(?:review|guide|template)$/.test(title))
    return false;

  const hasMode = layoutOf(file).lines.some(({ text }) =>
    HEADINGS.discoveryMode.test(folded(text)),
  );
  const sections = sectionsOf(file).filter((each) => OWN_SECTION.test(folded(each.title)));
  const hasRatedIssues = issueTablesOf(file).some(({ rows }) =>
    rows.some(({ priority, effort }) => priority !== undefined && effort !== undefined),
  );
  return hasMode || (isTitled && (sections.length > 0 || hasRatedIssues));
});
