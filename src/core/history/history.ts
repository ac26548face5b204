import { concat } from '../collections';
import { lazy, memoize, remember } from '../memoize';
import type { Cache, CacheKey, Commit, FileChange, Host, Repository } from '../project/ports';
import { extensionOf, isWithin, joinPath, relativePath } from '../text/paths';
import { SourceFile } from '../text/sourceFile';
import { CommitGraph } from './commitGraph';
import { FileChanges, type LastChange } from './fileChanges';

/** One version of a file, and the way back to the versions that it was made from. */
export interface Revision {
  /** Undefined for text that is not committed yet. */
  readonly commit: Commit | undefined;
  readonly file: SourceFile;
  /** Where this version is in the repository. */
  readonly path: string;
  /** None for a new file, and several for a merge. Renames are followed. */
  earlier(): Promise<readonly Revision[]>;
}

/** A new file that shares this much with a deleted one was moved. Git uses the same figure. */
const MOVE_SIMILARITY = 0.5;

/** The versions of files in the history of one HEAD. Unsaved text is simply the newest version. */
export class History {
  readonly graph: CommitGraph;
  readonly #repository: Repository;
  readonly #cache: Cache;
  readonly #changes: FileChanges;
  readonly #prefetches = new Map<string, Promise<void>>();
  readonly #revisions = new Map<string, Promise<Revision>>();
  readonly #deletions = lazy(() => this.#repository.deletedPaths());
  readonly #commitsByLineText = new Map<string, Promise<Map<string, Commit>>>();

  constructor(repository: Repository, cache: Cache) {
    this.#cache = cache;
    this.#repository = repository;
    this.graph = graphOf(repository);
    this.#changes = new FileChanges(repository, this.graph, cache);
  }

  /** The current revision of a project file. */
  readonly current = memoize(async (file: SourceFile): Promise<Revision> => {
    const path = await this.#pathOf(file);
    const atTips = await Promise.all(this.graph.tips.map((tip) => this.#at(tip, path)));
    const found = atTips.some(Boolean) ? atTips : [await this.#movedTo(file)];
    const committed = found.filter((revision) => revision !== undefined);
    const same = committed.find((revision) => revision.file.text === file.text);
    if (same) return { ...same, file };
    return { commit: undefined, file, path, earlier: () => Promise.resolve(committed) };
  });

  /** The committed versions of a file, newest first, following first parents. */
  async *versionsOf(file: SourceFile): AsyncGenerator<Revision> {
    let revision: Revision | undefined = await this.current(file);
    for (; revision; [revision] = await revision.earlier()) if (revision.commit) yield revision;
  }

  /** Whether a file once had this project path. Undefined if no commit has had any file there. */
  async wasMovedFrom(file: SourceFile, projectPath: string): Promise<boolean | undefined> {
    const path = joinPath(this.#repository.projectFolder, projectPath);
    if ((await this.#changes.to(path)).size === 0) return undefined;
    const revisions = new Set([await this.current(file)]);
    for (const revision of revisions) {
      if (revision.path === path) return true;
      for (const earlier of await revision.earlier()) revisions.add(earlier);
    }
    return false;
  }

  /**
   * Caches what is derived from a file and its past. The key holds the last commit that touched the
   * file, so commits to other files leave the entry valid.
   */
  async remember<Value>(
    [kind, file, ...inputs]: readonly [kind: string, file: SourceFile, ...inputs: string[]],
    compute: () => Promise<Value>,
  ): Promise<Value> {
    const past = await this.#pastKey(file);
    // The past of a file that HEAD lacks depends on the working tree, where it may have been moved.
    if (past === undefined) return compute();
    return this.#cache.remember([kind, past, file, ...inputs], compute);
  }

  /** Caches what is derived from the history before a commit. No later commit changes that. */
  async rememberBefore<Value>(
    commit: Commit,
    [kind, ...inputs]: CacheKey,
    compute: () => Promise<Value>,
  ): Promise<Value> {
    const { graph } = this;
    // The number of its ancestors tells a grafted history from the true one.
    const ancestors = graph.commits.length - graph.diverge(graph.head, commit).ahead;
    const past = `${commit.id} ${ancestors} ${this.#repository.projectFolder}`;
    return this.#cache.remember([kind, past, ...inputs], compute);
  }

  /** The commit that wrote a line, in a file whose lines are unique. Undefined if uncommitted. */
  async commitOfLine(file: SourceFile, line: number): Promise<Commit | undefined> {
    const path = await this.#pathOf(file);
    const commitsByText = await remember(this.#commitsByLineText, path, async () => {
      const versions = await Promise.all(
        (await this.#lastChangesTo(path)).map(async ({ commit, blob }) => {
          const [text, ids] = await Promise.all([
            this.#repository.readBlob(blob),
            this.#cache.remember(['blame', await this.#keyOf(path, [commit])], () =>
              this.#repository.blame(commit.id, path),
            ),
          ]);
          const version = new SourceFile(path, text);
          return ids.map((id, index) => [version.line(index).text.trim(), id] as const);
        }),
      );
      return new Map(concat(versions).map(([text, id]) => [text, this.graph.get(id)]));
    });
    return commitsByText.get(file.line(line).text.trim());
  }

  /**
   * Whether a line was there already in the newest version of its file whose commit passes a test.
   * This reads one version, where a blame reads them all.
   */
  async hadLine(
    file: SourceFile,
    line: number,
    isEarly: (commit: Commit) => boolean,
  ): Promise<boolean> {
    const changes = concat([...(await this.#changes.to(await this.#pathOf(file))).values()]);
    const blob = changes.find(({ commit }) => isEarly(this.graph.get(commit)))?.blob;
    const text = file.line(line).text.trim();
    if (blob === undefined) return false;
    return this.#cache.remember(['had line', blob, text], async () =>
      (await this.#repository.readBlob(blob)).includes(text),
    );
  }

  /** By project path: when a commit, merges aside, last touched each file that a glob matches. */
  async lastChangeTimes(glob: string): Promise<Map<string, number>> {
    const { projectFolder } = this.#repository;
    const times = new Map<string, number>();
    for (const change of await this.changesMatching(glob)) {
      const { parents, time } = this.graph.get(change.commit);
      if (parents.length > 1) continue;
      const path = relativePath(projectFolder, change.path);
      times.set(path, Math.max(times.get(path) ?? 0, time));
    }
    return times;
  }

  /** The committed changes to the project's files that a glob matches, newest first. */
  async changesMatching(glob: string): Promise<FileChange[]> {
    const changes = await this.#changes.matching(glob);
    return changes.filter(({ path }) => isWithin(this.#repository.projectFolder, path));
  }

  /** A path of the repository, from the project's root. */
  projectPathOf(path: string): string {
    return relativePath(this.#repository.projectFolder, path);
  }

  /** The version of a file that a change made. Undefined for a deletion. */
  revisionAfter({ commit, path }: FileChange): Promise<Revision | undefined> {
    return this.#at(this.graph.get(commit), path);
  }

  /** Undefined for a file that HEAD lacks. */
  readonly #pastKey = memoize(async (file: SourceFile): Promise<string | undefined> => {
    const path = await this.#pathOf(file);
    const commits = (await this.#lastChangesTo(path)).map(({ commit }) => commit);
    return commits.length > 0 ? this.#keyOf(path, commits) : undefined;
  });

  /** The number of changes tells a grafted history from the true one. */
  async #keyOf(path: string, commits: readonly Commit[]): Promise<string> {
    return [...commits.map(({ id }) => id), (await this.#changes.to(path)).size, path].join(' ');
  }

  /** One for each tip that has the file. */
  async #lastChangesTo(path: string): Promise<LastChange[]> {
    const found = await Promise.all(this.graph.tips.map((tip) => this.#changes.last(tip, path)));
    return found.filter((change) => change !== undefined);
  }

  /** As git spells it. On macOS and Windows a name can change its case without git noticing. */
  readonly #pathOf = memoize(async (file: SourceFile): Promise<string> => {
    const path = joinPath(this.#repository.projectFolder, file.path);
    if ((await this.#lastChangesTo(path)).length > 0) return path;
    return (await this.#repository.otherSpellingOf(path)) ?? path;
  });

  async #at(start: Commit, path: string): Promise<Revision | undefined> {
    const found = await this.#changes.last(start, path);
    if (!found) return undefined;
    const { commit, blob, changes } = found;
    return remember(this.#revisions, `${commit.id}:${path}`, async () => {
      await remember(this.#prefetches, path, () => this.#prefetch(path));
      const file = new SourceFile(path, await this.#repository.readBlob(blob));
      const earlier = lazy(async () => {
        const revisions = await Promise.all(changes.map((change) => this.#before(change)));
        return revisions.filter((revision) => revision !== undefined);
      });
      return { commit, file, path, earlier };
    });
  }

  async #before(change: FileChange): Promise<Revision | undefined> {
    if (change.parent === undefined) return undefined;
    const path = change.isAddition ? await this.#repository.movedFrom(change) : change.path;
    return path === undefined ? undefined : this.#at(this.graph.get(change.parent), path);
  }

  /** Asking for all versions at once takes one git process, not one for each step back. */
  async #prefetch(path: string): Promise<void> {
    const changes = [...(await this.#changes.to(path)).values()].flat();
    const blobs = changes.flatMap(({ blob }) => blob ?? []);
    await Promise.allSettled(blobs.map((blob) => this.#repository.readBlob(blob)));
  }

  /** The committed file that an uncommitted one was moved from. */
  async #movedTo(file: SourceFile): Promise<Revision | undefined> {
    const submodule = this.#repository.submoduleAround(await this.#pathOf(file));
    // A file in a submodule would otherwise look newly written.
    if (submodule !== undefined)
      throw new Error(`${submodule} is a submodule, with a history of its own`);
    const deleted = await this.#deletions();
    const alike = deleted.filter((path) => extensionOf(path) === extensionOf(file.path));
    const candidates = await Promise.all(alike.map((path) => this.#at(this.graph.head, path)));
    const scored = candidates.flatMap((revision) =>
      revision ? { revision, score: similarity(revision.file, file) } : [],
    );
    const [best] = scored.sort((a, b) => b.score - a.score);
    return best && best.score >= MOVE_SIMILARITY ? best.revision : undefined;
  }
}

const graphOf = memoize((repository: Repository) => new CommitGraph(repository));

/** Rejects, with the cause, when there is no history to read. */
export const historyOf = memoize(
  async (host: Host) => new History(await host.repository(), host.cache),
);

function similarity(a: SourceFile, b: SourceFile): number {
  const linesOf = (file: SourceFile): Set<string> =>
    new Set(file.lines().flatMap(({ text }) => text.trim() || []));
  const [first, second] = [linesOf(a), linesOf(b)];
  const shared = [...first].filter((line) => second.has(line));
  return shared.length / Math.max(first.size, second.size, 1);
}
