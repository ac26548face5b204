/**
 * What a front end can ask. Each operation imports its engine when it runs, so that no command
 * pays for loading another's. An operation writes no file, and throws a `UserError` for bad input.
 */

import type {
  AuditCheckOptions,
  AuditReport,
  CompletionAnswers,
  CompletionPlan,
  LedgerChange,
  PassedRun,
} from '../engines/audit';
import type { Dossier } from '../engines/dossier';
import type { PrdReview, PrdReviewOptions, ScoreReport } from '../engines/prd';
import type { RankEntry, RankOptions } from '../engines/ranking';
import type { TriageOptions, TriageReport, TriageReview } from '../engines/triage';
import { ExitCode } from '../findings/exitCode';
import type { NewFile } from '../findings/finding';
import type { Progress } from '../graph/buildGraph';
import type { CodeGraph } from '../graph/model';
import type { Project } from '../project/project';
import { formatProblem, UserError } from '../project/userError';
import type { SourceFile } from '../text/sourceFile';
import { formatTable } from '../text/table';
import { asLines, count, joinParagraphs, oneLine } from '../text/wording';
import type { BaselineOptions, NewBaseline } from './baseline';
import type { CheckResult, CheckRun, ProjectCheckOptions } from './check';
import type { CheckFormat, FindingSources } from './formats';
import type { RuleEntry } from './reference';
import type { CheckReport } from './report';
import type { TaskReport, TaskReportOptions } from './taskReport';
import type { TestList, TestListOptions } from './testList';
import type { ProjectEdit } from './symbols/authoring';
import type { FormatOptions, VerifyFormat, VerifyOptions, VerifyReport } from './verify';

export interface OperationResult<Report> {
  /** The result as data, for `--json` and MCP. */
  readonly report: Report;
  /** The result as text, for a person. */
  readonly text: () => string;
  /** Lines about the inputs, for stderr. */
  readonly notes?: string;
  readonly exitCode: ExitCode;
}

/** Throws for a faulty configuration, under which a result could be about the wrong files. */
export function requireValidConfig(project: Project): void {
  UserError.throwIfAny(project.config().problems);
}

/** The findings of one project. A front end may filter and combine them before `reportCheck`. */
export async function check(project: Project, options: ProjectCheckOptions): Promise<CheckResult> {
  const { checkProject } = await import('./check');
  return checkProject(project, options);
}

/** Keeps only the findings that were brought in since HEAD left a revision. */
export async function narrowSince(
  revision: string,
  project: Project,
  result: CheckResult,
  options: ProjectCheckOptions,
): Promise<CheckResult> {
  const { newSince } = await import('./since');
  return newSince(revision, project, result, options);
}

export async function reportCheck(
  result: CheckRun,
  sources: FindingSources,
  { format = 'text', strict }: { readonly format?: CheckFormat; readonly strict?: boolean } = {},
): Promise<OperationResult<CheckReport>> {
  const { exitCodeOf } = await import('./check');
  const { CHECK_FORMATS } = await import('./formats');
  const { buildCheckReport } = await import('./report');
  return {
    report: buildCheckReport(result),
    text: () => CHECK_FORMATS[format](result, sources),
    exitCode: exitCodeOf(result, { strict }),
  };
}

/** A baseline of today's findings. */
export async function baseline(project: Project, options: BaselineOptions): Promise<NewBaseline> {
  const { buildBaseline } = await import('./baseline');
  return buildBaseline(project, options);
}

/** Audits the ADR with this id or, with no id, every ADR. */
export async function audit(
  project: Project,
  id: string | undefined,
  options: AuditCheckOptions,
): Promise<OperationResult<readonly AuditReport[]>> {
  const { formatInputProblems, formatReport } = await import('../engines/audit');
  const { auditReports } = await import('./audit');
  const { reports, exitCode } = await auditReports(project, id, options);
  return {
    report: reports,
    text: () => reports.map(formatReport).join('\n'),
    notes: formatInputProblems(reports),
    exitCode,
  };
}

/** The task lists, with what stands behind each tick. Only `check` fails a run on its findings. */
export async function tasks(
  project: Project,
  options: TaskReportOptions = {},
): Promise<OperationResult<TaskReport>> {
  requireValidConfig(project);
  const { buildTaskReport, formatTaskReport } = await import('./taskReport');
  const { report, problems } = await buildTaskReport(project, options);
  return {
    report,
    text: () => formatTaskReport(report, options),
    notes: asLines(problems.map(formatProblem)),
    exitCode: problems.length > 0 ? ExitCode.userError : ExitCode.ok,
  };
}

/** What a change claims and does, and which tests to run for it. It runs nothing. */
export async function verify(
  project: Project,
  options: VerifyOptions & FormatOptions & { readonly format?: VerifyFormat } = {},
): Promise<OperationResult<VerifyReport>> {
  requireValidConfig(project);
  const { buildVerifyReport, exitCodeOf, VERIFY_FORMATS, verifyChange } = await import('./verify');
  const verification = await verifyChange(project, options);
  return {
    report: buildVerifyReport(verification),
    text: () => VERIFY_FORMATS[options.format ?? 'text'](verification, options),
    notes: asLines(verification.problems.map(formatProblem)),
    exitCode: exitCodeOf(verification),
  };
}

/** The project's tests, tagged or not. */
export async function tests(
  project: Project,
  options: TestListOptions = {},
): Promise<OperationResult<TestList>> {
  requireValidConfig(project);
  const { buildTestList, formatTestList } = await import('./testList');
  const { report, problems } = await buildTestList(project, options);
  return {
    report,
    text: () => formatTestList(report),
    notes: asLines(problems.map(formatProblem)),
    exitCode: problems.length > 0 ? ExitCode.userError : ExitCode.ok,
  };
}

export async function newAdr(project: Project, kind: string, title: string): Promise<ProjectEdit> {
  const { newAdrEdit } = await import('./symbols/authoring');
  requireValidConfig(project);
  return newAdrEdit(project, kind, requireTitle(title));
}

/** A title or an id that the ADR's checklist has already takes up that row. */
export async function newBrief(
  project: Project,
  adrId: string,
  title: string,
): Promise<ProjectEdit> {
  const { findAdr } = await import('../engines/audit');
  const { startBrief } = await import('./symbols/authoring');
  requireValidConfig(project);
  return startBrief(project, findAdr(project, adrId).file.path, requireTitle(title));
}

function requireTitle(typed: string): string {
  if (typed.trim() === '') throw new UserError('The title is empty.');
  return oneLine(typed);
}

/** What stands in the way of completing a brief, and what the user must be asked. */
export async function planCompletion(project: Project, id: string): Promise<CompletionPlan> {
  return (await import('../engines/audit')).planCompletion(project, id);
}

/** The ledger rows and edits that complete a brief whose tests have just passed. */
export async function completeBrief(
  project: Project,
  id: string,
  run: PassedRun,
  answers: CompletionAnswers,
): Promise<LedgerChange> {
  return (await import('../engines/audit')).completionChange(project, id, run, answers);
}

export async function withdrawBrief(
  project: Project,
  id: string,
  reason: string,
): Promise<LedgerChange> {
  return (await import('../engines/audit')).withdrawalChange(project, id, reason);
}

/** An ADR's verdict in one line, or why it has none. */
export async function describeAdr(project: Project, id: string): Promise<string> {
  try {
    const { report } = await audit(project, id, { exemptions: true });
    return report.map(({ adr, verdict }) => `${adr}: ${verdict.summary}`).join();
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** The thresholds file for a project that has none. */
export async function init(project: Project): Promise<NewFile> {
  requireValidConfig(project);
  const { starterThresholds } = await import('../engines/audit');
  return starterThresholds(project);
}

export async function rank(
  project: Project,
  options: RankOptions = {},
): Promise<OperationResult<{ rank_input: RankEntry[] }>> {
  const { formatRanking, frontMatterProblems, rankFoundations } =
    await import('../engines/ranking');
  const ranking = rankFoundations(project, options);
  const errors = [...project.config().problems, ...project.unreadable()];
  return {
    report: { rank_input: ranking.map(({ entry }) => entry) },
    text: () => formatRanking(project, ranking),
    notes: asLines([...errors, ...frontMatterProblems(project, options)].map(formatProblem)),
    exitCode: errors.length > 0 ? ExitCode.userError : ExitCode.ok,
  };
}

export interface ScoreOptions extends PrdReviewOptions {
  /** A revision whose version of the file is the prior one. */
  readonly base?: string;
}

/** Scores any markdown file as a PRD, and any file of a split PRD as the whole. */
export async function scorePrd(
  project: Project,
  file: SourceFile,
  options: ScoreOptions = {},
): Promise<OperationResult<ScoreReport>> {
  const { scoreNotes } = await import('../engines/prd');
  const { review, missingFrom } = await reviewAsAsked(project, file, options);
  return { ...(await prdResult(review)), notes: asLines(scoreNotes(review, missingFrom)) };
}

/** The PRD's edit audit, with an entry added for each edit that it does not list yet. */
export async function draftEditAudit(
  project: Project,
  file: SourceFile,
  options: ScoreOptions,
): Promise<NewFile> {
  const prd = await import('../engines/prd');
  return prd.draftEditAudit((await reviewAsAsked(project, file, options)).review.context);
}

/** `missingFrom` is the base, if the file is not in it. */
async function reviewAsAsked(
  project: Project,
  file: SourceFile,
  options: ScoreOptions,
): Promise<{ review: PrdReview; missingFrom: string | undefined }> {
  const prd = await import('../engines/prd');
  const whole = prd.wholePrdOf(project, file);
  const prior = options.prior && {
    ...options.prior,
    file: prd.wholePrdOf(project, options.prior.file),
  };
  const atBase = options.base === undefined ? {} : await prd.priorAt(project, options.base, whole);
  const review = await prd.scorePrd(project, whole, { ...options, prior, ...atBase });
  return { review, missingFrom: atBase.prior ? undefined : options.base };
}

/** The score behind the diagnostics, even if an input has a fault. Undefined if it is no PRD. */
export async function scoreDiscoveredPrd(
  project: Project,
  path: string,
): Promise<OperationResult<ScoreReport> | undefined> {
  const { prdReviewOf } = await import('../engines/prd');
  const review = await prdReviewOf(project, path);
  return review && prdResult(review);
}

async function prdResult(review: PrdReview): Promise<OperationResult<ScoreReport>> {
  const { buildScoreReport, formatScorecard } = await import('../engines/prd');
  const report = buildScoreReport(review);
  return {
    report,
    text: () => formatScorecard(report),
    exitCode: report.verdict === 'pass' ? ExitCode.ok : ExitCode.policyBreach,
  };
}

export interface TriageResult extends OperationResult<TriageReport> {
  readonly markdown: () => string;
}

/** Reviews any markdown file as a triage report. */
export async function reviewTriage(
  project: Project,
  file: SourceFile,
  options: TriageOptions = {},
): Promise<TriageResult> {
  const { reviewOrRefuse } = await import('../engines/triage');
  return triageResult(reviewOrRefuse(project, file, options));
}

/** The review behind the diagnostics, even if an input has a fault. Undefined if it is no report. */
export async function reviewDiscoveredTriage(
  project: Project,
  path: string,
): Promise<TriageResult | undefined> {
  const { triageReviewOf } = await import('../engines/triage');
  const review = triageReviewOf(project, path);
  return review && triageResult(review);
}

async function triageResult(review: TriageReview): Promise<TriageResult> {
  const { buildTriageReport, formatTriageMarkdown, formatTriageText } =
    await import('../engines/triage');
  const { tracker } = review.context;
  const hasFailed = tracker !== undefined && 'failure' in tracker;
  const report = buildTriageReport(review);
  const verdictCode = report.verdict === 'approved' ? ExitCode.ok : ExitCode.policyBreach;
  return {
    report,
    text: () => formatTriageText(report),
    markdown: () => formatTriageMarkdown(report),
    notes: hasFailed ? `G2 is unverified. It needs ${review.gates.G2.needs}.\n` : '',
    exitCode: hasFailed ? ExitCode.systemError : verdictCode,
  };
}

/** The dossier as data, for the front end to render. Throws `NoDossier`, with the reason. */
export async function dossier(
  project: Project,
  target: string,
  progress?: Progress,
): Promise<Dossier> {
  const { buildDossier } = await import('../engines/dossier');
  return buildDossier(project, target, progress);
}

interface IndexReport extends Pick<CodeGraph, 'gaps'> {
  readonly files: number;
  readonly definitions: number;
  readonly trusted_edges: number;
}

/** Builds the code graph, which fills the cache for later dossiers. */
export async function indexCode(project: Project): Promise<OperationResult<IndexReport>> {
  requireValidConfig(project);
  const { buildGraph } = await import('../graph/buildGraph');
  const { isTrusted } = await import('../graph/model');
  const { paths, symbols, edges, gaps } = await buildGraph(project);
  const report = {
    files: paths.length,
    definitions: symbols.filter(({ kind }) => kind !== 'module').length,
    trusted_edges: edges.filter(isTrusted).length,
    gaps,
  };
  const text = (): string =>
    asLines([
      ...gaps.map(({ path, line = 1, reason }) => `${path}:${line}: ${reason}`),
      `Indexed ${count(report.files, 'file')}: ${count(report.definitions, 'definition')} and ${count(report.trusted_edges, 'trusted edge')}.`,
    ]);
  return { report, text, exitCode: ExitCode.ok };
}

/** The HTML report on the project with this name. */
export async function reportPage(project: Project, name: string): Promise<string> {
  requireValidConfig(project);
  const page = await import('./page');
  return page.reportPage(project, name);
}

/** What to ask a model about a PRD or a triage report. */
export async function modelReviewPrompt(project: Project, path: string): Promise<string> {
  const { reviewPrompt, reviewTaskFor } = await import('./modelReview');
  return reviewPrompt(await reviewTaskFor(project, path));
}

export interface ModelReviewResult extends OperationResult<{
  kept: number;
  dropped: number;
  file: string;
}> {
  /** The project's file of model reviews, for the front end to write. */
  readonly reviewsFile: NewFile;
}

/** Keeps the findings in a model's answer that quote the document. Given `prompt`, refuses a stale answer. */
export async function applyModelReview(
  project: Project,
  path: string,
  { answer, prompt }: { readonly answer: string; readonly prompt?: string },
): Promise<ModelReviewResult> {
  const { applyAnswer, reviewPrompt, reviewTaskFor } = await import('./modelReview');
  const task = await reviewTaskFor(project, path);
  if (prompt !== undefined && prompt !== reviewPrompt(task))
    throw new UserError('The document changed while the model read it, so nothing was kept.');
  const { reviewsFile, kept, dropped } = applyAnswer(project, task, answer);
  return {
    reviewsFile,
    report: { kept, dropped, file: reviewsFile.path },
    text: () =>
      `Kept ${count(kept, 'finding')} of the model's, and dropped ${dropped} that could not be found in the document.\n`,
    exitCode: ExitCode.ok,
  };
}

export async function inputKind(project: Project, path: string): Promise<string | undefined> {
  return (await import('./inputKind')).inputKindOf(project, path);
}

export async function listRules(): Promise<OperationResult<{ rules: RuleEntry[] }>> {
  const { ruleEntryOf } = await import('./reference');
  const { RULES } = await import('./rules');
  const rules = RULES.map(ruleEntryOf);
  return {
    report: { rules },
    text: () =>
      `${formatTable(rules.map(({ id, severity, summary }) => [id, severity, summary]))}\n`,
    exitCode: ExitCode.ok,
  };
}

export async function explainRule(id: string): Promise<OperationResult<RuleEntry>> {
  const { describeDefaults, ruleEntryOf, ruleNamed } = await import('./reference');
  const entry = ruleEntryOf(ruleNamed(id));
  const howToChange = `To change that, put "rules": { "${id}": "off" } or another severity in specwarden.json.`;
  return {
    report: entry,
    text: () =>
      joinParagraphs([
        [entry.id, entry.summary],
        [entry.advice],
        [describeDefaults(entry), howToChange],
      ]),
    exitCode: ExitCode.ok,
  };
}
