import * as z from 'zod';
import { judgeTaskLists, TASK_STATES, tasksEngine, type JudgedTask } from '../engines/tasks';
import { testResultsOf } from '../evidence/results/testResults';
import type { Finding } from '../findings/finding';
import { findingSchema, toPlainFinding } from '../findings/output';
import { checkFailed } from '../findings/rule';
import type { Project } from '../project/project';
import { TASK_FORMAT_NAMES } from '../specs/taskLists/model';
import { isWithin } from '../text/paths';
import { lineNumber } from '../text/position';
import type { Problem } from '../text/problem';
import { asLines, count } from '../text/wording';
import { finishCheck } from './check';
import { evidenceSchema, toPlainEvidence } from './plainEvidence';
import { areaOf } from './rules';

const taskSchema = z.strictObject({
  id: z.string().nullable().describe('As written. Many tasks have none.'),
  line: z.int().positive(),
  title: z.string(),
  done: z.boolean(),
  state: z.enum(TASK_STATES),
  looks_done: z.literal(true).optional().describe('It is open, but all that it names is there.'),
  evidence: z.array(evidenceSchema),
});

/** The result of `tasks --json`. */
export const taskReportSchema = z.strictObject({
  lists: z.array(
    z.strictObject({
      file: z.string(),
      format: z.enum(TASK_FORMAT_NAMES),
      feature: z.string(),
      tasks: z.array(taskSchema),
    }),
  ),
  findings: z
    .array(findingSchema)
    .describe('What `check` reports under tasks/*, after suppressions and the baseline.'),
});

export type TaskReport = z.infer<typeof taskReportSchema>;
type ReportedTask = z.infer<typeof taskSchema>;

export interface TaskReportOptions {
  /** Files and folders, relative to the root. Default: the whole project. */
  readonly paths?: readonly string[];
  /** The text then has every task, and not only those that need a look. */
  readonly showsAll?: boolean;
}

export async function buildTaskReport(
  project: Project,
  { paths = [] }: TaskReportOptions,
): Promise<{ report: TaskReport; problems: readonly Problem[] }> {
  const isWanted = (path: string): boolean =>
    paths.length === 0 || paths.some((each) => isWithin(each, path));
  const [judged, result, results] = await Promise.all([
    judgeTaskLists(project, isWanted),
    tasksEngine.check(project, {}),
    testResultsOf(project),
  ]);
  const { findings } = await finishCheck(project, [result], {});
  const isOwn = ({ rule, location }: Finding): boolean =>
    areaOf(rule) === 'tasks' && isWanted(location.path);
  const lists = judged.map(({ file, feature, tasks }) => ({
    file: file.path,
    format: feature.format,
    feature: feature.name,
    tasks: tasks.map(reportTask),
  }));
  return {
    report: { lists, findings: findings.filter(isOwn).map(toPlainFinding) },
    problems: [
      ...result.unreadable.filter(({ location }) => isWanted(location.path)),
      ...result.findings.filter(({ rule }) => rule === checkFailed.id),
      ...results.problems,
    ],
  };
}

function reportTask({ task, state, looksDone, evidence }: JudgedTask): ReportedTask {
  return {
    id: task.id ?? null,
    line: lineNumber(task.location),
    title: task.title,
    done: task.isDone,
    state,
    ...(looksDone && { looks_done: true }),
    evidence: evidence.map(toPlainEvidence),
  };
}

/** One line for each list, with the tasks that need a look. */
export function formatTaskReport(
  { lists, findings }: TaskReport,
  { showsAll = false }: TaskReportOptions,
): string {
  if (lists.length === 0 && findings.length === 0)
    return 'No task list of Spec Kit, Kiro, OpenSpec or BMAD was found.\n';
  const needsLook = ({ state, looks_done }: ReportedTask): boolean =>
    state === 'doubtful' || state === 'contradicted' || looks_done === true;
  return asLines([
    ...lists.flatMap(({ file, tasks }) => [
      `${file}: ${tallyOf(tasks)}`,
      ...tasks
        .filter((task) => showsAll || needsLook(task))
        .flatMap((task) => linesOf(file, task, showsAll)),
    ]),
    ...findings.map(
      ({ file, line, severity, message, rule }) =>
        `${file}:${line}: ${severity}: ${message} [${rule}]`,
    ),
    `${count(lists.length, 'task list')}: ${tallyOf(lists.flatMap(({ tasks }) => tasks))}.`,
  ]);
}

function linesOf(file: string, task: ReportedTask, showsAll: boolean): string[] {
  const { id, line, title, state, evidence } = task;
  const shown = evidence.filter(({ bearing }) => showsAll || bearing === evidence[0]?.bearing);
  return [
    `  ${file}:${line}: ${task.looks_done ? 'open, but looks done' : state}: ${id === null ? '' : `${id} `}${title}`,
    ...shown.map(({ message }) => `    ${message}`),
  ];
}

function tallyOf(tasks: readonly ReportedTask[]): string {
  const amounts = TASK_STATES.flatMap((state) => {
    const amount = tasks.filter((task) => task.state === state).length;
    return amount > 0 ? `${amount} ${state}` : [];
  });
  return amounts.join(', ') || 'no tasks';
}
