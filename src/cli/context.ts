import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ExitCode } from '../core/findings/exitCode';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import type { SourceFile } from '../core/text/sourceFile';
import { createHost, type NodeHost, type Runtime } from '../node/host';
import { findRoot, isInside, toProjectPath } from '../node/roots';

/** What a command answers. Results go to stdout, and everything else to stderr. */
export interface Outcome {
  readonly stdout: string;
  readonly stderr?: string;
  readonly exitCode: ExitCode;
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
