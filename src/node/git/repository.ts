import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { uniqueBy } from '../../core/collections';
import { lazy } from '../../core/memoize';
import type { ChangedFile, Commit, FileChange, Repository, Step } from '../../core/project/ports';
import { ancestorsOf } from '../../core/text/paths';
import { batched } from './batched';
import { rawDiffs } from './rawDiff';
import type { Git } from './run';

const MERGE_HEAD = 'MERGE_HEAD';

export interface Checkout {
  readonly top: string;
  readonly gitFolder: string;
  readonly projectFolder: string;
  readonly isShallow: boolean;
}

/** Where the repository around a folder is. Rejects, with the cause, when there is none. */
export async function findCheckout(git: Git): Promise<Checkout> {
  const questions = [
    '--show-toplevel',
    '--absolute-git-dir',
    '--is-shallow-repository',
    '--show-prefix',
  ];
  const answers = await git.text(['rev-parse', ...questions]);
  const [top = '', gitFolder = '', shallow, prefix = ''] = answers.split('\n');
  return {
    top,
    gitFolder,
    isShallow: shallow === 'true',
    projectFolder: prefix.replace(/\/$/, ''),
  };
}

/** Changes whenever the history of HEAD does. */
export function readHeadState(git: Git): Promise<string> {
  return git.text(['rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD', MERGE_HEAD]);
}

/** Reads the history that ends at `tip`: HEAD, or a commit id. */
export async function openRepository(git: Git, tip = 'HEAD'): Promise<Repository> {
  const [checkout, log] = await Promise.allSettled([findCheckout(git), readCommits(git, [tip])]);
  if (checkout.status === 'rejected') throw checkout.reason;
  if (log.status === 'rejected') throw log.reason;
  // In a shallow clone the oldest commit seems to have written everything, which would excuse every tag.
  if (checkout.value.isShallow) {
    throw new Error('this is a shallow clone; run "git fetch --unshallow"');
  }
  const [head] = log.value;
  if (!head) throw new Error('the repository has no commits yet');
  const isMerging = tip === 'HEAD' && existsSync(join(checkout.value.gitFolder, MERGE_HEAD));
  const incoming = isMerging ? await readCommits(git, [MERGE_HEAD, `^${head.id}`]) : [];
  return new GitRepository(git, checkout.value, head, log.value, incoming);
}

async function readCommits(git: Git, range: readonly string[]): Promise<Commit[]> {
  const format = '--format=%P%n%ct%n%at%n%aN%n%s%n%(trailers:only,unfold)%x00';
  const output = await git.text([
    'rev-list',
    '--topo-order',
    '--encoding=UTF-8',
    format,
    '--ignore-missing',
    ...range,
    '--',
  ]);
  return output
    .split('\0\n')
    .slice(0, -1)
    .map((record) => {
      const [header = '', parents = '', time, authorTime, author = '', subject = '', ...trailers] =
        record.split('\n');
      return {
        id: header.replace('commit ', ''),
        parents: parents.split(' ').filter(Boolean),
        time: Number(time) * 1000,
        authorTime: Number(authorTime) * 1000,
        author,
        subject,
        trailers: trailers.filter(Boolean),
      };
    });
}

/** Requests made together share one git process, however many files they name. */
class GitRepository implements Repository {
  readonly projectFolder: string;
  readonly #git: Git;
  readonly #head: string;
  readonly #moves = batched((additions: readonly FileChange[]) => this.#readMoves(additions));
  readonly #blobs = batched((ids: readonly string[]) => this.#readBlobs(ids));
  readonly #pathsBySpelling = lazy(async () => {
    const output = await this.#git.text(['ls-tree', '-r', '-z', '--name-only', this.#head]);
    return new Map(output.split('\0').map((path) => [foldSpelling(path), path]));
  });

  constructor(
    git: Git,
    { top, projectFolder }: Checkout,
    head: Commit,
    readonly commits: readonly Commit[],
    readonly incoming: readonly Commit[],
  ) {
    this.#git = git.in(top);
    this.#head = head.id;
    this.projectFolder = projectFolder;
  }

  async changedFiles(steps: readonly Step[], pathspec: string): Promise<ChangedFile[][]> {
    return (await rawDiffs(this.#git, steps, ['--no-renames'], [pathspec])).map((entries) =>
      entries.map(({ path, status, blob }) => ({
        path,
        isAddition: status === 'A',
        blob: status === 'D' ? undefined : blob,
      })),
    );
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

  async otherSpellingOf(path: string): Promise<string | undefined> {
    return (await this.#pathsBySpelling()).get(foldSpelling(path));
  }

  async deletedPaths(): Promise<readonly string[]> {
    const options = ['-z', '--name-only', '--diff-filter=D'];
    const output = await this.#git.text(['diff-index', ...options, this.#head, '--']);
    return output.split('\0').filter(Boolean);
  }

  async blame(commit: string, path: string): Promise<string[]> {
    const options = ['--incremental', '-w', '--no-textconv', '--no-ignore-revs-file'];
    const output = await this.#git.text(['blame', ...options, commit, '--', `./${path}`]);
    const ids: string[] = [];
    for (const [, id = '', line, count] of output.matchAll(
      /^([\da-f]{40,64}) \d+ (\d+) (\d+)$/gm,
    )) {
      for (let offset = 0; offset < Number(count); offset++) ids[Number(line) - 1 + offset] = id;
    }
    return ids;
  }

  async #readMoves(additions: readonly FileChange[]): Promise<(string | undefined)[]> {
    const keyOf = ({ commit, parent }: Step): string => `${commit} ${parent}`;
    const steps = uniqueBy(additions, keyOf);
    const diffs = await rawDiffs(this.#git, steps, ['-M', '-l0'], []);
    const renamesByStep = new Map(
      steps.map((step, index) => [
        keyOf(step),
        diffs[index]?.filter(({ status }) => status === 'R'),
      ]),
    );
    return additions.map(
      (added) => renamesByStep.get(keyOf(added))?.find(({ path }) => path === added.path)?.oldPath,
    );
  }

  async #readBlobs(ids: readonly string[]): Promise<(string | Error)[]> {
    const texts = await this.#git.objects(ids);
    return ids.map(
      (id, index) =>
        texts[index] ?? new Error(`object ${id.slice(0, 7)} is missing from this clone`),
    );
  }
}

function foldSpelling(path: string): string {
  return path.normalize().toLowerCase();
}
