import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import { splitPlace } from '../core/text/paths';
import type { SourceFile } from '../core/text/sourceFile';
import { createHost, type HostOptions, type Runtime } from '../node/host';
import { findRoot, isInside, toProjectPath } from '../node/roots';

export interface OpenedFile {
  readonly root: string;
  readonly project: Project;
  readonly file: SourceFile;
  readonly open: (argument: string) => SourceFile;
}

/** Where a command runs, and the projects that it opens there. */
export class Context {
  readonly root: string;
  readonly #cwd: string;
  readonly #runtime: Runtime;
  readonly #cleanUps: (() => void)[] = [];
  #testReports: readonly string[] | undefined;

  constructor(cwd: string, runtime: Runtime) {
    this.#cwd = cwd;
    this.#runtime = runtime;
    this.root = findRoot(cwd) ?? cwd;
  }

  open(root = this.root, options: HostOptions = { skipsUnchanged: true }): Project {
    const host = createHost(root, this.#runtime, { ...options, testReports: this.#testReports });
    this.#cleanUps.push(() => host.cache.save());
    return new Project(host);
  }

  /** The projects that are opened from now on read these test reports. */
  useTestReports(paths: readonly string[] | undefined): void {
    this.#testReports = paths?.map((path) => this.resolveExisting(path));
  }

  /** Opens a file and its project. `open` opens further files in that project. */
  openFile(argument: string): OpenedFile {
    const root = this.rootOf(this.resolveExisting(argument));
    const project = this.open(root);
    const open = (path: string): SourceFile => {
      const file = project.file(toProjectPath(root, this.resolveExisting(path)));
      if (!file) throw UserError.from(project.unreadable());
      return file;
    };
    return { root, project, open, file: open(argument) };
  }

  /** The root of the project that a file or folder is in. */
  rootOf(path: string): string {
    const folder = statSync(path).isDirectory() ? path : dirname(path);
    return findRoot(folder) ?? (isInside(this.root, path) ? this.root : folder);
  }

  /** Finds a dossier target's project, and makes a path in the target relative to its root. */
  locateTarget(argument: string): { root: string; target: string } {
    const [head, tail] = splitPlace(argument);
    const [path, rest] = existsSync(this.resolve(argument)) ? [argument, ''] : [head, tail];
    if (path.trim() === '' || (path === 'diff' && rest !== '') || !existsSync(this.resolve(path)))
      return { root: this.root, target: argument };
    const absolute = this.resolveExisting(path);
    const root = this.rootOf(absolute);
    return { root, target: (toProjectPath(root, absolute) || '.') + rest };
  }

  /** A signal that the first Ctrl+C aborts, in place of ending the process. A second one ends it. */
  interruption(): AbortSignal {
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    process.once('SIGINT', abort);
    this.#cleanUps.push(() => process.off('SIGINT', abort));
    return controller.signal;
  }

  /** Accepts backslashes on every platform, for scripts that are shared with Windows. */
  resolve(argument: string): string {
    const path = resolve(this.#cwd, argument);
    return existsSync(path) ? path : resolve(this.#cwd, argument.replaceAll('\\', '/'));
  }

  /** The absolute form of a path from the command line, which must exist. */
  resolveExisting(argument: string): string {
    const path = this.resolve(argument);
    if (!existsSync(path)) throw new UserError(`${argument}: there is no such file or folder.`);
    return realpathSync(path);
  }

  close(): void {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }
}
