/** BMAD: each story is one file, with its criteria and tasks. `sprint-status.yaml` lists them all. */

import { groupBy } from '../../collections';
import { lazy, memoize } from '../../memoize';
import { fileFacts } from '../../project/facts';
import type { Project } from '../../project/project';
import { folderOf, isWithin, stemOf } from '../../text/paths';
import { inScope, isInUse, taskFormat } from '../taskLists/format';
import { sprintStatusesIn } from './sprintStatus';
import { readStory } from './story';

const SPRINT_STATUS = /^(?<above>(?:[^/]+\/){0,9})sprint-status[^/]*\.ya?ml$/;
const isSprintStatus = (path: string): boolean => isInUse(SPRINT_STATUS, path);

const storyIn = fileFacts('BMAD story', (file) => ({ story: readStory(file) }));

const sprintStatusesOf = memoize((project: Project) =>
  groupBy(
    project.files(isSprintStatus).flatMap((file) => sprintStatusesIn(file, project.host)),
    ({ key }) => key,
  ),
);

export const bmadFormat = taskFormat({
  name: 'bmad',
  // Any project may have a `stories` folder, so a file there must be numbered as a story is.
  layout:
    /^(?<feature>(?<above>(?:[^/]+\/){0,9})(?:(?:implementation|sprint)[-_]artifacts\/(?:[^/]+\/){0,2}|stories\/(?:[^/]+\/)?(?=(?:story-)?[a-z]{0,4}\d{1,3}[a-z]?[-.]\d))(?<name>[^/]+)\.md)$/,
  requirementsIn: (file, host) => storyIn(file, host).story?.criteria ?? [],
  read({ name, path }, project) {
    const file = project.file(path);
    const story = file && storyIn(file, project.host).story;
    if (!story) return undefined;
    const { tasks, criteria, status, fileList } = story;
    // Another package of the repository may have a story of the same name.
    const sprintStatuses = (sprintStatusesOf(project).get(stemOf(path)) ?? []).filter(
      ({ location }) => isWithin(folderOf(folderOf(location.path)), path),
    );
    return {
      kind: 'story',
      documents: [file],
      list: { file, tasks },
      requirements: lazy(() => inScope(name, criteria)),
      story: { status, sprintStatuses, fileList },
    };
  },
});
