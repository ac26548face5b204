import { existsSync } from 'node:fs';
import { join } from 'node:path';
import DataLoader from 'dataloader';
import { groupBy, uniqueBy } from '../../core/collections';
import { remember } from '../../core/memoize';
import type { Commit, Diffs, FileChange, Repository } from '../../core/project/ports';
import { ancestorsOf, isWithin } from '../../core/text/paths';
import { gitDiffs } from './diffs';
import { diffSteps, type Step } from './diffTree';
import { Git } from './run';

/** The output of one process is held whole, and twice over while it is joined. */
const LARGEST_BATCH = 2500;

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
  readonly #changes = new Map<string, Promise<Map<string, FileChange[]>>>();
  readonly #moves = batched((additions: readonly FileChange[]) => this.#readMoves(additions));
  readonly #blobs = batched((ids: readonly string[]) => this.#readBlobs(ids));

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

  /** Walking the commits is most of the cost, so one walk serves a whole top folder of the project. */
  async changesTo(path: string): Promise<readonly FileChange[]> {
    const inner = isWithin(this.projectFolder, path) ? this.projectFolder.length + 1 : 0;
    const end = path.indexOf('/', inner);
    const area = end < 0 ? path : path.slice(0, end);
    return (await remember(this.#changes, area, () => this.#readChanges(area))).get(path) ?? [];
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

  async deletedPaths(): Promise<readonly string[]> {
    const options = ['-z', '--name-only', '--diff-filter=D'];
    const output = await this.#git.text(['diff-index', ...options, this.#head, '--']);
    return output.split('\0').filter(Boolean);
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

  async #readChanges(area: string): Promise<Map<string, FileChange[]>> {
    const steps = this.commits.flatMap(({ id: commit, parents }): Step[] =>
      parents.length > 0
        ? parents.map((parent) => ({ commit, parent }))
        : [{ commit, parent: undefined }],
    );
    const entries = await diffSteps(this.#git, steps, ['--no-renames'], [`:(literal)${area}`]);
    const changes = entries.map(({ path, commit, parent, status, blob }) => ({
      path,
      commit,
      parent,
      isAddition: status === 'A',
      blob: status === 'D' ? undefined : blob,
    }));
    return groupBy(changes, ({ path }) => path);
  }

  async #readMoves(additions: readonly FileChange[]): Promise<(string | undefined)[]> {
    const steps = uniqueBy(additions, ({ commit, parent }) => `${commit} ${parent}`);
    const entries = await diffSteps(this.#git, steps, ['-M', '-l0'], []);
    const keyOf = ({ commit, parent, path }: Step & { path: string }): string =>
      `${commit} ${parent} ${path}`;
    const moves = new Map(
      entries.filter(({ status }) => status === 'R').map((move) => [keyOf(move), move.oldPath]),
    );
    return additions.map((addition) => moves.get(keyOf(addition)));
  }

  async #readBlobs(ids: readonly string[]): Promise<(string | Error)[]> {
    const texts = await this.#git.objects(ids);
    return ids.map(
      (id, index) =>
        texts[index] ?? new Error(`object ${id.slice(0, 7)} is missing from this clone`),
    );
  }
}

/** One batch at a time. Questions that trickle in meanwhile make one more, and not a process each. */
function batched<Key, Value>(
  read: (keys: readonly Key[]) => Promise<(Value | Error)[]>,
): DataLoader<Key, Value> {
  let running = Promise.resolve<(Value | Error)[]>([]);
  const settled = (): Promise<unknown> => Promise.allSettled([running]);
  return new DataLoader((keys) => (running = settled().then(() => read(keys))), {
    batchScheduleFn: (dispatch) => void settled().then(() => setImmediate(dispatch)),
    maxBatchSize: LARGEST_BATCH,
  });
}
