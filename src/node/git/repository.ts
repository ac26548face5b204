import { existsSync } from 'node:fs';
import { join } from 'node:path';
import DataLoader from 'dataloader';
import { groupBy, uniqueBy } from '../../core/collections';
import type { Commit, Diffs, FileChange, Repository } from '../../core/project/ports';
import { ancestorsOf } from '../../core/text/paths';
import { gitDiffs } from './diffs';
import { diffSteps, type Step } from './diffTree';
import { Git } from './run';

/** Keeps a command line well below the 32,000 characters that Windows allows. */
const PATHS_PER_PROCESS = 200;

export interface Checkout {
  readonly top: string;
  readonly gitFolder: string;
  readonly projectFolder: string;
  readonly isShallow: boolean;
}

/** Where the repository around a folder is. Rejects, with the cause, when there is none. */
export async function findCheckout(folder: string): Promise<Checkout> {
  const questions = [
    '--show-toplevel',
    '--absolute-git-dir',
    '--is-shallow-repository',
    '--show-prefix',
  ];
  const answers = await new Git(folder).text(['rev-parse', ...questions]);
  const [top = '', gitFolder = '', shallow, prefix = ''] = answers.split('\n');
  return {
    top,
    gitFolder,
    isShallow: shallow === 'true',
    projectFolder: prefix.replace(/\/$/, ''),
  };
}

/** Changes whenever the history of HEAD does. */
export function readHeadState(folder: string): Promise<string> {
  return new Git(folder).text(['rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD']);
}

/** `tip` is HEAD, or the id of a commit to take for it. */
export async function openRepository(root: string, tip = 'HEAD'): Promise<Repository> {
  const [checkout, log] = await Promise.allSettled([
    findCheckout(root),
    readCommits(new Git(root), tip),
  ]);
  if (checkout.status === 'rejected') throw checkout.reason;
  if (log.status === 'rejected') throw log.reason;
  // In a shallow clone the oldest commit seems to have written everything, which would excuse it all.
  if (checkout.value.isShallow) {
    throw new Error('this is a shallow clone; run "git fetch --unshallow"');
  }
  const [head] = log.value;
  if (!head) throw new Error('the repository has no commits yet');
  return new GitRepository(checkout.value, head, log.value, gitDiffs(root));
}

async function readCommits(git: Git, tip: string): Promise<Commit[]> {
  const format = '--format=%P%n%ct%n%aN%n%s%n%(trailers:only,unfold)%x00';
  const output = await git.text([
    'rev-list',
    '--topo-order',
    '--encoding=UTF-8',
    format,
    '--ignore-missing',
    tip,
    '--',
  ]);
  return output
    .split('\0\n')
    .slice(0, -1)
    .map((record) => {
      const [header = '', parents = '', time, author = '', subject = '', ...trailers] =
        record.split('\n');
      return {
        id: header.replace('commit ', ''),
        parents: parents.split(' ').filter(Boolean),
        time: Number(time) * 1000,
        author,
        subject,
        trailers: trailers.filter(Boolean),
      };
    });
}

/** Questions that are asked together are answered by one process, however many files they name. */
class GitRepository implements Repository {
  readonly projectFolder: string;
  readonly #git: Git;
  readonly #head: string;
  readonly #changes = new DataLoader((paths: readonly string[]) => this.#readChanges(paths), {
    maxBatchSize: PATHS_PER_PROCESS,
  });
  readonly #moves = new DataLoader((additions: readonly FileChange[]) =>
    this.#readMoves(additions),
  );
  readonly #blobs = new DataLoader((ids: readonly string[]) => this.#readBlobs(ids));
  readonly #deletions = new DataLoader((asks: readonly 'HEAD'[]) => this.#readDeletions(asks), {
    cache: false,
  });

  constructor(
    { top, projectFolder }: Checkout,
    head: Commit,
    readonly commits: readonly Commit[],
    readonly diffs: Diffs,
  ) {
    this.#git = new Git(top);
    this.#head = head.id;
    this.projectFolder = projectFolder;
  }

  changesTo(path: string): Promise<readonly FileChange[]> {
    return this.#changes.load(path);
  }

  movedFrom(addition: FileChange): Promise<string | undefined> {
    return this.#moves.load(addition);
  }

  readBlob(id: string): Promise<string> {
    return this.#blobs.load(id);
  }

  submoduleAround(path: string): string | undefined {
    return ancestorsOf(path).find(
      (folder) => folder !== '' && existsSync(join(this.#git.folder, folder, '.git')),
    );
  }

  deletedPaths(): Promise<readonly string[]> {
    return this.#deletions.load('HEAD');
  }

  async blame(path: string): Promise<string[]> {
    const options = ['--incremental', '-w', '--no-textconv', '--ignore-revs-file='];
    const output = await this.#git.text(['blame', ...options, this.#head, '--', `./${path}`]);
    const ids: string[] = [];
    for (const [, id = '', line, count] of output.matchAll(
      /^([\da-f]{40,64}) \d+ (\d+) (\d+)$/gm,
    )) {
      for (let offset = 0; offset < Number(count); offset++) ids[Number(line) - 1 + offset] = id;
    }
    return ids;
  }

  async #readChanges(paths: readonly string[]): Promise<FileChange[][]> {
    const steps = this.commits.flatMap(({ id: commit, parents }): Step[] =>
      parents.length > 0
        ? parents.map((parent) => ({ commit, parent }))
        : [{ commit, parent: undefined }],
    );
    const pathspecs = paths.map((path) => `:(literal)${path}`);
    const byPath = groupBy(
      await diffSteps(this.#git, steps, ['--no-renames'], pathspecs),
      ({ path }) => path,
    );
    return paths.map((path) =>
      (byPath.get(path) ?? []).map(({ commit, parent, status, blob }) => ({
        path,
        commit,
        parent,
        isAddition: status === 'A',
        blob: status === 'D' ? undefined : blob,
      })),
    );
  }

  async #readMoves(additions: readonly FileChange[]): Promise<(string | undefined)[]> {
    const steps = uniqueBy(additions, ({ commit, parent }) => `${commit} ${parent}`);
    const entries = await diffSteps(this.#git, steps, ['-M', '-l0'], []);
    const moves = entries.filter(({ status }) => status === 'R');
    return additions.map(
      ({ commit, parent, path }) =>
        moves.find((move) => move.commit === commit && move.parent === parent && move.path === path)
          ?.oldPath,
    );
  }

  async #readBlobs(ids: readonly string[]): Promise<(string | Error)[]> {
    const texts = await this.#git.objects(ids);
    return ids.map(
      (id, index) =>
        texts[index] ?? new Error(`object ${id.slice(0, 7)} is missing from this clone`),
    );
  }

  async #readDeletions(asks: readonly unknown[]): Promise<string[][]> {
    const output = await this.#git.text([
      'diff-index',
      '-z',
      '--name-only',
      '--diff-filter=D',
      this.#head,
      '--',
    ]);
    return asks.map(() => output.split('\0').filter(Boolean));
  }
}
