import { unique } from '../../collections';
import type { Tracker } from '../../project/ports';
import type { Project } from '../../project/project';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { capacityOf, readCapacity, type Capacity } from './documents/capacity';
import { duplicateMarksOf } from './documents/duplicates';
import type { IssueRow, IssueTable } from './documents/issueTable';
import { modeMentions, USUAL_MODES, type ModeMention } from './documents/modes';
import { embeddedProposal, separateProposal } from './documents/proposal';
import { queriesOf, triageTablesOf } from './documents/report';
import { duplicatesOf, type Duplicates } from './duplicates';
import { IssueIndex } from './issueIndex';
import { proposalFor } from './pairing';
import { titleReader, type TitleWords } from './similarity';
import { sprintOf, type Sprint } from './sprint';
import { issueCoverageOf, type IssueCoverage } from './tracker/coverage';
import { isLabelledDuplicate } from './tracker/labels';
import { openIssuesOf, trackerOf, type OpenIssue } from './tracker/openIssues';
import { homeRepository } from './tracker/repository';

export interface TriageOptions {
  readonly proposal?: SourceFile;
  readonly tracker?: Tracker;
  /** An unverified gate blocks approval. */
  readonly strict?: boolean;
}

/** The input of every triage rule: a report, its proposal and the tracker's issues. */
export interface TriageContext {
  readonly project: Project;
  readonly report: SourceFile;
  readonly proposalFile: SourceFile | undefined;
  /** The report, and the proposal's file if there is one. */
  readonly files: readonly SourceFile[];
  readonly tables: readonly IssueTable[];
  readonly issues: readonly IssueRow[];
  readonly index: IssueIndex;
  readonly titleWords: TitleWords;
  readonly modes: readonly string[];
  readonly mentions: readonly ModeMention[];
  readonly capacity: Capacity | undefined;
  /** True also when the capacity is ambiguous. */
  readonly isCapacityStated: boolean;
  readonly sprint: Sprint | undefined;
  readonly duplicates: Duplicates;
  readonly tracker: Tracker | undefined;
  /** Undefined unless the tracker could be read. */
  readonly openIssues: readonly OpenIssue[] | undefined;
  readonly coverage: IssueCoverage | undefined;
  /** Faults in the project's issue list. */
  readonly problems: readonly Problem[];
}

export function triageContextOf(
  project: Project,
  report: SourceFile,
  options: TriageOptions = {},
): TriageContext {
  const settings = project.config().settings.triage;
  const modes = settings?.modes ?? USUAL_MODES;
  const proposalFile = options.proposal ?? proposalFor(project, report);
  const files = unique([report, proposalFile ?? report]);
  const tables = triageTablesOf(report);
  const index = new IssueIndex(
    tables.flatMap(({ rows }) => rows),
    homeRepository(project, report),
  );
  const { issues } = index;
  const mentions = modeMentions(report, modes);

  const proposal =
    (proposalFile && proposalFile !== report ? separateProposal(proposalFile) : undefined) ??
    embeddedProposal(report, tables);
  const stated = proposalFile && readCapacity(proposalFile);
  const capacity = stated?.ambiguous ? undefined : (stated?.capacity ?? capacityOf(report));

  const { tracker, problems } = trackerOf(project, options.tracker);
  const openIssues =
    tracker && 'issues' in tracker ? openIssuesOf(tracker.issues, index, settings) : undefined;
  const rows = [...issues, ...(proposal?.tables.flatMap((table) => table.rows) ?? [])];
  const labelled = (openIssues ?? [])
    .filter(isLabelledDuplicate)
    .flatMap(({ row }) => (row ? { issue: row, original: undefined, isMerge: false } : []));

  return {
    project,
    report,
    proposalFile,
    files,
    tables,
    issues,
    index,
    titleWords: titleReader(settings),
    modes,
    mentions,
    capacity,
    isCapacityStated: capacity !== undefined || files.some((file) => readCapacity(file).ambiguous),
    sprint: proposal && sprintOf(proposal, index, capacity),
    duplicates: duplicatesOf([...duplicateMarksOf(files, rows), ...labelled], index),
    tracker,
    openIssues,
    coverage: openIssues && issueCoverageOf(openIssues, searchesOf(report, mentions)),
    problems,
  };
}

/** Every row of the triage and sprint tables. */
export function allRows({ tables, sprint }: TriageContext): IssueRow[] {
  return [...tables, ...(sprint?.proposal.tables ?? [])].flatMap(({ rows }) => rows);
}

function searchesOf(report: SourceFile, mentions: readonly ModeMention[]): string[] {
  const queries = queriesOf(report);
  const used = unique(mentions.filter(({ state }) => state === 'used').map(({ mode }) => mode));
  return queries.length === 0 && used.join() === 'user-assigned' ? ['assignee:@me'] : queries;
}
