/** Starting and superseding ADRs, in whichever formats a project keeps them. */

import {
  markSuperseded,
  newPlainAdr,
  nextPrefix,
  noteSupersedes,
  plainSeriesOf,
  type PlainSeries,
} from '../../engines/adr';
import { newBrief, newVersionedAdr, nextVersion } from '../../engines/audit';
import type { NewFile } from '../../findings/finding';
import { frontMatterOf, setFields } from '../../markdown/frontMatter';
import type { Project } from '../../project/project';
import { UserError } from '../../project/userError';
import { catalogOf } from '../../specs/gzkit';
import { adrIdOf, type Adr } from '../../specs/gzkit/adr';
import { plainAdrsOf } from '../../specs/plainAdr';
import { formatOf } from '../../specs/plainAdr/layout';
import { readPlainAdr, type PlainAdr } from '../../specs/plainAdr/plainAdr';
import { applyEdits, type TextEdit } from '../../text/edit';
import { folderOf, joinPath } from '../../text/paths';
import { SourceFile } from '../../text/sourceFile';

/** Edits by path, and an optional new file. */
export interface ProjectEdit {
  readonly create?: NewFile;
  readonly edits: ReadonlyMap<string, readonly TextEdit[]>;
}

/** ADRs that share one numbering. */
export interface Series {
  readonly key: string;
  readonly label: string;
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

/** The project's series or, if it has no ADRs, the series that it could start. */
export function seriesOf(project: Project): Series[] {
  const hasVersioned = catalogOf(project).adrs.length > 0;
  const plain = plainSeriesOf(project).filter(({ adrs }) => adrs.length > 0 || !hasVersioned);
  const hasNoAdrs = !hasVersioned && plain.length === 0;
  return [
    ...(hasNoAdrs ? DEFAULT_SERIES : plain).map((series) => plainSeries(project, series)),
    ...(hasVersioned || hasNoAdrs ? (['feature', 'foundation'] as const) : []).map((kind) => ({
      key: kind,
      label: `A ${kind} ADR, with briefs and an audit`,
      next: `ADR-${nextVersion(project, kind)}`,
      start: (title: string) => newVersionedAdr(project, kind, title),
    })),
  ];
}

function plainSeries(project: Project, series: PlainSeries): Series {
  return {
    key: `${series.folder}/`,
    label: `A ${FORMAT_NAMES[series.format]} ADR`,
    next: `${joinPath(series.folder, nextPrefix(series, project.host.now()))}…`,
    start: (title) => newPlainAdr(project, series, title),
  };
}

export function startAdr(project: Project, key: string, title: string): NewFile {
  const file = seriesOf(project)
    .find((series) => series.key === key)
    ?.start(title);
  if (!file) throw new UserError('That series of ADRs is gone.');
  if (project.file(file.path)) throw new UserError(`${file.path} exists already.`);
  return file;
}

export function startBrief(project: Project, adrPath: string, title: string): ProjectEdit {
  const adr = catalogOf(project).adrs.find(
    ({ file, kind }) => file.path === adrPath && kind !== 'pool',
  );
  if (!adr) throw new UserError('A brief belongs to an ADR with a version, such as ADR-0.1.0.');
  const { brief, row } = newBrief(project, adr, title);
  return { create: brief, edits: new Map([[adrPath, [row]]]) };
}

/** The successor is an ADR that exists, or a new one in the same series. */
export function supersede(
  project: Project,
  oldPath: string,
  by: { readonly path: string } | { readonly title: string },
): ProjectEdit {
  const plainAt = (path: string): PlainAdr | undefined =>
    plainAdrsOf(project).find(({ file }) => file.path === path);
  const versionedAt = (path: string): Adr | undefined =>
    catalogOf(project).adrs.find(({ file }) => file.path === path);
  const [plain, versioned] = [plainAt(oldPath), versionedAt(oldPath)];
  const key = plain
    ? `${folderOf(oldPath)}/`
    : versioned?.kind === 'foundation'
      ? 'foundation'
      : 'feature';
  const created = 'title' in by ? startAdr(project, key, by.title) : undefined;
  const file = created
    ? new SourceFile(created.path, created.text)
    : 'path' in by
      ? project.file(by.path)
      : undefined;
  const isSameKind =
    created !== undefined || (plain ? plainAt : versionedAt)(file?.path ?? '') !== undefined;
  if (!file || file.path === oldPath || !isSameKind)
    throw new UserError('An ADR is superseded by another of its own kind.');

  let oldEdits: TextEdit[], newEdits: TextEdit[];
  if (plain) {
    const successor = plainAt(file.path) ?? readPlainAdr(file)(formatOf(file) ?? plain.format);
    [oldEdits, newEdits] = [markSuperseded(plain, successor), noteSupersedes(successor, plain)];
  } else if (versioned) {
    const earlier = frontMatterOf(file).fields.get('supersedes')?.values ?? [];
    oldEdits = setFields(versioned.file, { status: 'Superseded', superseded_by: adrIdOf(file) });
    newEdits = setFields(file, { supersedes: [...earlier, versioned.id].join(', ') });
  } else throw new UserError(`${oldPath} is not an ADR.`);

  const edits = new Map([[oldPath, oldEdits]]);
  return created
    ? { create: { ...created, text: applyEdits(file, newEdits) }, edits }
    : { edits: edits.set(file.path, newEdits) };
}
