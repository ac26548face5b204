/** Which commit ticked each box of a file. */

import type { History } from '../history/history';
import { CHECKBOX, checkboxOf } from '../markdown/marks';
import type { Commit } from '../project/ports';
import type { SourceFile } from '../text/sourceFile';
import { oneLine } from '../text/wording';

export interface Ticks {
  /** The commit that added the file. Undefined if none has. */
  readonly first: Commit | undefined;
  /** The commit since which a line has been ticked, in its present words. Undefined if uncommitted. */
  commitOf(line: number): Commit | undefined;
}

const BOXED_LINE = new RegExp(String.raw`^[\s\d.)#*+-]{0,40}(${CHECKBOX}|[✅☑✔✓])(.*)`);

export async function ticksOf(history: History, file: SourceFile): Promise<Ticks> {
  const { first, commits } = await history.remember(['ticks', file], async () => {
    const commitByWords = new Map<string, string>();
    let [ticked, oldest] = [tickedIn(file), ''];
    for await (const { commit, file: version } of history.versionsOf(file)) {
      const then = new Set(tickedIn(version));
      oldest = commit?.id ?? oldest;
      ticked = ticked.filter((words) => then.has(words));
      for (const words of ticked) commitByWords.set(words, oldest);
    }
    const byLine = file.lines().map(({ text }) => commitByWords.get(wordsTicked(text) ?? '') ?? '');
    return { first: oldest, commits: byLine };
  });
  const commitAt = (id = ''): Commit | undefined => (id ? history.graph.get(id) : undefined);
  return { first: commitAt(first), commitOf: (line) => commitAt(commits[line]) };
}

function tickedIn(file: SourceFile): string[] {
  return file.lines().flatMap(({ text }) => wordsTicked(text) ?? []);
}

function wordsTicked(line: string): string | undefined {
  const [, box = '', words = ''] = BOXED_LINE.exec(line) ?? [];
  return checkboxOf(box)?.isTicked ? oneLine(words) || undefined : undefined;
}
