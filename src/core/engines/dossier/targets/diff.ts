import { unique } from '../../../collections';
import { symbolsOfVersion } from '../../../graph/buildGraph';
import type { CodeSymbol } from '../../../graph/model';
import { fileAt, mergeBase, resolveCommit } from '../../../history/change';
import { INDEX, WORKING_TREE, type FileDiff } from '../../../project/ports';
import type { Project } from '../../../project/project';
import { UserError } from '../../../project/userError';
import { SourceFile } from '../../../text/sourceFile';
import { messageOf } from '../../../text/wording';
import { NoDossier } from '../outcome';
import { SOURCE_PATHSPECS } from '../past';
import {
  definitionAt,
  settle,
  type Objective,
  type Surroundings,
  type TargetSymbol,
} from './objective';

/** Two versions of the project. There is no `from` for a first commit. */
interface VersionRange {
  readonly from: string | undefined;
  readonly to: string;
}

/** The definitions that a change touches. Each side's hunks are laid over that side's own text. */
export async function diffObjective(written: string, around: Surroundings): Promise<Objective> {
  const { repository, revisions } = around.project.host;
  await repository().catch((error: unknown) => {
    throw new NoDossier('invalid_input', `A diff needs git, but ${messageOf(error)}.`);
  });
  const refuse = (error: unknown): never => {
    const prefix = error instanceof UserError ? '' : `${written}: `;
    throw new NoDossier('invalid_input', prefix + messageOf(error));
  };
  const range = await resolveRange(written, around.project).catch(refuse);
  const files = await revisions.diff(range.from, range.to, SOURCE_PATHSPECS).catch(refuse);

  const added = range.to === WORKING_TREE ? await revisions.untracked(SOURCE_PATHSPECS) : [];
  const changed = await Promise.all(files.map((file) => symbolsChangedIn(file, range, around)));
  return {
    kind: 'diff',
    name: `diff:${written || 'working'}`,
    paths: unique([...files.flatMap(({ path }) => path ?? []), ...added]).filter((path) =>
      around.project.file(path),
    ),
    selections: settle([
      ...changed.flat(),
      ...added.flatMap((path) =>
        around.network.definitionsIn(path).map((symbol) => ({ symbol, via: 'added' })),
      ),
    ]),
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

async function symbolsChangedIn(
  { path, oldPath, hunks }: FileDiff,
  range: VersionRange,
  { project, network }: Surroundings,
): Promise<TargetSymbol[]> {
  if (hunks.length === 0) return [];
  // Both versions get the newer path, so that a symbol has one id across a rename.
  const name = path ?? oldPath ?? '';
  const symbolsAt = async (version?: string, at?: string): Promise<readonly CodeSymbol[]> => {
    const file = version && at ? await fileAt(project, version, at) : undefined;
    return file ? symbolsOfVersion(project, new SourceFile(name, file.text)) : [];
  };
  const [before, after] = await Promise.all([
    symbolsAt(range.from, oldPath),
    range.to === WORKING_TREE ? network.definitionsIn(name) : symbolsAt(range.to, path),
  ]);
  const on = (symbols: readonly CodeSymbol[], from: number, lines: number): CodeSymbol[] =>
    Array.from(
      { length: lines },
      (_, offset) => definitionAt(symbols, from + offset + 1) ?? [],
    ).flat();
  const touched = hunks.flatMap(([oldFrom, removed, from, added]) => [
    ...on(after, from, added),
    ...on(before, oldFrom, removed),
  ]);

  const has = (symbols: readonly CodeSymbol[], { id }: CodeSymbol): boolean =>
    symbols.some((each) => each.id === id);
  return unique(touched).map((symbol) => {
    const today = network.symbol(symbol.id);
    const via = !has(after, symbol)
      ? 'deleted'
      : !today
        ? 'changed, and gone since'
        : has(before, symbol)
          ? 'changed'
          : 'added';
    return { symbol: today ?? symbol, via };
  });
}
