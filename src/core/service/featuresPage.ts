/** The report's values for features: their tasks with evidence, and their requirements with tests. */

import { featuresOf, judgeTaskLists, type Feature, type JudgedTask } from '../engines/tasks';
import {
  describeCitingTest,
  describeRequirement,
  describeTracing,
  tracingOf,
  type TracedRequirement,
  type Tracing,
} from '../engines/trace';
import type { Project } from '../project/project';
import { testName } from '../tests/projectTags';
import { formatLocation } from '../text/position';
import type { TemplateValues } from '../text/template';
import { summarizeTasks } from './taskSummary';

const TONES: Readonly<Partial<Record<JudgedTask['state'], string>>> = {
  supported: 'good',
  doubtful: 'doubtful',
  contradicted: 'bad',
};

export async function featureValues(project: Project): Promise<TemplateValues[]> {
  const [lists, tracing] = await Promise.all([judgeTaskLists(project), tracingOf(project)]);
  const tasksByPath = new Map(lists.map(({ feature, tasks }) => [feature.path, tasks]));
  return featuresOf(project).map((feature) =>
    valuesOf(tracing, feature, tasksByPath.get(feature.path) ?? []),
  );
}

function valuesOf(
  tracing: Tracing,
  feature: Feature,
  tasks: readonly JudgedTask[],
): TemplateValues {
  const { state, progress, counts } = summarizeTasks(tasks);
  const requirements = tracing.requirementsOf(feature);
  return {
    name: feature.name,
    state: tasks.length > 0 ? badge(state) : { tone: '', text: feature.kind },
    isContradicted: state === 'contradicted',
    facts: [
      ...(tasks.length > 0 ? [progress, ...counts] : []),
      ...(requirements.length > 0 ? [describeTracing(requirements)] : []),
    ],
    tasks: tasks.map(taskValues),
    requirements: requirements.map((traced) => requirementValues(tracing, traced)),
  };
}

function taskValues({ task, state, evidence }: JudgedTask): TemplateValues {
  return {
    id: task.id ?? '',
    title: task.title,
    location: formatLocation(task.location),
    state: badge(state),
    evidence: evidence.map(({ message, location }) => ({
      message,
      location: location ? formatLocation(location) : '',
    })),
  };
}

function requirementValues(tracing: Tracing, traced: TracedRequirement): TemplateValues {
  return {
    id: traced.id,
    text: traced.text,
    facts: describeRequirement(tracing, traced),
    tests: [...traced.tags, ...traced.hollowTags].map((tag) => ({
      name: testName(tag),
      facts: [formatLocation(tag.location), ...describeCitingTest(tracing, tag)],
    })),
  };
}

function badge(state: JudgedTask['state']): TemplateValues {
  return { tone: TONES[state] ?? '', text: state };
}
