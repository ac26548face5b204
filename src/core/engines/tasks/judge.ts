import { judgementFrom, type Bearing, type Evidence } from '../../evidence/judgedClaim';
import { shortSha } from '../../history/commitGraph';
import { memoize } from '../../memoize';
import type { PathTest } from '../../project/listing';
import type { Project } from '../../project/project';
import { featuresOf } from '../../specs/formats';
import type { Feature, TaskList } from '../../specs/taskLists/model';
import { dayOf } from '../../text/wording';
import type { JudgedList, JudgedTask, TaskState } from './model';
import { canBeContradicted, CONTRADICTION_RULES } from './rules/contradictions';
import { unknownCitations } from './rules/records';
import { filesInScope, findFiles, weighFile } from './weigh/files';
import { periodOf, subjectsOf, type Period, type Subject } from './weigh/subject';
import { weighSymbols } from './weigh/symbols';
import { weighTests } from './weigh/tests';

/** The task lists at the paths that `isWanted` accepts, with a state for each task. */
export function judgeTaskLists(
  project: Project,
  isWanted: PathTest = () => true,
): Promise<JudgedList[]> {
  const part = project.part('judged task lists');
  return Promise.all(
    featuresOf(part).flatMap((feature) =>
      feature.list && isWanted(feature.list.file.path) ? judgeOf(part)(feature.list)(feature) : [],
    ),
  );
}

const judgeOf = memoize((project: Project) =>
  memoize((list: TaskList) => memoize((feature: Feature) => judgeList(project, feature, list))),
);

/** `moreEvidence` adds what only the caller can know. */
export async function judgeList(
  project: Project,
  feature: Feature,
  list: TaskList,
  moreEvidence?: (subject: Subject) => Promise<Evidence[]>,
): Promise<JudgedList> {
  const subjects = subjectsOf(project, feature, list);
  const own = await Promise.all(
    subjects.map(async (subject) => {
      const usual = await evidenceFor(subject);
      const isSettled = usual.some(({ bearing }) => bearing === 'contradicts');
      return isSettled ? usual : [...((await moreEvidence?.(subject)) ?? []), ...usual];
    }),
  );
  // Sub-tasks come after their parent, so going backwards judges them first.
  const judged: JudgedTask[] = [];
  const partsOf = subjects.map((): JudgedTask[] => []);
  for (const [index, subject] of [...subjects.entries()].reverse()) {
    const task = judgeTask(subject, own[index] ?? [], partsOf[index] ?? []);
    partsOf[subject.task.parent ?? -1]?.unshift(task);
    judged.push(task);
  }
  return { feature, file: list.file, tasks: judged.reverse() };
}

function judgeTask(
  { task, claim }: Subject,
  own: readonly Evidence[],
  parts: readonly JudgedTask[],
): JudgedTask {
  // A heading such as "Write the tests" leaves it to its sub-tasks to say what is meant.
  const kept =
    parts.length > 0
      ? own.filter(({ kind, bearing }) => kind !== 'test' || bearing !== 'unproven')
      : own;
  const { state, evidence } = judgementFrom([...kept, ...weighParts(parts)]);
  if (task.isDone) return { task, state, evidence, looksDone: false };

  // That a file was changed does not show that it was changed for this task.
  const makes =
    claim.kind === 'test' || [...claim.files, ...claim.symbols].some(({ role }) => role === 'made');
  const looksDone = state === 'supported' && (makes || parts.length > 0);
  return { task, state: 'open', evidence: looksDone ? evidence : [], looksDone };
}

async function evidenceFor(subject: Subject): Promise<Evidence[]> {
  const period = await periodOf(subject);
  const contradictions = await contradictionsOf(subject);
  const { tick } = period;
  return [
    ...(contradictions.length > 0 ? contradictions : await weighWork(subject, period)),
    ...weighWording(subject),
    ...(tick
      ? [
          {
            kind: 'commit',
            bearing: 'context',
            message: `Ticked in ${shortSha(tick)} on ${dayOf(tick.time)}: ${tick.subject}`,
            commit: tick.id,
          } as const,
        ]
      : []),
  ];
}

async function contradictionsOf(subject: Subject): Promise<Evidence[]> {
  const found = await Promise.all(
    (canBeContradicted(subject) ? CONTRADICTION_RULES : []).map(
      async (rule): Promise<Evidence[]> => {
        const contradiction = await rule.find(subject);
        if (!contradiction) return [];
        const { kind, message, location } = contradiction;
        return [{ kind, bearing: 'contradicts', message, location, rule: rule.id }];
      },
    ),
  );
  return found.flat();
}

async function weighWork(subject: Subject, period: Period): Promise<Evidence[]> {
  const { kind } = subject.claim;
  if (kind === 'check' || kind === 'set-aside') return [];
  const found = await findFiles(subject, period);
  const files = await Promise.all(found.map((each) => weighFile(subject, period, each)));
  if (kind === 'removal') return files.filter((_, index) => found[index]?.named.role === 'removed');

  const scope = await filesInScope(subject, period);
  if (kind === 'code') return [...files, ...(await weighSymbols(subject, period, scope))];
  // Only a test supports a test task. That its file is there says nothing.
  return [
    ...files.filter(({ bearing }) => bearing !== 'supports' && bearing !== 'context'),
    ...(await weighTests(subject, period, scope)),
  ];
}

function weighWording({ feature, task, claim }: Subject): Evidence[] {
  const says = (bearing: Bearing, message: string): Evidence[] => [
    { kind: 'wording', bearing, message },
  ];
  if (claim.kind === 'set-aside')
    return says('unproven', 'It is marked as deferred or dismissed, so its tick claims no work.');
  return [
    ...(claim.admission === undefined
      ? []
      : says(
          claim.isHedged ? 'unproven' : 'doubts',
          `It is ticked, but its own words say "${claim.admission}".`,
        )),
    ...(claim.kind === 'check'
      ? says('context', 'A repository cannot show that something was run or checked.')
      : []),
    ...unknownCitations(feature, task).flatMap(({ id }) =>
      says('doubts', `It cites ${id}, which its feature does not have.`),
    ),
  ];
}

/** What the parts of a task, or of a whole feature, say about it. */
export function weighParts(all: readonly JudgedTask[], noun = 'sub-task'): Evidence[] {
  const parts = all.filter(({ task }) => task.isDone || !task.isOptional);
  const some = (bearing: Bearing, states: readonly TaskState[], predicate: string): Evidence[] => {
    const fitting = parts.filter(({ state, looksDone }) =>
      states.includes(looksDone ? 'supported' : state),
    );
    const message = `${fitting.length} of its ${parts.length} ${noun}s ${fitting.length === 1 ? 'is' : 'are'} ${predicate}.`;
    return fitting[0]
      ? [{ kind: 'sub-task', bearing, message, location: fitting[0].task.location }]
      : [];
  };
  const areAllSupported = parts.every(({ state, looksDone }) => state === 'supported' || looksDone);
  return [
    ...some('doubts', ['contradicted'], 'contradicted'),
    ...some('doubts', ['open'], 'still open'),
    ...some('unproven', ['doubtful', 'changed'], 'doubtful or changed'),
    ...some(areAllSupported ? 'supports' : 'context', ['supported'], 'supported'),
  ];
}
