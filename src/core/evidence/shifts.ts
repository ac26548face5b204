/** Citations by position, whose meaning moves when a requirement is put in or taken out above. */

import { groupBy } from '../collections';
import { historyOf, type History } from '../history/history';
import { memoize } from '../memoize';
import type { Commit, Host } from '../project/ports';
import { compareNaturally } from '../text/order';
import type { Location } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import type { Rename } from './rewordings';

export interface PositionCitation {
  readonly id: string;
  readonly file: SourceFile;
  readonly location: Location;
}

/**
 * The move, since the citation's line was last written, that changed what it means: that of the
 * requirement which had its id or, if that one is gone, of the one which took the id over.
 */
export async function shiftOf(
  { id, file, location }: PositionCitation,
  renames: readonly Rename[],
  host: Host,
): Promise<Rename | undefined> {
  if (!renames.some((rename) => rename.formerId === id || rename.id === id)) return undefined;
  const history = await historyOf(host);
  const written = await commitThatWrote(file, location.range.start.line, history);
  if (!written) return undefined;

  const { graph } = history;
  const since = renames.filter(
    ({ commit }) => commit === undefined || graph.diverge(graph.get(commit), written).ahead > 0,
  );
  // Renames come newest first, so each requirement ends with the id that it had back then.
  const firstRenames = new Map(since.map((rename) => [rename.id, rename]));
  const moves = [...firstRenames.values()].filter((rename) => rename.id !== rename.formerId);
  const move =
    moves.find(({ formerId }) => formerId === id) ??
    moves.find((rename) => rename.id === id && compareNaturally(rename.formerId, id) > 0);
  return move?.isGuess ? undefined : move;
}

/**
 * Undefined while the line is not committed. Blame will not do: citations repeat, so after a
 * renumbering git takes one task's new line for another task's old one.
 */
async function commitThatWrote(
  file: SourceFile,
  line: number,
  history: History,
): Promise<Commit | undefined> {
  const key = linesInContext(file)[line] ?? '';
  const copiesIn = (version: SourceFile): number => linesByKey(version).get(key)?.length ?? 0;
  let oldest: Commit | undefined;
  for await (const version of history.versionsOf(file)) {
    if (copiesIn(version.file) < copiesIn(file)) break;
    oldest = version.commit;
  }
  return oldest;
}

/** Each line, after the nearest one above it that has words. Ticking a box changes neither. */
const linesInContext = memoize((file: SourceFile): string[] => {
  let above = '';
  return file.lines().map(({ text }) => {
    const own = text.replace(/\[[ xX~-]\]/, '').trim();
    const key = `${above}\n${own}`;
    if (/\p{L}/u.test(own)) above = own;
    return key;
  });
});

const linesByKey = memoize((file: SourceFile) => groupBy(linesInContext(file), (key) => key));
