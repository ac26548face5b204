import { concat, groupBy } from '../collections';
import { remember } from '../memoize';
import { rememberEach } from '../project/facts';
import type { Cache, Commit, FileChange, Repository, Step } from '../project/ports';
import { isWithin } from '../text/paths';
import { stepsOf, type CommitGraph } from './commitGraph';

/** The commit that gave a file its content, with one change for each of that commit's parents. */
export interface LastChange {
  readonly commit: Commit;
  readonly blob: string;
  readonly changes: readonly FileChange[];
}

const STEPS_A_BATCH = 64;

/** Which commits changed which files. Paths are relative to the top of the repository. */
export class FileChanges {
  readonly #repository: Repository;
  readonly #graph: CommitGraph;
  readonly #cache: Cache;
  readonly #byFolder = new Map<string, Promise<Map<string, FileChange[]>>>();
  readonly #byPath = new Map<string, Promise<Map<string, FileChange[]>>>();

  constructor(repository: Repository, graph: CommitGraph, cache: Cache) {
    this.#repository = repository;
    this.#graph = graph;
    this.#cache = cache;
  }

  /** Newest first. The changes are cached, so git is asked only about new commits. */
  async matching(pathspec: string): Promise<FileChange[]> {
    const steps = stepsOf(this.#graph.commits);
    const byBatch = await rememberEach(
      this.#cache,
      batchesOf(steps),
      (batch) => [
        'changed files',
        pathspec,
        batch.map(({ commit, parent }) => commit + (parent ?? '')).join(),
      ],
      async (missing) => {
        const files = await this.#repository.changedFiles(concat(missing), pathspec);
        return missing.map(({ length }) => files.splice(0, length));
      },
    );
    const filesByStep = concat(byBatch);
    return steps.flatMap(({ commit, parent }, index) =>
      (filesByStep[index] ?? []).map(({ path, isAddition, blob }) => ({
        commit,
        parent,
        path,
        isAddition,
        blob,
      })),
    );
  }

  /** The changes to one path, by commit. */
  to(path: string): Promise<Map<string, FileChange[]>> {
    return remember(this.#byPath, path, async () =>
      groupBy((await this.#inTopFolderOf(path)).get(path) ?? [], ({ commit }) => commit),
    );
  }

  /** Undefined when `start` has no such file. */
  async last(start: Commit, path: string): Promise<LastChange | undefined> {
    const byCommit = await this.to(path);
    for (let from = start; ;) {
      const commit = this.#graph.firstOnMainLine(from, byCommit.keys());
      if (!commit) return undefined;
      const changes = byCommit.get(commit.id) ?? [];
      const unchanged = commit.parents.find((id) => !changes.some(({ parent }) => parent === id));
      const blob = changes[0]?.blob;
      if (unchanged === undefined)
        return blob === undefined ? undefined : { commit, blob, changes };
      from = this.#graph.get(unchanged);
    }
  }

  /** By path. Walking the commits is most of the cost, so one walk serves a whole top folder. */
  #inTopFolderOf(path: string): Promise<Map<string, FileChange[]>> {
    const { projectFolder } = this.#repository;
    const end = path.indexOf('/', isWithin(projectFolder, path) ? projectFolder.length + 1 : 0);
    const folder = end < 0 ? path : path.slice(0, end);
    return remember(this.#byFolder, folder, async () =>
      groupBy(await this.matching(`:(literal)${folder}`), (change) => change.path),
    );
  }
}

/**
 * A few large cache entries load much faster than one for each step. They are counted from the
 * oldest step, and the newest steps stand alone, so that a new commit leaves them all valid.
 */
function batchesOf(steps: readonly Step[]): Step[][] {
  const newest = steps.length % STEPS_A_BATCH;
  const batches = steps.slice(0, newest).map((step) => [step]);
  for (let start = newest; start < steps.length; start += STEPS_A_BATCH)
    batches.push(steps.slice(start, start + STEPS_A_BATCH));
  return batches;
}
