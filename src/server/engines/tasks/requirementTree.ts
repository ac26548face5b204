import type { Feature, JudgedTask } from '../../../core/engines/tasks';
import {
  describeTracing,
  testName,
  type Tag,
  type TracedRequirement,
  type Tracing,
} from '../../../core/engines/trace';
import { formatLocation } from '../../../core/text/position';
import { childrenFrom, type Branch } from '../../features/branch';
import { joinFacts } from '../../features/labels';
import { taskNode } from './labels';
import { citingTestLabel, tracedLabel } from './requirementLabels';

export const REQUIREMENTS_KEY = 'requirements';

/** Requirement → the tasks and tests that cite it. Undefined for a feature that has none. */
export function requirementsBranch(
  tracing: Tracing,
  feature: Feature,
  tasks: readonly JudgedTask[],
): Branch | undefined {
  const requirements = tracing.requirementsOf(feature);
  if (requirements.length === 0) return undefined;
  return {
    key: REQUIREMENTS_KEY,
    label: 'Requirements',
    description: describeTracing(requirements),
    icon: { id: 'book' },
    children: childrenFrom(requirements, (traced) => requirementBranch(tracing, traced, tasks)),
  };
}

function requirementBranch(
  tracing: Tracing,
  traced: TracedRequirement,
  tasks: readonly JudgedTask[],
): Branch {
  const { id, name, text, location, tags, hollowTags } = traced;
  const label = tracedLabel(tracing, traced);
  const citing = [
    ...tasks.flatMap((judged, index) =>
      traced.tasks.includes(judged.task) ? taskNode(judged, index) : [],
    ),
    ...[...tags, ...hollowTags].map((tag, index) => testBranch(tracing, tag, index)),
  ];
  return {
    key: name,
    label: id,
    description: joinFacts([label.text, text]),
    tooltip: `${text}\n@covers ${name}`,
    icon: label.icon,
    location,
    children: childrenFrom(citing, (branch) => branch),
  };
}

function testBranch(tracing: Tracing, tag: Tag, index: number): Branch {
  const { text, icon } = citingTestLabel(tracing, tag);
  return {
    key: `test ${index}`,
    label: tag.test.names.at(-1) ?? testName(tag),
    description: joinFacts([text, formatLocation(tag.location)]),
    tooltip: `${testName(tag)}\n${text}`,
    icon,
    location: tag.location,
  };
}
