import { groupBy, only } from '../../collections';
import type { History } from '../../history/history';
import { memoize, remember } from '../../memoize';
import type { Commit, FileChange } from '../../project/ports';
import { baseName, folderOf } from '../../text/paths';
import type { SourceFile } from '../../text/sourceFile';
import { PathIndex } from './pathIndex';

/** Every path that a project has had, and the commits that changed each. */
export class PathHistory {
  readonly index: PathIndex;
  readonly #history: History;
  readonly #changes: ReadonlyMap<string, readonly FileChange[]>;
  /** 0 for the newest commit. */
  readonly #ages: ReadonlyMap<string, number>;

  readonly #agesOfChanges = new Map<string, number[]>();

  constructor(history: History, changes: readonly FileChange[]) {
    const { graph } = history;
    this.#history = history;
    this.#ages = new Map(graph.commits.map(({ id }, age) => [id, age]));
    // A merge repeats the changes of its branches.
    const own = changes.filter(({ commit }) => graph.get(commit).parents.length < 2);
    this.#changes = groupBy(own, ({ path }) => history.projectPathOf(path));
    this.index = new PathIndex([...this.#changes.keys()]);
  }

  /** Whether a commit from `first` to `last` changed the file, wherever it then was. With no `last`, up to today. */
  wasChanged(path: string, first: Commit, last?: Commit): boolean {
    const [oldest, newest] = [this.#ageOf(first.id), this.#ageOf(last?.id)];
    const ages = remember(this.#agesOfChanges, path, () =>
      this.#placesOf(path)
        .flatMap((each) => this.#changesTo(each))
        .map(({ commit }) => this.#ageOf(commit)),
    );
    return ages.some((age) => newest <= age && age <= oldest);
  }

  existedAt(path: string, commit: Commit): boolean {
    return this.#lastChange(path, commit)?.blob !== undefined;
  }

  async fileAt(path: string, commit: Commit): Promise<SourceFile | undefined> {
    const change = this.#lastChange(path, commit);
    return change && (await this.#history.revisionAfter(change))?.file;
  }

  /** With no commit, as it is at HEAD. */
  async fileBefore(path: string, commit?: Commit): Promise<SourceFile | undefined> {
    const age = commit ? this.#ageOf(commit.id) : -1;
    const change = this.#changesTo(path).find((each) => this.#ageOf(each.commit) > age);
    return change && (await this.#history.revisionAfter(change))?.file;
  }

  /** The commit that last deleted or moved the file. */
  removalOf(path: string): Commit | undefined {
    const removal = this.#changesTo(path).find(({ blob }) => blob === undefined);
    return removal && this.#history.graph.get(removal.commit);
  }

  /** The path, and those of the namesakes that were deleted as it was added. */
  #placesOf(path: string): string[] {
    const places = new Set([path]);
    for (const place of places) {
      const added = this.#changesTo(place).find(({ isAddition }) => isAddition)?.commit;
      const removed = this.index
        .namesakesOf(place)
        .filter((each) => this.removalOf(each)?.id === (added ?? ''));
      const inLikeFolder = removed.filter(
        (each) => baseName(folderOf(each)) === baseName(folderOf(place)),
      );
      const former = only(removed) ?? only(inLikeFolder);
      if (former !== undefined) places.add(former);
    }
    return [...places];
  }

  #lastChange(path: string, { id }: Commit): FileChange | undefined {
    return this.#changesTo(path).find(({ commit }) => this.#ageOf(commit) >= this.#ageOf(id));
  }

  #changesTo(path: string): readonly FileChange[] {
    return this.#changes.get(path) ?? [];
  }

  #ageOf(id = ''): number {
    return this.#ages.get(id) ?? 0;
  }
}

export const pathHistoryOf = memoize(
  async (history: History) => new PathHistory(history, await history.changesMatching('*')),
);
