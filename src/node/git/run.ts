import { simpleGit, type SimpleGit } from 'simple-git';
import { messageOf } from '../../core/text/wording';
import { decode } from '../files';

/** How long git may stay silent before it is taken to hang. */
const PATIENCE_MS = 60_000;

/** Runs git in a folder with no shell, and never lets it reach the network. */
export class Git {
  constructor(readonly folder: string) {}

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

  async #run<Output>(task: (git: SimpleGit) => Promise<Output>, input?: string): Promise<Output> {
    try {
      return await task(
        simpleGit({
          baseDir: this.folder,
          // A partial clone would fetch what it lacks, and a file monitor is a program to run.
          config: ['protocol.allow=never', 'core.fsmonitor=false'],
          allowConfig: ['protocol.allow', 'core.fsmonitor'],
          // By default output is cut off 50 ms after git exits, even if it is still being read.
          completion: { onClose: true, onExit: false },
          timeout: { block: PATIENCE_MS },
          input: () => input,
        }),
      );
    } catch (error) {
      throw new Error(explain(messageOf(error)), { cause: error });
    }
  }
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function explain(output: string): string {
  if (output.includes('ENOENT')) return 'git is not installed, or not on the PATH';
  if (output.includes('block timeout'))
    return `git did not answer in ${PATIENCE_MS / 1000} seconds`;
  if (/not a git repository/i.test(output)) return 'the project is not in a git repository';
  const reason = /(?:fatal|error): (.*)/.exec(output)?.[1] ?? output.trim().split('\n').at(-1);
  return `git failed: ${reason}`;
}
