import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import { requireValidConfig } from '../core/service/operations';
import type { SourceFile } from '../core/text/sourceFile';
import { createHost, type NodeHost, type Runtime } from '../node/host';
import { findRoot, isInside, toProjectPath } from '../node/roots';

/** File access for one tool call: read fresh from disk, and limited to the project's root. */
export class Sandbox {
  readonly root: string;
  readonly #runtime: Runtime;
  readonly #hosts: NodeHost[] = [];

  constructor(root: string, runtime: Runtime) {
    this.root = realpathSync.native(root);
    this.#runtime = runtime;
  }

  /** Throws for a path outside the root, even through a symlink. The path need not exist. */
  refuseOutside(argument: string): string {
    const path = resolve(this.root, argument.replaceAll('\\', '/'));
    if (!this.#contains(path))
      throw new UserError(`${argument} is outside the project, and is refused.`);
    return path;
  }

  resolve(argument: string): string {
    const path = this.refuseOutside(argument);
    if (!existsSync(path)) throw new UserError(`${argument}: there is no such file or folder.`);
    return realpathSync.native(path);
  }

  /** The innermost project around a path. */
  rootOf(path: string): string {
    const root = findRoot(statSync(path).isDirectory() ? path : dirname(path));
    return root !== undefined && isInside(this.root, root) ? root : this.root;
  }

  open(root = this.root, results?: readonly string[]): Project {
    const testReports = results?.map((path) => this.resolve(path));
    const host = createHost(root, this.#runtime, { skipsUnchanged: true, testReports });
    this.#hosts.push(host);
    // A symlink or a configured path can also lead outside, so every read is checked.
    const read = (path: string): SourceFile | undefined => {
      if (!this.#contains(resolve(root, path))) throw new Error('it is outside the project');
      return host.files.read(path);
    };
    return new Project({ ...host, files: { ...host.files, read } });
  }

  /** Opens the project that holds a path. Throws if its configuration has a fault. */
  openProjectOf(argument = '.'): { project: Project; file: (path: string) => SourceFile } {
    const root = this.rootOf(this.resolve(argument));
    const project = this.open(root);
    requireValidConfig(project);
    const file = (path: string): SourceFile => {
      const found = project.file(toProjectPath(root, this.resolve(path)));
      if (!found) throw UserError.from(project.unreadable());
      return found;
    };
    return { project, file };
  }

  close(): void {
    for (const { cache } of this.#hosts) cache.save();
  }

  #contains(path: string): boolean {
    let existing = path;
    while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
    return isInside(this.root, realpathSync.native(existing));
  }
}
