/** Makes a `SpecFormat` of a reader of features. */

import { groupBy, unique } from '../../collections';
import { lazy } from '../../memoize';
import type { Host } from '../../project/ports';
import type { Project } from '../../project/project';
import { relativePath } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import type { SpecFormat } from '../format';
import type { Requirement, Spec, WorkItem } from '../model';
import { requirementsCited } from './citations';
import type { Feature, Task, TaskFormatName } from './model';

export type TaskFormat = SpecFormat<readonly Feature[]> &
  Pick<FeatureReader, 'name' | 'requirementsIn'>;

/** A requirement as one file gives it, before its feature has a name. */
export type Unscoped<Scoped extends Requirement = Requirement> = Omit<Scoped, 'scope'>;

/** Where one feature is, and the paths of its files. */
export interface Place {
  readonly name: string;
  readonly path: string;
  readonly paths: readonly string[];
}

export interface FeatureReader {
  readonly name: TaskFormatName;
  /**
   * Matches the path of each file of a feature. Its groups are `above`, the folders above the
   * format's own, `feature`, the path of the feature, and `name`.
   */
  readonly layout: RegExp;
  /** Reads any version of a document that defines requirements. */
  readonly requirementsIn: (file: SourceFile, host: Host) => readonly Unscoped[];
  /** Undefined when the files turn out to be no feature. */
  read(place: Place, project: Project): Omit<Feature, 'format' | 'name' | 'path'> | undefined;
}

/** Frameworks keep templates in such folders, and tools keep whole spec trees there to test with. */
const NOT_IN_USE =
  /(?:^|\/)(?:tests?|__tests__|testdata|(?:__|test-)?fixtures?(?:__)?|templates?|_bmad|\.bmad[\w-]*|\.claude|\.cursor|\.codex)\//i;

export function taskFormat(reader: FeatureReader): TaskFormat {
  return {
    name: reader.name,
    requirementsIn: reader.requirementsIn,
    matches: (path) => isInUse(reader.layout, path),
    read: (paths, project) =>
      placesOf(paths, reader.layout).flatMap((place) => {
        const feature = reader.read(place, project);
        return feature
          ? { ...feature, format: reader.name, name: place.name, path: place.path }
          : [];
      }),
    specsIn: (features) => features.flatMap(specsOf),
  };
}

export function isInUse(layout: RegExp, path: string): boolean {
  const groups = layout.exec(path)?.groups;
  return groups !== undefined && !NOT_IN_USE.test(groups.above ?? '');
}

export function inScope<Each>(scope: string, items: readonly Each[]): (Each & { scope: string })[] {
  return items.map((item) => ({ ...item, scope }));
}

function placesOf(paths: readonly string[], layout: RegExp): Place[] {
  const partOf = (path: string, group: string): string => layout.exec(path)?.groups?.[group] ?? '';
  const places = [...groupBy(paths, (path) => partOf(path, 'feature'))].map(([path, own]) => ({
    name: partOf(own[0] ?? '', 'name'),
    path,
    paths: own,
  }));
  const byName = groupBy(places, ({ name }) => name);
  return places.map((place) =>
    byName.get(place.name)?.length === 1 ? place : { ...place, name: place.path },
  );
}

/** One spec for each file. The first has the feature's name, and the others are parts of it. */
function specsOf(feature: Feature): Spec[] {
  const { name, documents, list } = feature;
  return unique([...documents, ...(list ? [list.file] : [])]).map((file, index) => ({
    scope: name,
    id: index === 0 ? name : `${name}/${relativePath(feature.path, file.path)}`,
    kind: documents.includes(file) ? feature.kind : 'task list',
    file,
    status: feature.story?.status?.value ?? (feature.change?.isArchived ? 'archived' : undefined),
    parentId: index === 0 ? undefined : name,
    requirements: lazy(() =>
      feature.requirements().filter(({ location }) => location.path === file.path),
    ),
    workItems: lazy(() =>
      file === list?.file ? list.tasks.flatMap((task) => workItemOf(feature, task)) : [],
    ),
  }));
}

/** A task without an id cannot be cited. Kiro's task 2.1 is not its criterion 2.1. */
function workItemOf(
  feature: Feature,
  { id, title, location, isDone, citations }: Task,
): WorkItem[] {
  if (id === undefined) return [];
  return [
    {
      scope: feature.name,
      id: /^\d/.test(id) ? `Task ${id}` : id,
      title,
      location,
      requirements: unique(citations.flatMap((cited) => requirementsCited(feature, cited.id))),
      claims: [{ source: 'checkbox', id, isDone, location }],
    },
  ];
}
