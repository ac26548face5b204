import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { StringDecoder } from 'node:string_decoder';
import { asLines, count, messageOf } from '../../core/text/wording';
import { decode } from '../decode';
import { invocationOf } from './invocation';

/** How long git may stay silent before it is taken to hang. */
const TIMEOUT_MS = 1000 * (Number(process.env.SPECWARDEN_GIT_TIMEOUT) || 60);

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

  async text(args: readonly string[], input?: string): Promise<string> {
    return (await this.#bytes(args, input)).toString();
  }

  /** Blocks until git has answered. Undefined if it could not. */
  textNow(args: readonly string[], input?: string): string | undefined {
    if (!this.#isTrusted) return undefined;
    const invocation = invocationOf(this.folder, args);
    const options = { ...invocation.options, input, timeout: TIMEOUT_MS, maxBuffer: Infinity };
    const { status, stdout, stderr } = spawnSync('git', invocation.args, options);
    return status !== null && isAnswer(status, stderr.toString()) ? stdout.toString() : undefined;
  }

  /** The text of each object, from one process. Undefined for a name that git does not have. */
  async objects(names: readonly string[]): Promise<(string | undefined)[]> {
    const output = await this.#bytes(['cat-file', '--batch'], asLines(names));
    let offset = 0;
    return names.map(() => {
      const start = output.indexOf('\n', offset) + 1;
      const size = /^[\da-f]+ \w+ (\d+)\n$/.exec(output.toString('latin1', offset, start))?.[1];
      offset = size === undefined ? start : start + Number(size) + 1;
      return size === undefined ? undefined : decode(output.subarray(start, offset - 1));
    });
  }

  /** Hands over whole lines as they come, because a log can be too large to keep. */
  stream(
    args: readonly string[],
    input: string | undefined,
    onLines: (lines: string) => void,
  ): Promise<void> {
    const decoder = new StringDecoder();
    let unfinished = '';
    return this.#run(args, input, (bytes) => {
      const chunk = decoder.write(bytes);
      const end = chunk.lastIndexOf('\n') + 1;
      if (end > 0) onLines(unfinished + chunk.slice(0, end));
      unfinished = (end > 0 ? '' : unfinished) + chunk.slice(end);
    });
  }

  async #bytes(args: readonly string[], input: string | undefined): Promise<Buffer> {
    const chunks: Buffer[] = [];
    await this.#run(args, input, (chunk) => chunks.push(chunk));
    return Buffer.concat(chunks);
  }

  async #run(
    args: readonly string[],
    input: string | undefined,
    onOutput: (chunk: Buffer) => void,
  ): Promise<void> {
    if (!this.#isTrusted) throw new Error('git does not run until you trust this workspace');
    const invocation = invocationOf(this.folder, args);
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), TIMEOUT_MS);
    const git = spawn('git', invocation.args, { ...invocation.options, signal: silence.signal });
    let errors = '';
    git.stdout.on('data', (chunk: Buffer) => {
      timer.refresh();
      onOutput(chunk);
    });
    git.stderr.setEncoding('utf8').on('data', (chunk: string) => (errors += chunk));
    // If git leaves early, its exit code says why.
    git.stdin.on('error', () => undefined).end(input);

    const [status] = (await once(git, 'close')
      .catch((cause: unknown) => {
        throw new Error(whyNoAnswer(cause), { cause });
      })
      .finally(() => clearTimeout(timer))) as [number | null];
    if (!isAnswer(status, errors)) throw new Error(explain(errors));
  }
}

/** A silent exit with 1 is how git says "none", as `merge-base` and `check-ignore` do. */
function isAnswer(status: number | null, errors: string): boolean {
  return status === 0 || (status === 1 && errors === '');
}

function whyNoAnswer(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return 'git is not installed, or not on the PATH';
  if (code === 'ABORT_ERR') return `git did not answer in ${count(TIMEOUT_MS / 1000, 'second')}`;
  return `git could not be started: ${messageOf(error)}`;
}

function explain(errors: string): string {
  if (/not a git repository/i.test(errors)) return 'the project is not in a git repository';
  if (errors.includes('promisor remote'))
    return 'this is a partial clone, which lacks earlier versions of files; run "git fetch --refetch --no-filter"';
  const reason = /(?:fatal|error): (.*)/.exec(errors)?.[1] ?? errors.trim().split('\n').at(-1);
  return `git failed: ${reason || 'it stopped without saying why'}`;
}
