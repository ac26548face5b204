import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ExitCode } from '../core/findings/exitCode';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import { splitPlace } from '../core/text/paths';
import type { SourceFile } from '../core/text/sourceFile';
import { messageOf } from '../core/text/wording';
import { replaceFile } from '../node/files';
import { createHost, type Runtime } from '../node/host';
import { findRoot, isInside, toProjectPath } from '../node/roots';

/** What a command answers. Results go to stdout, and everything else to stderr. */
export interface Outcome {
  readonly stdout: string;
  readonly stderr?: string;
  readonly exitCode: ExitCode;
}

export interface JsonFlag {
  readonly json?: boolean;
}

export interface OpenedFile {
  readonly root: string;
  readonly project: Project;
  readonly file: SourceFile;
  readonly open: (typed: string) => SourceFile;
}

/** Where a command runs, and the projects that it opens there. */
export class Context {
  readonly root: string;
  readonly #cwd: string;
  readonly #runtime: Runtime;
  readonly #cleanUps: (() => void)[] = [];

  constructor(cwd: string, runtime: Runtime) {
    this.#cwd = cwd;
    this.#runtime = runtime;
    this.root = findRoot(cwd) ?? cwd;
  }

  open(root = this.root): Project {
    const host = createHost(root, this.#runtime);
    this.#cleanUps.push(() => host.cache.save());
    return new Project(host);
  }

  /** A file from the command line, the project around it, and a way to open more files there. */
  openAround(typed: string): OpenedFile {
    const root = this.rootOf(this.resolveExisting(typed));
    const project = this.open(root);
    const open = (path: string): SourceFile => {
      const file = project.file(toProjectPath(root, this.resolveExisting(path)));
      if (!file) throw UserError.from(project.unreadable());
      return file;
    };
    return { root, project, open, file: open(typed) };
  }

  /** The root of the project that a file or folder is in. */
  rootOf(path: string): string {
    const folder = statSync(path).isDirectory() ? path : dirname(path);
    return findRoot(folder) ?? (isInside(this.root, path) ? this.root : folder);
  }

  /** A target that begins with a path from here is given that path from its project's root. */
  locateTarget(typed: string): { root: string; target: string } {
    const [head, tail] = splitPlace(typed);
    const [path, rest] = existsSync(this.resolve(typed)) ? [typed, ''] : [head, tail];
    if (path.trim() === '' || (path === 'diff' && rest !== '') || !existsSync(this.resolve(path)))
      return { root: this.root, target: typed };
    const absolute = this.resolveExisting(path);
    const root = this.rootOf(absolute);
    return { root, target: (toProjectPath(root, absolute) || '.') + rest };
  }

  /** Ctrl+C ends the process as usual until a command asks for this. A second one always does. */
  interruption(): AbortSignal {
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    process.once('SIGINT', abort);
    this.#cleanUps.push(() => process.off('SIGINT', abort));
    return controller.signal;
  }

  /** Writes a file, or for `-` does not, and gives what to print. */
  deliver(out: string, text: string): string {
    if (out === '-') return text;
    try {
      replaceFile(this.resolve(out), text);
    } catch (error) {
      throw new Error(`${out} cannot be written: ${messageOf(error)}.`, { cause: error });
    }
    return `Wrote ${out}\n`;
  }

  /** Scripts that are shared with Windows have its separators, so those work anywhere. */
  resolve(typed: string): string {
    const path = resolve(this.#cwd, typed);
    return existsSync(path) ? path : resolve(this.#cwd, typed.replaceAll('\\', '/'));
  }

  /** The absolute form of a path from the command line, which must exist. */
  resolveExisting(typed: string): string {
    const path = this.resolve(typed);
    if (!existsSync(path)) throw new UserError(`${typed}: there is no such file or folder.`);
    return realpathSync(path);
  }

  close(): void {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }
}
