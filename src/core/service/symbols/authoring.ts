/** Starting and superseding ADRs, in whichever formats a project keeps them. */

import {
  newPlainAdr,
  nextPrefix,
  plainSeriesOf,
  plainSuccession,
  planSuccession,
  versionedSuccession,
  type PlainSeries,
  type SuccessionPlan,
} from '../../engines/adr';
import {
  newBrief,
  newVersionedAdr,
  newWork,
  nextVersion,
  plannedWorkOf,
  starterThresholds,
  thresholdsOf,
} from '../../engines/audit';
import type { NewFile } from '../../findings/finding';
import type { Project } from '../../project/project';
import { UserError } from '../../project/userError';
import { catalogOf } from '../../specs/gzkit';
import { readAdr, type Adr } from '../../specs/gzkit/adr';
import { shortId } from '../../specs/gzkit/ids';
import { plainAdrsOf } from '../../specs/plainAdr';
import { formatOf } from '../../specs/plainAdr/layout';
import { readPlainAdr } from '../../specs/plainAdr/plainAdr';
import { applyEdits, type TextEdit } from '../../text/edit';
import { folderOf, joinPath } from '../../text/paths';
import { SourceFile } from '../../text/sourceFile';
import { slugOf } from '../../text/wording';

/** Edits by path, and an optional new file. */
export interface ProjectEdit {
  readonly create?: NewFile;
  /** The thresholds file, if the new record needs one and the project has none. */
  readonly thresholds?: NewFile | undefined;
  readonly edits: ReadonlyMap<string, readonly TextEdit[]>;
  /** What the user must agree to first, because the edit takes something away. */
  readonly question?: string | undefined;
}

/** ADRs that share one numbering. */
export interface Series {
  readonly key: string;
  readonly label: string;
  /** What choosing it means, for someone who has written no ADR yet. */
  readonly detail: string;
  readonly next: string;
  readonly start: (title: string) => NewFile;
}

const FORMAT_NAMES = {
  nygard: 'Nygard',
  madr: 'MADR',
  log4brains: 'log4brains',
  own: 'plain',
};
const DEFAULT_SERIES: readonly PlainSeries[] = [
  { folder: 'docs/adr', format: 'nygard', adrs: [] },
  { folder: 'docs/decisions', format: 'madr', adrs: [] },
];

const KIND_DETAILS = {
  feature: 'A decision and the work that carries it out, which is audited against your tests.',
  foundation: 'The same, for groundwork that features depend on.',
};

/** The series that a new ADR can join or start, the project's own first. */
export function seriesOf(project: Project): Series[] {
  const hasVersioned = catalogOf(project).adrs.length > 0;
  const own = plainSeriesOf(project).filter(({ adrs }) => adrs.length > 0 || !hasVersioned);
  const starters = hasVersioned || own.length > 0 ? [] : DEFAULT_SERIES;
  // These are always offered, since only they can have briefs.
  const versioned = (['feature', 'foundation'] as const).map((kind) => ({
    key: kind,
    label: `A ${kind} ADR`,
    detail: KIND_DETAILS[kind],
    next: `ADR-${nextVersion(project, kind)}`,
    start: (title: string) => newVersionedAdr(project, kind, title),
  }));
  const asSeries = (series: PlainSeries): Series => plainSeries(project, series);
  return [...own.map(asSeries), ...versioned, ...starters.map(asSeries)];
}

function plainSeries(project: Project, series: PlainSeries): Series {
  return {
    key: `${series.folder}/`,
    label: `A ${FORMAT_NAMES[series.format]} ADR`,
    detail: 'A decision alone, with no briefs and no audit.',
    next: `${joinPath(series.folder, nextPrefix(series, project.host.now()))}…`,
    start: (title) => newPlainAdr(project, series, title),
  };
}

/** The key `plain` stands for the project's first series of plain ADRs. */
export function startAdr(project: Project, key: string, title: string): NewFile {
  const [firstPlain] = [...plainSeriesOf(project), ...DEFAULT_SERIES];
  const series =
    key === 'plain' && firstPlain
      ? plainSeries(project, firstPlain)
      : seriesOf(project).find((each) => each.key === key);
  const file = series?.start(title);
  if (!file) throw new UserError('That series of ADRs is gone.');
  if (project.file(file.path)) throw new UserError(`${file.path} exists already.`);
  return file;
}

/** An ADR that is audited would begin with an error if the thresholds file were missing. */
export function newAdrEdit(project: Project, key: string, title: string): ProjectEdit {
  const needsThresholds = key in KIND_DETAILS && thresholdsOf(project).isMissing;
  return {
    create: startAdr(project, key, title),
    thresholds: needsThresholds ? starterThresholds(project) : undefined,
    edits: new Map(),
  };
}

/** The work that the ADR lists, and that has no brief yet. */
export function unbriefedWork(project: Project, adrPath: string): { id: string; title: string }[] {
  return plannedWorkOf(project, briefedAdrAt(project, adrPath)).map(({ id, title }) => ({
    id,
    title,
  }));
}

/** Takes up the planned work that has this id or title. Any other title is new work, with a new row. */
export function startBrief(project: Project, adrPath: string, idOrTitle: string): ProjectEdit {
  const adr = briefedAdrAt(project, adrPath);
  const planned = plannedWorkOf(project, adr);
  const isMeant = (name: string): boolean =>
    slugOf(name) !== '' && slugOf(name) === slugOf(idOrTitle);
  const work =
    planned.find(({ id, title }) => [id, shortId(id), title].some(isMeant)) ??
    newWork(project, adr, idOrTitle);
  const create = newBrief(project, adr, work);
  if (project.file(create.path)) throw new UserError(`${create.path} exists already.`);
  return { create, edits: new Map(work.edits.length > 0 ? [[adrPath, work.edits]] : []) };
}

function briefedAdrAt(project: Project, path: string): Adr {
  const adr = recordAt(catalogOf(project).adrs, path);
  if (adr && adr.kind !== 'pool') return adr;
  throw new UserError('A brief belongs to an ADR with a version, such as ADR-0.1.0.');
}

/** The successor is an ADR that exists, or a new one in the same series. */
export function supersede(
  project: Project,
  oldPath: string,
  by: { readonly path: string } | { readonly title: string },
): ProjectEdit {
  if ('path' in by) return asking(planFor(project, oldPath, by.path));

  const kind = recordAt(catalogOf(project).adrs, oldPath)?.kind;
  const key = kind === undefined ? `${folderOf(oldPath)}/` : kind === 'pool' ? 'feature' : kind;
  const { path, text } = startAdr(project, key, by.title);
  const draft = new SourceFile(path, text);
  const plan = planFor(project, oldPath, draft);
  const create = { path, text: applyEdits(draft, plan.edits.get(path) ?? []) };
  plan.edits.delete(path);
  return { ...asking(plan), create };
}

/** `successor` is a record's path, or the file of one that is yet to be written. */
function planFor(
  project: Project,
  oldPath: string,
  successor: string | SourceFile,
): SuccessionPlan {
  const [plainAdrs, catalog] = [plainAdrsOf(project), catalogOf(project)];
  const [plain, versioned] = [recordAt(plainAdrs, oldPath), recordAt(catalog.adrs, oldPath)];
  const find = <Each extends { file: SourceFile }>(
    records: readonly Each[],
    read: (draft: SourceFile) => Each,
  ): Each => {
    const found = typeof successor === 'string' ? recordAt(records, successor) : read(successor);
    if (found && successor !== oldPath) return found;
    throw new UserError('An ADR is superseded by another of its own kind.');
  };
  if (plain) {
    const next = find(plainAdrs, (draft) => readPlainAdr(draft)(formatOf(draft) ?? plain.format));
    return planSuccession(plainSuccession(plainAdrs), plain, next);
  }
  if (!versioned) throw new UserError(`${oldPath} is not an ADR.`);
  const next = find(catalog.adrs, (draft) => readAdr(draft, project.host));
  return planSuccession(versionedSuccession(catalog), versioned, next);
}

function asking({ edits, replaced }: SuccessionPlan): ProjectEdit {
  if (replaced.length === 0) return { edits };
  return {
    edits,
    question: `This ADR is superseded by ${replaced.join(' and ')} already. Replace that successor?`,
  };
}

function recordAt<Each extends { file: SourceFile }>(
  records: readonly Each[],
  path: string,
): Each | undefined {
  return records.find(({ file }) => file.path === path);
}
