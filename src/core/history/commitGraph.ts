import { only } from '../collections';
import { remember } from '../memoize';
import type { Commit } from '../project/ports';

/** How two commits stand to each other, as `git rev-list --left-right --count a...b` would say. */
export interface Divergence {
  /** Commits that only the first has in its history. */
  readonly ahead: number;
  /** Commits that only the second has. */
  readonly behind: number;
}

const FROM_FIRST = 1;
const FROM_SECOND = 2;
const FROM_BOTH = FROM_FIRST | FROM_SECOND;

/** The history of HEAD, held in memory so that no question about it costs a process. */
export class CommitGraph {
  readonly #commits: readonly Commit[];
  readonly #indexById: ReadonlyMap<string, number>;
  readonly #byPrefix = new Map<string, Commit | undefined>();
  readonly #divergences = new Map<string, Divergence>();

  /** HEAD first, and every commit before its parents. */
  constructor(commits: readonly Commit[]) {
    this.#commits = commits;
    this.#indexById = new Map(commits.map(({ id }, index) => [id, index]));
  }

  get head(): Commit {
    return this.#at(0);
  }

  get(id: string): Commit {
    return this.#at(this.#indexOf(id));
  }

  /** The one commit in HEAD's history that an abbreviated id means. */
  resolve(abbreviation: string): Commit | undefined {
    const prefix = abbreviation.trim().toLowerCase();
    if (!/^[\da-f]{4,}$/.test(prefix)) return undefined;
    return remember(this.#byPrefix, prefix, () =>
      only(this.#commits.filter(({ id }) => id.startsWith(prefix))),
    );
  }

  diverge(first: Commit, second: Commit): Divergence {
    return remember(this.#divergences, first.id + second.id, () => this.#paint(first, second));
  }

  /** Marks what each side reaches, newest first, until all that is left is shared. */
  #paint(first: Commit, second: Commit): Divergence {
    const marks = new Map<number, number>();
    const unshared = new Set<number>();
    const mark = (id: string, side: number): void => {
      const index = this.#indexOf(id);
      const sides = (marks.get(index) ?? 0) | side;
      marks.set(index, sides);
      if (sides === FROM_BOTH) unshared.delete(index);
      else unshared.add(index);
    };
    mark(first.id, FROM_FIRST);
    mark(second.id, FROM_SECOND);

    let [ahead, behind] = [0, 0];
    for (let index = Math.min(...marks.keys()); unshared.size > 0; index++) {
      const sides = marks.get(index);
      if (sides === undefined) continue;
      if (sides === FROM_FIRST) ahead++;
      if (sides === FROM_SECOND) behind++;
      unshared.delete(index);
      for (const parent of this.#at(index).parents) mark(parent, sides);
    }
    return { ahead, behind };
  }

  #indexOf(id: string): number {
    const index = this.#indexById.get(id);
    if (index === undefined) throw new Error(`commit ${id} is missing from the history`);
    return index;
  }

  #at(index: number): Commit {
    const commit = this.#commits[index];
    if (!commit) throw new Error('the repository has no commits yet');
    return commit;
  }
}

export function shortSha({ id }: Commit): string {
  return id.slice(0, 7);
}
