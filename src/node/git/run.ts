import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { simpleGit, type SimpleGit } from 'simple-git';
import { asLines, count, messageOf } from '../../core/text/wording';
import { decode } from '../files';

/** How long git may stay silent before it is taken to hang. */
const TIMEOUT_MS = 1000 * (Number(process.env.SPECWARDEN_GIT_TIMEOUT) || 60);

// A partial clone would fetch what it lacks, and a file monitor is a program to run.
const SETTINGS = ['protocol.allow=never', 'core.fsmonitor=false', 'core.quotePath=false'];

/** Runs git in a folder with no shell, and never lets it reach the network. */
export class Git {
  readonly #isTrusted: boolean;

  /** In a workspace that is not trusted, every call is refused. */
  constructor(
    readonly folder: string,
    isTrusted = true,
  ) {
    this.#isTrusted = isTrusted;
  }

  in(folder: string): Git {
    return new Git(folder, this.#isTrusted);
  }

  text(args: readonly string[], input?: string): Promise<string> {
    return this.#run((git) => git.raw([...args]), input);
  }

  /** The text of each object, from one process. Undefined for a name that git does not have. */
  async objects(names: readonly string[]): Promise<(string | undefined)[]> {
    const output = await this.#run(
      (git) => git.binaryCatFile(['--batch']) as Promise<Buffer>,
      asLines(names),
    );
    let offset = 0;
    return names.map(() => {
      const start = output.indexOf('\n', offset) + 1;
      const size = /^[\da-f]+ \w+ (\d+)\n$/.exec(output.toString('latin1', offset, start))?.[1];
      offset = size === undefined ? start : start + Number(size) + 1;
      return size === undefined ? undefined : decode(output.subarray(start, offset - 1));
    });
  }

  /** Hands over whole lines as they come. simple-git would keep them all, and a log can be huge. */
  async stream(
    args: readonly string[],
    input: string | undefined,
    onLines: (lines: string) => void,
  ): Promise<void> {
    this.#assertTrusted();
    const git = spawn('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: this.folder,
    });
    let [unfinished, errors] = ['', ''];
    const patience = setTimeout(() => {
      errors = 'block timeout';
      git.kill();
    }, TIMEOUT_MS);
    git.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      patience.refresh();
      const end = chunk.lastIndexOf('\n') + 1;
      if (end > 0) onLines(unfinished + chunk.slice(0, end));
      unfinished = (end > 0 ? '' : unfinished) + chunk.slice(end);
    });
    git.stderr.setEncoding('utf8').on('data', (chunk: string) => (errors += chunk));
    // If git leaves early, its exit code says why.
    git.stdin.on('error', () => undefined).end(input);
    try {
      const [code] = (await once(git, 'close')) as [number | null];
      if (code !== 0) throw new Error(errors);
    } catch (error) {
      throw new Error(explain(messageOf(error)), { cause: error });
    } finally {
      clearTimeout(patience);
    }
  }

  #assertTrusted(): void {
    if (!this.#isTrusted) throw new Error('git does not run until you trust this workspace');
  }

  async #run<Output>(task: (git: SimpleGit) => Promise<Output>, input?: string): Promise<Output> {
    this.#assertTrusted();
    try {
      return await task(
        simpleGit({
          baseDir: this.folder,
          config: SETTINGS,
          allowConfig: ['protocol.allow', 'core.fsmonitor', 'core.quotePath'],
          // By default output is cut off 50 ms after git exits, even if it is still being read.
          completion: { onClose: true, onExit: false },
          timeout: { block: TIMEOUT_MS },
          input: () => input,
        }),
      );
    } catch (error) {
      throw new Error(explain(messageOf(error)), { cause: error });
    }
  }
}

function explain(output: string): string {
  if (output.includes('ENOENT')) return 'git is not installed, or not on the PATH';
  if (output.includes('block timeout'))
    return `git did not answer in ${count(TIMEOUT_MS / 1000, 'second')}`;
  if (/not a git repository/i.test(output)) return 'the project is not in a git repository';
  const reason = /(?:fatal|error): (.*)/.exec(output)?.[1] ?? output.trim().split('\n').at(-1);
  return `git failed: ${reason}`;
}
