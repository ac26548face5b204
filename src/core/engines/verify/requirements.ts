/** The requirements that a change rewords or removes, with the tests that cite them. */

import { groupBy } from '../../collections';
import { isConfirmed } from '../../evidence/confirmation';
import { normalizeWording, wordingOf } from '../../evidence/rewordings';
import { earlierFilesOf, earlierPathOf, touches, type ProjectChange } from '../../history/change';
import { isMarkdown } from '../../project/documents';
import type { Project } from '../../project/project';
import { ANY_FEATURE } from '../../specs/featureIds';
import { requirementNamesOf } from '../../specs/featureRequirements';
import type { Citation, Requirement } from '../../specs/model';
import { specIndexOf } from '../../specs/specIndex';
import { filesNamingRequirements, readTags, type Tag } from '../../tests/projectTags';
import { formatLocation } from '../../text/position';
import type { TestChanges } from './tests/testChanges';

export interface RequirementChange {
  readonly before: Requirement;
  /** Undefined when it was removed. It may have the same words, if it no longer owes a test. */
  readonly after: Requirement | undefined;
  /** The tags that still cite it. */
  readonly tags: readonly Tag[];
  /** One of those tests was edited or added, or confirms the new wording. */
  readonly isFollowed: boolean;
}

export async function requirementChangesOf(
  change: ProjectChange,
  tests: TestChanges,
): Promise<RequirementChange[]> {
  if (!earlierFilesOf(change).some(({ path }) => isMarkdown(path))) return [];
  const edits = editedRequirements(change);
  if (edits.length === 0) return [];

  const { base, head } = change;
  const { tags } = await readTags(head, filesNamingRequirements(head));
  const tagsByPlace = groupBy(
    tags.filter(({ isFixture }) => !isFixture),
    ({ citation }) => placeOf(citation, base),
  );
  const edited = new Set([
    ...tests.added.map(({ test }) => test.id),
    ...tests.kept.flatMap(({ before, after }) => (before.code === after.code ? [] : after.test.id)),
  ]);
  return edits.map(({ before, after }) => {
    const own = tagsByPlace.get(formatLocation(before.location)) ?? [];
    const follows = (tag: Tag): boolean =>
      tag.tests.some(({ id }) => edited.has(id)) ||
      (after !== undefined &&
        isConfirmed({ tag, requirement: after, before: wordingOf(before), commit: undefined }));
    return { before, after, tags: own, isFollowed: own.some(follows) };
  });
}

/** Words come before ids: a requirement that was only renumbered or moved has not changed. */
function editedRequirements(change: ProjectChange): Pick<RequirementChange, 'before' | 'after'>[] {
  const [earlier = [], later = []] = [change.base, change.head].map((project) =>
    specIndexOf(project)
      .all.filter(({ file }) => touches(change, file.path))
      .flatMap((spec) => spec.requirements()),
  );
  const wordsOf = (requirement: Requirement): string => normalizeWording(wordingOf(requirement));
  const oldWords = new Set(earlier.map(wordsOf));
  const newWords = new Set(later.filter(({ owesTest }) => owesTest).map(wordsOf));
  const rewritten = groupBy(
    later.filter((requirement) => !requirement.owesTest || !oldWords.has(wordsOf(requirement))),
    ({ id }) => id,
  );
  return earlier
    .filter((requirement) => requirement.owesTest && !newWords.has(wordsOf(requirement)))
    .map((before) => {
      const sameId = rewritten.get(before.id) ?? [];
      const { path } = before.location;
      const inPlace = sameId.find(({ location }) => earlierPathOf(change, location.path) === path);
      return { before, after: inPlace ?? (change.head.file(path) ? undefined : sameId[0]) };
    });
}

/** Where the requirement that a citation means is defined. */
function placeOf(citation: Citation, project: Project): string | undefined {
  const meant =
    citation.format === ANY_FEATURE
      ? requirementNamesOf(project).meantBy(citation)
      : specIndexOf(project).resolve(citation)?.item;
  return meant && formatLocation(meant.location);
}
