/** What a change did to the specs, and to the code that they govern. */

import type { Report } from '../../../findings/rule';
import { testName } from '../../../tests/projectTags';
import { startOfFile, type Location } from '../../../text/position';
import { count } from '../../../text/wording';
import type { RequirementChange } from '../requirements';
import { reportEach, type VerifyRule } from './verifyRule';

const rewordedRequirement: VerifyRule = {
  id: 'verify/reworded-requirement',
  severity: 'warning',
  summary: 'A change rewords a requirement, but none of the tests that cite it.',
  advice:
    'Bring its tests in line with the new wording. If they still hold, say so with the quick fix on their tag. It is only a note when no test cites the requirement.',
  check: ({ requirements }) =>
    reportUnfollowed(
      requirements.filter(({ after, isFollowed }) => after?.owesTest && !isFollowed),
      'reworded',
    ),
};

const removedRequirement: VerifyRule = {
  id: 'verify/removed-requirement',
  severity: 'warning',
  summary:
    'A change removes a requirement or marks it as needing no test, but leaves the tests that cite it.',
  advice:
    'Put the requirement back, or take out its tests or their tags. It is only a note when no test cites the requirement.',
  check: ({ requirements }) => [
    ...reportUnfollowed(
      requirements.filter(({ after, isFollowed }) => !after && !isFollowed),
      'removed',
    ),
    ...reportUnfollowed(
      requirements.filter(({ after, isFollowed }) => after?.owesTest === false && !isFollowed),
      'marked as needing no test',
    ),
  ],
};

export const REQUIREMENT_RULES = [rewordedRequirement, removedRequirement];

export const unreachedCode: VerifyRule = {
  id: 'verify/unreached-code',
  severity: 'info',
  summary: 'No test reaches code that the change adds or edits, even through other code.',
  advice: 'Add a test that calls it.',
  check: ({ selection, change }) =>
    reportEach(
      selection.unreached,
      ({ path }) => path,
      ({ path, name, line }, others) => {
        const file = change.head.file(path);
        return {
          location: file?.locate(file.line(line - 1)) ?? startOfFile(path),
          message: `No test reaches ${name}${others > 0 ? `, or ${others} more in its file` : ''}.`,
        };
      },
    ),
};

function reportUnfollowed(changes: readonly RequirementChange[], how: string): Report[] {
  const cited = changes.flatMap(({ tags: [tag, ...others], ...change }): Report[] => {
    if (!tag) return [];
    const tests =
      others.length > 0 ? `its ${count(others.length + 1, 'test')}, such as` : 'its test';
    return [
      {
        location: placeOf(change),
        message: `${change.before.id} was ${how}, but ${tests} "${testName(tag)}" in ${tag.file.path} did not change.`,
      },
    ];
  });
  const uncited = reportEach(
    changes.filter(({ tags }) => tags.length === 0),
    (change) => placeOf(change).path,
    (first, others) => ({
      location: placeOf(first),
      severity: 'info',
      message:
        others > 0
          ? `Requirement ${first.before.id} and ${others} more were ${how}. No test cites them.`
          : `Requirement ${first.before.id} was ${how}. No test cites it.`,
    }),
  );
  return [...cited, ...uncited];
}

function placeOf({ before, after }: Pick<RequirementChange, 'before' | 'after'>): Location {
  return after?.location ?? startOfFile(before.location.path);
}
