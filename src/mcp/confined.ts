import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import type { SourceFile } from '../core/text/sourceFile';
import { createHost, type NodeHost, type Runtime } from '../node/host';
import { findRoot, isInside, toProjectPath } from '../node/roots';

/** One call's view of the project: read afresh, with no way out of its root. */
export class Confined {
  readonly root: string;
  readonly #runtime: Runtime;
  readonly #hosts: NodeHost[] = [];

  constructor(root: string, runtime: Runtime) {
    this.root = realpathSync.native(root);
    this.#runtime = runtime;
  }

  /** Throws for a path that leads outside, by itself or through a link, whether or not it exists. */
  refuseOutside(typed: string): string {
    const path = resolve(this.root, typed.replaceAll('\\', '/'));
    if (!this.#contains(path))
      throw new UserError(`${typed} is outside the project, and is refused.`);
    return path;
  }

  resolve(typed: string): string {
    const path = this.refuseOutside(typed);
    if (!existsSync(path)) throw new UserError(`${typed}: there is no such file or folder.`);
    return realpathSync.native(path);
  }

  /** The innermost project around a path. */
  rootOf(path: string): string {
    const root = findRoot(statSync(path).isDirectory() ? path : dirname(path));
    return root !== undefined && isInside(this.root, root) ? root : this.root;
  }

  open(root = this.root): Project {
    const host = createHost(root, this.#runtime);
    this.#hosts.push(host);
    // Links and the configuration can lead outside too, with no such path in the request.
    const read = (path: string): string | undefined => {
      if (!this.#contains(resolve(root, path))) throw new Error('it is outside the project');
      return host.files.read(path);
    };
    return new Project({ ...host, files: { ...host.files, read } });
  }

  /** A project whose configuration is sound, since a verdict under a faulty one is another's. */
  openAround(typed = '.'): { project: Project; file: (path: string) => SourceFile } {
    const root = this.rootOf(this.resolve(typed));
    const project = this.open(root);
    UserError.throwIfAny(project.config().problems);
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
