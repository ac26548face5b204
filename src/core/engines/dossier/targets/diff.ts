import { unique } from '../../../collections';
import { symbolsOfVersion } from '../../../graph/buildGraph';
import type { CodeSymbol } from '../../../graph/model';
import { changeSince, fileAt, mergeBase, resolveCommit } from '../../../history/change';
import { lazy } from '../../../memoize';
import { INDEX, WORKING_TREE, type FileDiff } from '../../../project/ports';
import type { Project } from '../../../project/project';
import { UserError } from '../../../project/userError';
import { SourceFile } from '../../../text/sourceFile';
import { messageOf } from '../../../text/wording';
import { NoDossier } from '../outcome';
import { SOURCE_PATHSPECS } from '../past';
import { brokenCalls } from './brokenCalls';
import {
  definitionAt,
  settle,
  type Objective,
  type Surroundings,
  type TargetSymbol,
} from './objective';
import { pairRenames, type Version } from './renames';

/** Two versions of the project. There is no `from` for a first commit. */
interface VersionRange {
  readonly from: string | undefined;
  readonly to: string;
}

/** The definitions that a change touches. Each side's hunks are laid over that side's own text. */
export async function diffObjective(written: string, around: Surroundings): Promise<Objective> {
  const { project } = around;
  const { repository, revisions } = project.host;
  await repository().catch((error: unknown) => {
    throw new NoDossier('invalid_input', `A diff needs git, but ${messageOf(error)}.`);
  });
  const refuse = (error: unknown): never => {
    const prefix = error instanceof UserError ? '' : `${written}: `;
    throw new NoDossier('invalid_input', prefix + messageOf(error));
  };
  const range = await resolveRange(written, project).catch(refuse);
  const files = await revisions.diff(range.from, range.to, SOURCE_PATHSPECS).catch(refuse);

  const added = range.to === WORKING_TREE ? await revisions.untracked(SOURCE_PATHSPECS) : [];
  const isUncommitted = range.to === WORKING_TREE || range.to === INDEX;
  const later = isUncommitted ? [] : await revisions.diff(range.to, WORKING_TREE, SOURCE_PATHSPECS);
  const laterPaths = new Map(later.map(({ oldPath, path }) => [oldPath, path]));
  const pathToday = (path: string): string => laterPaths.get(path) ?? path;

  const changes = await Promise.all(
    [...files, ...added.map((path) => ({ path, hunks: [] }))].map((file) =>
      readChange(file, pathToday, range, around),
    ),
  );
  const gone = changes.flatMap((each) => each.gone);
  const successors = pairRenames(
    gone,
    changes.flatMap((each) => each.fresh),
  );
  const { from } = range;
  const change = lazy(async () =>
    from === undefined ? undefined : changeSince(project, await resolveCommit(project, from)),
  );
  const base = gone.length > 0 ? (await change())?.base : undefined;
  return {
    kind: 'diff',
    name: `diff:${written || 'working'}`,
    paths: unique([...files.flatMap(({ path }) => path ?? []), ...added].map(pathToday)).filter(
      (path) => project.file(path),
    ),
    selections: settle(selectionsOf(changes, successors, around)),
    change: isUncommitted ? await change() : undefined,
    brokenCalls: base ? await brokenCalls(gone, successors, base, around) : [],
  };
}

/** `working`, `staged`, `REV`, `A..B` or `A...B`. */
async function resolveRange(written: string, project: Project): Promise<VersionRange> {
  if (written === '' || written === WORKING_TREE) return { from: 'HEAD', to: WORKING_TREE };
  if (written === INDEX) return { from: 'HEAD', to: INDEX };
  const [, left, dots, right] = /^(.*?)(\.{2,3})(?!\.)(.*)$/s.exec(written) ?? [];
  if (dots === undefined) {
    const to = await resolveCommit(project, written);
    return { from: await project.host.revisions.resolve(`${to}^`), to };
  }
  const [from, to] = [left || 'HEAD', right || 'HEAD'];
  return {
    from: await (dots === '...' ? mergeBase(project, from, to) : resolveCommit(project, from)),
    to: await resolveCommit(project, to),
  };
}

/** What a change did to one file's definitions. Those of a moved file are all gone, and all fresh. */
interface FileChange {
  readonly gone: readonly Version[];
  readonly fresh: readonly Version[];
  readonly edited: readonly CodeSymbol[];
}

async function readChange(
  { path, oldPath, hunks }: FileDiff,
  pathToday: (path: string) => string,
  range: VersionRange,
  { project, network }: Surroundings,
): Promise<FileChange> {
  // A definition goes by the path that its file has today, so that today's graph knows it.
  const newName = path === undefined ? undefined : pathToday(path);
  const oldName = oldPath === path ? newName : oldPath;
  const read = async (version?: string, at?: string, name = ''): Promise<Version[]> => {
    const isToday = version === WORKING_TREE;
    const file = version && at && (isToday ? project.file(at) : await fileAt(project, version, at));
    if (!file) return [];
    const symbols = isToday
      ? network.definitionsIn(name)
      : await symbolsOfVersion(project, new SourceFile(name, file.text));
    return symbols.map((symbol) => ({ symbol, path: at, text: file.slice(symbol.parts[0]) }));
  };
  const [before, after] = await Promise.all([
    read(range.from, oldPath, oldName),
    read(range.to, path, newName),
  ]);
  const on = (versions: readonly Version[], from: number, lines: number): string[] => {
    const symbols = versions.map(({ symbol }) => symbol);
    return Array.from(
      { length: lines },
      (_, offset) => definitionAt(symbols, from + offset + 1)?.id ?? [],
    ).flat();
  };
  const touched = new Set(
    hunks.flatMap(([oldFrom, removed, from, added]) => [
      ...on(after, from, added),
      ...on(before, oldFrom, removed),
    ]),
  );
  const [earlier, now] = [before, after].map((all) => new Set(all.map(({ symbol }) => symbol.id)));
  return {
    gone: before.filter(({ symbol }) => !now?.has(symbol.id)),
    fresh: after.filter(({ symbol }) => !earlier?.has(symbol.id)),
    edited: after
      .map(({ symbol }) => symbol)
      .filter(({ id }) => touched.has(id) && earlier?.has(id)),
  };
}

function selectionsOf(
  changes: readonly FileChange[],
  successors: ReadonlyMap<Version, Version>,
  { network }: Surroundings,
): TargetSymbol[] {
  const predecessors = new Map([...successors].map(([old, fresh]) => [fresh, old]));
  const today = (symbol: CodeSymbol, via: string): TargetSymbol => {
    const found = network.symbol(symbol.id);
    return found ? { symbol: found, via } : { symbol, via: 'changed, and gone since' };
  };
  const originOf = (version: Version): string => {
    const old = predecessors.get(version);
    if (!old) return 'added';
    const { name } = old.symbol;
    if (name === version.symbol.name) return `moved from ${old.path}`;
    return `renamed from ${name}${old.path === version.path ? '' : ` in ${old.path}`}`;
  };
  return changes.flatMap(({ gone, fresh, edited }) => [
    ...edited.map((symbol) => today(symbol, 'changed')),
    ...fresh.map((version) => today(version.symbol, originOf(version))),
    ...gone
      .filter((version) => !successors.has(version))
      .map(({ symbol }) => ({ symbol: network.symbol(symbol.id) ?? symbol, via: 'deleted' })),
  ]);
}
