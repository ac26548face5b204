/** The tracker that a report is checked against, and its issues joined to the report's rows. */

import { only, uniqueBy } from '../../../collections';
import type { TriageSettings } from '../../../project/configSchema';
import type { Tracker, TrackerIssue } from '../../../project/ports';
import type { Project } from '../../../project/project';
import { normalizePath } from '../../../text/paths';
import type { Problem } from '../../../text/problem';
import { nameOf } from '../documents/issueRef';
import type { IssueRow } from '../documents/issueTable';
import type { IssueIndex } from '../issueIndex';
import type { Priority } from '../scales';
import { readIssueList } from './issueList';
import { labelReader } from './labels';

export interface OpenIssue extends TrackerIssue {
  readonly isTriaged: boolean;
  /** Its row in the report, unless there is none or its number alone fits several. */
  readonly row: IssueRow | undefined;
  readonly priority: Priority | undefined;
  readonly ambiguousLabel: string | undefined;
}

export function openIssuesOf(
  issues: readonly TrackerIssue[],
  index: IssueIndex,
  settings: TriageSettings | undefined,
): OpenIssue[] {
  const { priorityOf, ambiguousLabelOf } = labelReader(settings);
  return [...index.join(uniqueBy(issues, nameOf))].map(([issue, rows]) => ({
    ...issue,
    isTriaged: rows.length > 0,
    row: only(rows),
    priority: priorityOf(issue),
    ambiguousLabel: ambiguousLabelOf(issue),
  }));
}

/** The tracker that a command gives, else the editor's, else the file that the project names. */
export function trackerOf(
  project: Project,
  given: Tracker | undefined,
): { tracker: Tracker | undefined; problems: readonly Problem[] } {
  const chosen = given ?? project.host.tracker;
  if (chosen && 'source' in chosen) return { tracker: chosen, problems: [] };
  const { settings, locate } = project.config();
  const path = chosen?.path ?? settings.triage?.issues;
  if (path === undefined) return { tracker: undefined, problems: [] };
  const source = chosen ? path : normalizePath(path);
  const file = project.file(source);
  if (file) return readIssueList(file);
  return {
    tracker: { source, failure: 'it does not exist' },
    problems: chosen
      ? []
      : [{ location: locate(['triage', 'issues']), message: `"${source}" does not exist.` }],
  };
}
