/** The features that a change calls done as a whole: a story by its status, a change by archiving it. */

import { judgementFrom, type Evidence, type JudgedClaim } from '../../../evidence/judgedClaim';
import { earlierPathOf, touches, type ProjectChange } from '../../../history/change';
import type { Project } from '../../../project/project';
import { featuresOf } from '../../../specs/formats';
import type { Feature, Status } from '../../../specs/taskLists/model';
import { isWithin } from '../../../text/paths';
import { startOfFile, type Location } from '../../../text/position';
import { judgeList, weighParts } from '../judge';
import { statusMismatch, unmergedDelta } from '../rules/records';

export async function newStatuses(change: ProjectChange): Promise<JudgedClaim[]> {
  const claims = featuresOf(change.head).map(async (feature) => {
    const location = feature.story ? newlyDone(feature, change) : newlyArchived(feature, change);
    if (!location) return [];
    const title = `${feature.name} is ${feature.story ? 'done' : 'archived'}`;
    const judgement = judgementFrom(await weighFeature(feature, change.head));
    return [{ kind: 'status', title, location, ...judgement } as const];
  });
  return (await Promise.all(claims)).flat();
}

function newlyDone(feature: Feature, change: ProjectChange): Location | undefined {
  const done = doneStatusesOf(feature).filter(({ location }) => touches(change, location.path));
  if (done.length === 0) return undefined;
  const earlierPath = earlierPathOf(change, feature.path);
  const earlier = featuresOf(change.base).filter(({ path }) => path === earlierPath);
  const doneIn = earlier.flatMap(doneStatusesOf).map(({ location }) => location.path);
  return done.find(({ location }) => !doneIn.includes(earlierPathOf(change, location.path)))
    ?.location;
}

function doneStatusesOf({ story }: Feature): Status[] {
  return [story?.status ?? [], story?.sprintStatuses ?? []].flat().filter(({ isDone }) => isDone);
}

function newlyArchived(feature: Feature, change: ProjectChange): Location | undefined {
  const file = feature.list?.file ?? feature.documents[0];
  if (!feature.change?.isArchived || !file || !touches(change, file.path)) return undefined;
  const earlierPath = earlierPathOf(change, file.path);
  const wasArchived = featuresOf(change.base).some(
    (old) => old.change?.isArchived && isWithin(old.path, earlierPath),
  );
  return wasArchived ? undefined : startOfFile(file.path);
}

async function weighFeature(feature: Feature, project: Project): Promise<Evidence[]> {
  const tasks = feature.list ? (await judgeList(project, feature, feature.list)).tasks : [];
  const mismatches = await statusMismatch.check(feature, project);
  const unmerged = await unmergedDelta.check(feature, project);
  return [
    ...weighParts(
      tasks.filter(({ task }) => task.parent === undefined),
      'task',
    ),
    ...mismatches.map(({ message, location }): Evidence => ({
      kind: 'record',
      bearing: 'doubts',
      message,
      location,
    })),
    ...unmerged.map(({ message, location }): Evidence => ({
      kind: 'record',
      bearing: 'contradicts',
      message,
      location,
      rule: unmergedDelta.id,
    })),
  ];
}
