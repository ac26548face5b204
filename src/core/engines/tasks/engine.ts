import type { Engine, EngineResult } from '../../findings/engine';
import type { Finding } from '../../findings/finding';
import { crashFinding, isEnabled, runRules, type Report, type RuleInfo } from '../../findings/rule';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { featuresOf } from '../../specs/formats';
import {
  canBeContradicted,
  CONTRADICTION_RULES,
  type ContradictionRule,
} from './rules/contradictions';
import { historyUnavailable, reportMissingHistory } from './rules/history';
import { RECORD_RULES } from './rules/records';
import { subjectsOf, type Subject } from './weigh/subject';

/** Looks only for what would be a warning. `judgeTaskLists` weighs all the evidence. */
export const tasksEngine: Engine = {
  name: 'tasks',
  counts: [{ key: 'tasks', noun: 'task list', isSpec: true }],
  rules: [...CONTRADICTION_RULES, ...RECORD_RULES, historyUnavailable],
  check: (project, { skipsHistory }) =>
    (skipsHistory ? withoutHistory : inFull)(project.part('task lists')),
};

const inFull = memoize((project: Project) => resultOf(project, true));
const withoutHistory = memoize((project: Project) => resultOf(project, false));

async function resultOf(project: Project, readsHistory: boolean): Promise<EngineResult> {
  const features = featuresOf(project);
  const enabled = <Each extends RuleInfo>(rules: readonly Each[]): Each[] =>
    rules.filter((rule) => isEnabled(rule, project.config()) && (readsHistory || !rule.uses));
  const ticks = (enabled(CONTRADICTION_RULES).length > 0 ? features : [])
    .flatMap((feature) => (feature.list ? subjectsOf(project, feature, feature.list) : []))
    .filter(canBeContradicted);
  const findings = await Promise.all([
    ...enabled(CONTRADICTION_RULES).map((rule) =>
      findingsOf(rule, project, ticks, (tick) => reportsOn(rule, tick)),
    ),
    ...enabled(RECORD_RULES).map((rule) =>
      findingsOf(rule, project, features, async (feature) => rule.check(feature, project)),
    ),
    ...enabled([historyUnavailable]).map((rule) =>
      findingsOf(rule, project, ticks.slice(0, 1), reportMissingHistory),
    ),
  ]);
  const lists = features.flatMap(({ list }) => list?.file ?? []);
  const deltas = features.flatMap(({ change, documents }) => (change ? documents : []));
  return {
    checked: { tasks: lists.length },
    paths: [...lists, ...deltas].map(({ path }) => path),
    findings: findings.flat(),
    unreadable:
      features.length > 0
        ? project.unreadable().filter(({ location }) => location.path.endsWith('.md'))
        : [],
  };
}

async function reportsOn(rule: ContradictionRule, tick: Subject): Promise<Report[]> {
  const contradiction = await rule.find(tick);
  if (!contradiction) return [];
  const { message, words, location } = contradiction;
  return [
    {
      message,
      location: words ? tick.file.locate(words) : tick.task.location,
      related: location && [{ location, message: 'This test cannot fail.' }],
      fix: { title: 'Untick the task', edits: [{ range: tick.task.box, newText: '[ ]' }] },
    },
  ];
}

/** As `runRules`, for a rule that must wait for its evidence. */
async function findingsOf<Item>(
  rule: RuleInfo,
  project: Project,
  items: readonly Item[],
  check: (item: Item) => Promise<Report[]>,
): Promise<Finding[]> {
  try {
    const reports = (await Promise.all(items.map(check))).flat();
    return runRules([{ ...rule, check: () => reports }], undefined, project.config()).findings;
  } catch (error) {
    return [crashFinding(rule.id, error)];
  }
}
