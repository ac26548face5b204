import { groupBy, only } from '../collections';
import { lazy, remember } from '../memoize';
import type { Commit, Repository, Step } from '../project/ports';

/** How far two commits have diverged, as `git rev-list --left-right --count a...b` would say. */
export interface Divergence {
  /** Commits that only the first has in its history. */
  readonly ahead: number;
  /** Commits that only the second has. */
  readonly behind: number;
}

const SHORTEST_ID = 4;

const FROM_FIRST = 1;
const FROM_SECOND = 2;

function isUnshared(sides: number): boolean {
  return sides === FROM_FIRST || sides === FROM_SECOND;
}

/** The history of HEAD, held in memory so that queries start no git process. */
export class CommitGraph {
  readonly #indexById: ReadonlyMap<string, number>;
  readonly #byPrefix = lazy(() => groupBy(this.commits, ({ id }) => id.slice(0, SHORTEST_ID)));
  readonly #parentIndexes: (readonly number[])[];
  readonly #divergences = new Map<string, Divergence>();

  /** HEAD, and the other side of a merge that is under way. */
  readonly tips: readonly Commit[];
  readonly head: Commit;
  /** Every commit comes before its parents. */
  readonly commits: readonly Commit[];

  constructor({ commits, incoming }: Pick<Repository, 'commits' | 'incoming'>) {
    this.commits = [...incoming, ...commits];
    this.#indexById = new Map(this.commits.map(({ id }, index) => [id, index]));
    this.#parentIndexes = new Array<number[]>(this.commits.length);
    this.head = this.#at(incoming.length);
    this.tips = [this.head, ...incoming.slice(0, 1)];
  }

  get(id: string): Commit {
    return this.#at(this.#indexOf(id));
  }

  /** The one commit in HEAD's history that an abbreviated id means. */
  resolve(abbreviation: string): Commit | undefined {
    const prefix = abbreviation.trim().toLowerCase();
    const alike = this.#byPrefix().get(prefix.slice(0, SHORTEST_ID)) ?? [];
    return only(alike.filter(({ id }) => id.startsWith(prefix)));
  }

  /** The first of these that is met when following first parents from a commit, itself included. */
  firstOnMainLine(start: Commit, ids: Iterable<string>): Commit | undefined {
    const { first, size } = this.#mainLines();
    const place = first[this.#indexOf(start.id)] ?? 0;
    let nearest = Infinity;
    for (const id of ids) {
      const index = this.#indexOf(id);
      const offset = place - (first[index] ?? 0);
      if (offset >= 0 && offset < (size[index] ?? 0)) nearest = Math.min(nearest, index);
    }
    return this.commits[nearest];
  }

  /** First parents form a tree. Numbered depth first, a commit's descendants are one range. */
  readonly #mainLines = lazy(() => {
    const parents = this.commits.map(
      ({ parents: [id = ''] }) => this.#indexById.get(id) ?? this.commits.length,
    );
    const size = new Array<number>(parents.length + 1).fill(1);
    for (const [index, parent] of parents.entries())
      size[parent] = (size[parent] ?? 0) + (size[index] ?? 0);
    const first = size.map(() => 0);
    const taken = size.map(() => 1);
    for (const [index, parent] of [...parents.entries()].reverse()) {
      first[index] = (first[parent] ?? 0) + (taken[parent] ?? 0);
      taken[parent] = (taken[parent] ?? 0) + (size[index] ?? 0);
    }
    return { first, size };
  });

  /** Whether `commit` is in the history of `later`, or is `later` itself. */
  isAncestor(commit: Commit, later: Commit): boolean {
    const mayBe = this.#indexOf(commit.id) >= this.#indexOf(later.id);
    return mayBe && this.diverge(commit, later).ahead === 0;
  }

  /** The same, but never `later` itself. Every commit is before work that is not committed. */
  isBefore(commit: Commit, later: Commit | undefined): boolean {
    return !later || (commit !== later && this.isAncestor(commit, later));
  }

  diverge(first: Commit, second: Commit): Divergence {
    return remember(this.#divergences, first.id + second.id, () => this.#paint(first, second));
  }

  /** Marks each commit with the sides that reach it, newest first, until only shared ones remain. */
  #paint(first: Commit, second: Commit): Divergence {
    const marks = new Uint8Array(this.commits.length);
    let unshared = 0;
    const mark = (index: number, side: number): void => {
      const before = marks[index] ?? 0;
      marks[index] = before | side;
      unshared += Number(isUnshared(before | side)) - Number(isUnshared(before));
    };
    const starts = [this.#indexOf(first.id), this.#indexOf(second.id)] as const;
    mark(starts[0], FROM_FIRST);
    mark(starts[1], FROM_SECOND);

    let [ahead, behind] = [0, 0];
    for (let index = Math.min(...starts); unshared > 0; index++) {
      const sides = marks[index] ?? 0;
      if (sides === 0) continue;
      if (sides === FROM_FIRST) ahead++;
      if (sides === FROM_SECOND) behind++;
      if (isUnshared(sides)) unshared--;
      for (const parent of this.#parentsAt(index)) mark(parent, sides);
    }
    return { ahead, behind };
  }

  #parentsAt(index: number): readonly number[] {
    return (this.#parentIndexes[index] ??= this.#at(index).parents.map((id) => this.#indexOf(id)));
  }

  #indexOf(id: string): number {
    const index = this.#indexById.get(id);
    if (index === undefined) throw new Error(`commit ${id} is missing from the history`);
    return index;
  }

  #at(index: number): Commit {
    const commit = this.commits[index];
    if (!commit) throw new Error('the repository has no commits yet');
    return commit;
  }
}

export function shortSha({ id }: Pick<Commit, 'id'>): string {
  return id.slice(0, 7);
}

/** Each commit against each of its parents, in order. */
export function stepsOf(commits: readonly Commit[]): Step[] {
  return commits.flatMap(({ id: commit, parents }): Step[] =>
    parents.length > 0
      ? parents.map((parent) => ({ commit, parent }))
      : [{ commit, parent: undefined }],
  );
}
