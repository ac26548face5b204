/** Joins the requirements of features to the tasks and tests that cite them. */

import { groupBy, uniqueBy } from '../../collections';
import type { Covered } from '../../evidence/coverage';
import { testResultsOf, type TestResults } from '../../evidence/results/testResults';
import type { StaleTag } from '../../evidence/staleness';
import { findTagFlaws, isHollow, type TagFlaws } from '../../evidence/tagFlaws';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { ANY_FEATURE } from '../../specs/featureIds';
import {
  requirementNamesOf,
  requirementsOfFeature,
  type FeatureRequirement,
} from '../../specs/featureRequirements';
import { requirementsCited } from '../../specs/taskLists/citations';
import type { Feature, Task } from '../../specs/taskLists/model';
import { filesCitingFeatures, readTags, type Tag } from '../../tests/projectTags';
import type { Problem } from '../../text/problem';
import { findShifts, findStaleTags, type Shift } from './changes';

export type TracedRequirement = Covered<FeatureRequirement> & {
  /** The tasks of its own feature that cite it. */
  readonly tasks: readonly Task[];
};

export interface Tracing {
  readonly project: Project;
  /** Every tag and citation in the tests, including those that resolve to nothing. */
  readonly tags: readonly Tag[];
  readonly unparsedTests: readonly Problem[];
  /** What each tag means, if that is certain. */
  readonly meanings: ReadonlyMap<Tag, FeatureRequirement>;
  readonly flaws: TagFlaws;
  readonly results: TestResults;
  readonly staleTags: readonly StaleTag[];
  readonly shifts: readonly Shift[];
  readonly trace: (requirement: FeatureRequirement) => TracedRequirement;
  readonly requirementsOf: (feature: Feature) => TracedRequirement[];
  readonly isHollow: (tag: Tag) => boolean;
  /** It was written for another wording, or for another criterion of that number. */
  readonly isOutdated: (tag: Tag) => boolean;
}

export function tracingOf(project: Project, readsHistory = true): Promise<Tracing> {
  return (readsHistory ? withHistory : withoutHistory)(project.part('trace'));
}

const withoutHistory = memoize(async (project: Project): Promise<Tracing> => {
  const reading = await readTags(project, filesCitingFeatures(project));
  const tags = reading.tags.filter(
    ({ citation, isFixture }) => citation.format === ANY_FEATURE && !isFixture,
  );
  const meanings = new Map(
    tags.flatMap((tag) => {
      const meant = requirementNamesOf(project).meantBy(tag.citation);
      return meant ? [[tag, meant] as const] : [];
    }),
  );
  const [flaws, results] = await Promise.all([
    findTagFlaws(project, [...meanings.keys()]),
    testResultsOf(project),
  ]);
  const coversNothing = (tag: Tag): boolean => isHollow(flaws.get(tag));
  const tagsByName = groupBy([...meanings.keys()], (tag) => meanings.get(tag)?.name);
  const trace = memoize((requirement: FeatureRequirement): TracedRequirement => {
    const named = uniqueBy(tagsByName.get(requirement.name) ?? [], ({ test }) => test);
    return {
      ...requirement,
      tags: named.filter((tag) => !coversNothing(tag)),
      hollowTags: named.filter(coversNothing),
      tasks: tasksByRequirementId(requirement.feature).get(requirement.id) ?? [],
    };
  });
  return {
    project,
    tags,
    unparsedTests: reading.problems,
    meanings,
    flaws,
    results,
    staleTags: [],
    shifts: [],
    trace,
    requirementsOf: (feature) => requirementsOfFeature(feature).map(trace),
    isHollow: coversNothing,
    isOutdated: () => false,
  };
});

const withHistory = memoize(async (project: Project): Promise<Tracing> => {
  const tracing = await withoutHistory(project);
  const [shifts, reworded] = await Promise.all([
    findShifts(project, tracing.meanings),
    findStaleTags(project, tracing.meanings),
  ]);
  const shifted = new Set(shifts.map(({ tag }) => tag));
  const staleTags = reworded.filter(({ tag }) => !shifted.has(tag));
  const outdated = new Set([...shifted, ...staleTags.map(({ tag }) => tag)]);
  return { ...tracing, shifts, staleTags, isOutdated: (tag) => outdated.has(tag) };
});

const tasksByRequirementId = memoize((feature: Feature): Map<string, Task[]> => {
  const links = (feature.list?.tasks ?? []).flatMap((task) =>
    uniqueBy(
      task.citations.flatMap(({ id }) => requirementsCited(feature, id)),
      ({ id }) => id,
    ).map(({ id }) => ({ id, task })),
  );
  const byId = [...groupBy(links, ({ id }) => id)];
  return new Map(byId.map(([id, own]) => [id, own.map(({ task }) => task)]));
});
