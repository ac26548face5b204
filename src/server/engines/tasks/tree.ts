import { groupBy } from '../../../core/collections';
import {
  featuresOf,
  judgeTaskLists,
  type Evidence,
  type Feature,
  type JudgedTask,
} from '../../../core/engines/tasks';
import { tracingOf, type Tracing } from '../../../core/engines/trace';
import { summarizeTasks } from '../../../core/service/taskSummary';
import { compareNaturally } from '../../../core/text/order';
import { formatLocation, startOfFile } from '../../../core/text/position';
import { count } from '../../../core/text/wording';
import { addressOf, childrenFrom, type Branch, type ViewContent } from '../../features/branch';
import { joinFacts } from '../../features/labels';
import type { TreeAddress } from '../../protocol';
import type { Session } from '../../session';
import { evidenceIcon, summaryLabel, taskNode } from './labels';
import { requirementsBranch } from './requirementTree';

interface Shown {
  readonly feature: Feature;
  readonly tasks: readonly JudgedTask[];
}

/** Feature → task or requirement → evidence. */
export async function taskTree({ project }: Session): Promise<ViewContent> {
  const [lists, tracing] = await Promise.all([judgeTaskLists(project), tracingOf(project)]);
  const tasksByPath = new Map(lists.map(({ feature, tasks }) => [feature.path, tasks]));
  const all = featuresOf(project)
    .map((feature) => ({ feature, tasks: tasksByPath.get(feature.path) ?? [] }))
    .sort((a, b) => compareNaturally(a.feature.name, b.feature.name));
  const byShelf = groupBy(all, ({ feature }) => shelfOf(feature));
  const current = (byShelf.get(undefined) ?? []).map((each) => featureBranch(tracing, each));
  const shelves = SHELVES.flatMap((shelf) => {
    const features = byShelf.get(shelf);
    return features ? shelfBranch(tracing, shelf, features) : [];
  });
  return { branches: [...current, ...shelves] };
}

export function featureAddress(session: Session, feature: Feature, ...keys: string[]): TreeAddress {
  const shelf = shelfOf(feature);
  return addressOf('tasks', session, ...(shelf ? [shelf] : []), feature.path, ...keys);
}

/** OpenSpec's archive and living specs would bury the changes that are under way. */
const SHELVES = ['Living specs', 'Archive'] as const;
type Shelf = (typeof SHELVES)[number];

function shelfOf({ kind, change }: Feature): Shelf | undefined {
  if (kind === 'capability') return 'Living specs';
  return change?.isArchived ? 'Archive' : undefined;
}

function shelfBranch(tracing: Tracing, shelf: Shelf, features: readonly Shown[]): Branch {
  const tasks = features.flatMap((each) => each.tasks);
  return {
    key: shelf,
    label: shelf,
    description: joinFacts([
      ...summarizeTasks(tasks).doubts,
      count(features.length, shelf === 'Archive' ? 'change' : 'spec'),
    ]),
    icon: { id: shelf === 'Archive' ? 'archive' : 'library' },
    children: childrenFrom(features, (each) => featureBranch(tracing, each)),
  };
}

function featureBranch(tracing: Tracing, { feature, tasks }: Shown): Branch {
  const { name, path, list, documents } = feature;
  const { progress, doubts } = summarizeTasks(tasks);
  const { text, icon } = summaryLabel(tasks);
  const file = list?.file ?? documents[0];
  const hasTasks = tasks.length > 0;
  return {
    key: path,
    label: name,
    description: hasTasks ? joinFacts([...doubts, progress]) : undefined,
    tooltip: hasTasks ? `${path}\n${text}` : path,
    icon: hasTasks ? icon : { id: 'book' },
    location: file && startOfFile(file.path),
    children: () => {
      const requirements = requirementsBranch(tracing, feature, tasks);
      if (!hasTasks) return requirements?.children?.() ?? [];
      return [...(requirements ? [requirements] : []), ...taskBranches(tasks, undefined)];
    },
  };
}

/** The tasks that are part of the task at one index, or of none. */
function taskBranches(tasks: readonly JudgedTask[], parent: number | undefined): Branch[] {
  return tasks.flatMap((judged, index) => {
    if (judged.task.parent !== parent) return [];
    const hasSubTasks = tasks.some(({ task }) => task.parent === index);
    const evidence = judged.evidence.filter(({ kind }) => kind !== 'sub-task');
    const children = (): Branch[] => [
      ...taskBranches(tasks, index),
      ...evidence.map(evidenceBranch),
    ];
    return {
      ...taskNode(judged, index),
      children: hasSubTasks || evidence.length > 0 ? children : undefined,
    };
  });
}

function evidenceBranch(evidence: Evidence, index: number): Branch {
  const { message, location } = evidence;
  return {
    key: `evidence ${index}`,
    label: message,
    tooltip: location ? `${message}\n${formatLocation(location)}` : message,
    icon: evidenceIcon(evidence),
    location,
  };
}
