import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { findFeatureIds } from '../../specs/featureIds';
import {
  requirementNamesOf,
  requirementsOfFeature,
  type FeatureRequirement,
} from '../../specs/featureRequirements';
import { featuresOf } from '../../specs/formats';
import { requirementsCited } from '../../specs/taskLists/citations';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';

export interface FeatureUse extends Span {
  /** Undefined where the text names a feature that has no such requirement. */
  readonly requirement: FeatureRequirement | undefined;
}

/** Where a task list or a file of code cites the requirements of features. */
export function featureUsesIn(project: Project, file: SourceFile): FeatureUse[] {
  if (featuresOf(project).length === 0) return [];
  return isMarkdown(file.path) ? usesInTasks(project, file) : usesInCode(project, file);
}

function usesInTasks(project: Project, file: SourceFile): FeatureUse[] {
  const feature = featuresOf(project).find(({ list }) => list?.file === file);
  if (!feature?.list) return [];
  const byId = new Map(requirementsOfFeature(feature).map((each) => [each.id, each]));
  return feature.list.tasks
    .flatMap(({ citations }) => citations)
    .flatMap(({ id, location }) =>
      requirementsCited(feature, id).map((cited) => ({
        ...file.spanOf(location.range),
        requirement: byId.get(cited.id),
      })),
    );
}

function usesInCode(project: Project, file: SourceFile): FeatureUse[] {
  return findFeatureIds(file).flatMap((mention) => {
    const { start, end, scope } = mention;
    const names = requirementNamesOf(project);
    const requirement = names.meantBy(mention);
    const namesFeature = scope !== undefined && names.hasScope(scope);
    return requirement || namesFeature ? { start, end, requirement } : [];
  });
}
