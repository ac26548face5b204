import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ExitCode } from '../core/findings/exitCode';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import { createHost, type NodeHost, type Runtime } from '../node/host';
import { findRoot, isInside } from '../node/roots';

/** What a command answers. Results go to stdout, and everything else to stderr. */
export interface Outcome {
  readonly stdout: string;
  readonly stderr?: string;
  readonly exitCode: ExitCode;
}

/** Where a command runs, and the projects that it opens there. */
export class Context {
  readonly root: string;
  readonly #cwd: string;
  readonly #runtime: Runtime;
  readonly #hosts: NodeHost[] = [];

  constructor(cwd: string, runtime: Runtime) {
    this.#cwd = cwd;
    this.#runtime = runtime;
    this.root = findRoot(cwd) ?? cwd;
  }

  open(root = this.root): Project {
    const host = createHost(root, this.#runtime);
    this.#hosts.push(host);
    return new Project(host);
  }

  /** The root of the project that a file or folder is in. */
  rootOf(path: string): string {
    const folder = statSync(path).isDirectory() ? path : dirname(path);
    return findRoot(folder) ?? (isInside(this.root, path) ? this.root : folder);
  }

  /** The absolute form of a path from the command line, which must exist. */
  resolveExisting(typed: string): string {
    const path = resolve(this.#cwd, typed);
    if (!existsSync(path)) throw new UserError(`${typed}: there is no such file or folder.`);
    return realpathSync(path);
  }

  saveCaches(): void {
    for (const { cache } of this.#hosts) cache.save();
  }
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
