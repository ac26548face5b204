import { unique } from '../../collections';
import type { Tracker, TrackerIssue } from '../../project/ports';
import type { Project } from '../../project/project';
import { baseName, folderOf, joinPath, normalizePath } from '../../text/paths';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { markedDuplicates } from './documents/duplicates';
import type { IssueRow, IssueTable } from './documents/issueTable';
import { modeMentions, USUAL_MODES, type ModeMention } from './documents/modes';
import {
  capacityOf,
  embeddedProposal,
  isProposalPath,
  PROPOSAL_FILE,
  separateProposal,
  type Capacity,
} from './documents/proposal';
import { dateOf, issuesIn, queriesOf, triageTablesOf } from './documents/report';
import { isTriageReport } from './recognise';
import { titleReader, type TitleWords } from './similarity';
import { sprintOf, type Sprint } from './sprint';
import { issueCoverageOf, type IssueCoverage } from './tracker/coverage';
import { readIssueList, type IssueList } from './tracker/issueList';
import { isLabelledDuplicate } from './tracker/labels';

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
  readonly titleWords: TitleWords;
  readonly modes: readonly string[];
  readonly mentions: readonly ModeMention[];
  readonly capacity: Capacity | undefined;
  readonly sprint: Sprint | undefined;
  readonly duplicates: ReadonlySet<number>;
  readonly tracker: Tracker | undefined;
  /** Undefined unless the tracker could be read. */
  readonly openIssues: readonly TrackerIssue[] | undefined;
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
  const proposalFile = options.proposal ?? proposalBeside(project, report);
  const files = unique([report, proposalFile ?? report]);
  const tables = triageTablesOf(report);
  const issues = issuesIn(tables);
  const mentions = modeMentions(report, modes);

  const proposal =
    (proposalFile && proposalFile !== report ? separateProposal(proposalFile) : undefined) ??
    embeddedProposal(report, tables);
  const capacity = (proposalFile && capacityOf(proposalFile)) ?? capacityOf(report);

  const suppliedTracker = options.tracker ?? project.host.tracker;
  const list = suppliedTracker ? undefined : configuredIssueList(project);
  const tracker = suppliedTracker ?? list?.tracker;
  const openIssues = tracker && 'issues' in tracker ? tracker.issues : undefined;
  const rows = [...issues, ...(proposal?.tables.flatMap((table) => table.rows) ?? [])];
  const labelledDuplicates = (openIssues ?? [])
    .filter(isLabelledDuplicate)
    .map(({ number }) => number);
  const numbers = new Set(issues.map(({ number }) => number));

  return {
    project,
    report,
    proposalFile,
    files,
    tables,
    issues,
    titleWords: titleReader(settings),
    modes,
    mentions,
    capacity,
    sprint: proposal && sprintOf(proposal, issues, capacity),
    duplicates: new Set([...markedDuplicates(files, rows), ...labelledDuplicates]),
    tracker,
    openIssues,
    coverage: openIssues && issueCoverageOf(openIssues, searchesOf(report, mentions), numbers),
    problems: list?.problems ?? [],
  };
}

/** Every row of the triage and sprint tables. */
export function allRows({ tables, sprint }: TriageContext): IssueRow[] {
  return [...tables, ...(sprint?.proposal.tables ?? [])].flatMap(({ rows }) => rows);
}

/** The proposal in the report's folder, unless its date is that of another report there. */
function proposalBeside(project: Project, report: SourceFile): SourceFile | undefined {
  const folder = folderOf(report.path);
  const names = project.host.files.list(folder).map(({ name }) => name);
  const name = names.find(isProposalPath) ?? PROPOSAL_FILE;
  const proposal = project.file(joinPath(folder, name));
  const date = proposal && dateOf(proposal);
  if (date === undefined || date === dateOf(report)) return proposal;

  const belongsToOtherReport = names
    .filter((each) => each !== name && each !== baseName(report.path) && /\.md$/i.test(each))
    .flatMap((each) => project.file(joinPath(folder, each)) ?? [])
    .some((other) => isTriageReport(other) && dateOf(other) === date);
  return belongsToOtherReport ? undefined : proposal;
}

function configuredIssueList(project: Project): IssueList | undefined {
  const { settings, locate } = project.config();
  if (settings.triage?.issues === undefined) return undefined;
  const source = normalizePath(settings.triage.issues);
  const file = project.file(source);
  if (file) return readIssueList(file);
  return {
    tracker: { source, failure: 'it does not exist' },
    problems: [{ location: locate(['triage', 'issues']), message: `"${source}" does not exist.` }],
  };
}

function searchesOf(report: SourceFile, mentions: readonly ModeMention[]): string[] {
  const queries = queriesOf(report);
  const used = unique(mentions.filter(({ state }) => state === 'used').map(({ mode }) => mode));
  return queries.length === 0 && used.join() === 'user-assigned' ? ['assignee:@me'] : queries;
}
