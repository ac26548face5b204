import { unique } from '../../../collections';
import { symbolsOfVersion } from '../../../graph/buildGraph';
import type { CodeSymbol } from '../../../graph/model';
import type { Change, FileDiff, Repository } from '../../../project/ports';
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

/** The definitions that a change touches. Each side's hunks are laid over that side's own text. */
export async function diffObjective(written: string, around: Surroundings): Promise<Objective> {
  const change = readChange(written);
  const repository = await around.project.host.repository().catch((error: unknown) => {
    throw new NoDossier('invalid_input', `A diff needs git, but ${messageOf(error)}.`);
  });
  const files = await repository.diffs
    .ofChange(change, SOURCE_PATHSPECS)
    .catch((error: unknown) => {
      throw new NoDossier('invalid_input', `${written}: ${messageOf(error)}`);
    });
  if (!files)
    throw new NoDossier(
      'invalid_input',
      `${written}: there is no such revision in this repository.`,
    );

  const added = change === 'working' ? await repository.diffs.untracked(SOURCE_PATHSPECS) : [];
  const changed = await Promise.all(
    files.map((file) => selectionsIn(file, change, repository, around)),
  );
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

function readChange(written: string): Change {
  if (written === '' || written === 'working') return 'working';
  if (written === 'staged') return written;
  const [, from, dots, to] = /^(.*?)(\.{2,3})(?!\.)(.*)$/s.exec(written) ?? [];
  if (dots === undefined) return { to: written };
  return { from: from || 'HEAD', to: to || 'HEAD', isFromMergeBase: dots === '...' };
}

async function selectionsIn(
  { path, oldPath, blob, oldBlob, hunks }: FileDiff,
  change: Change,
  repository: Repository,
  { project, network }: Surroundings,
): Promise<TargetSymbol[]> {
  const name = path ?? oldPath ?? '';
  const version = async (id: string | undefined): Promise<readonly CodeSymbol[]> =>
    id === undefined
      ? []
      : symbolsOfVersion(project, new SourceFile(name, await repository.readBlob(id)));
  const [before, after] = await Promise.all([
    version(oldBlob),
    change === 'working' ? network.definitionsIn(name) : version(blob),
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
