/** Citations that history has overtaken. With no history to read, none is found. */

import { concat, groupBy } from '../../collections';
import { isConfirmed } from '../../evidence/confirmation';
import { requirementHistoryOf, type Rename } from '../../evidence/rewordings';
import { shiftOf, type PositionCitation } from '../../evidence/shifts';
import { staleTagsIn, type StaleTag } from '../../evidence/staleness';
import type { Project } from '../../project/project';
import { requirementsOfFeature, type FeatureRequirement } from '../../specs/featureRequirements';
import { featuresOf, requirementReaderOf } from '../../specs/formats';
import type { Feature } from '../../specs/taskLists/model';
import type { Tag } from '../../tests/projectTags';

type Meanings = ReadonlyMap<Tag, FeatureRequirement>;

interface Cited extends PositionCitation {
  /** Undefined for a task's citation. */
  readonly tag?: Tag;
}

/** A citation whose number has passed to another criterion since it was written. */
export interface Shift extends Cited {
  readonly move: Rename;
  /** The criterion that moved. */
  readonly moved: FeatureRequirement;
}

export async function findStaleTags(project: Project, meanings: Meanings): Promise<StaleTag[]> {
  const tagsByRequirement = groupBy([...meanings.keys()], (tag) => meanings.get(tag));
  const cited = [...tagsByRequirement].flatMap(([requirement, tags]) =>
    requirement ? { ...requirement, tags, hollowTags: [] } : [],
  );
  const byFile = [...groupBy(cited, ({ location }) => location.path)].map(async ([path, own]) => {
    const [file, feature] = [project.file(path), own[0]?.feature];
    if (!file || !feature) return [];
    return staleTagsIn(file, own, requirementReaderOf(feature), project.host).catch(() => []);
  });
  return concat(await Promise.all(byFile)).filter((stale) => !isConfirmed(stale));
}

/** Only Kiro's numbers are positions. The other formats write an id beside each requirement. */
export async function findShifts(project: Project, meanings: Meanings): Promise<Shift[]> {
  const tagsByFeature = groupBy([...meanings.keys()], (tag) => meanings.get(tag)?.feature);
  const byFeature = featuresOf(project)
    .filter(({ format }) => format === 'kiro')
    .map((feature) => {
      const inTests = (tagsByFeature.get(feature) ?? []).map((tag): Cited => ({
        id: tag.citation.id,
        file: tag.file,
        location: tag.location,
        tag,
      }));
      return shiftsAmong(project, feature, [...citedByTasks(feature), ...inTests]).catch(() => []);
    });
  return concat(await Promise.all(byFeature));
}

function citedByTasks({ list }: Feature): Cited[] {
  if (!list) return [];
  const { file, tasks } = list;
  return tasks.flatMap(({ citations }) => citations.map((cited) => ({ ...cited, file })));
}

async function shiftsAmong(
  { host }: Project,
  feature: Feature,
  citations: readonly Cited[],
): Promise<Shift[]> {
  const [document] = feature.documents;
  if (!document || citations.length === 0) return [];
  const { renames } = await requirementHistoryOf(document, requirementReaderOf(feature), host);
  const shifts = citations.map(async (cited) => {
    const move = await shiftOf(cited, renames, host);
    const moved = requirementsOfFeature(feature).find(({ id }) => id === move?.id);
    return move && moved ? [{ ...cited, move, moved }] : [];
  });
  return concat(await Promise.all(shifts));
}
