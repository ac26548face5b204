import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lazy } from '../core/memoize';
import type { Host, Syntax } from '../core/project/ports';
import { DiskCache } from './diskCache';
import { diskFiles } from './files';
import { openRepository } from './git/repository';
import { syntaxPool } from './syntaxPool';

/** What every project in one process shares. */
export interface Runtime {
  readonly syntax: Syntax;
  /** Tells this build from any other, so that one never reads another's cache. */
  readonly build: string;
}

export interface NodeHost extends Host {
  readonly cache: DiskCache;
}

/** The runtime of a bundle in `dist`, where the grammars lie beside it. */
export function bundledRuntime(bundle: string): Runtime {
  const folder = dirname(bundle);
  return {
    syntax: syntaxPool(join(folder, 'wasm'), join(folder, 'syntaxWorker.js')),
    build: readFileSync(join(folder, 'build-id'), 'utf8'),
  };
}

export function createHost(root: string, { syntax, build }: Runtime): NodeHost {
  return {
    files: diskFiles(root),
    syntax,
    cache: new DiskCache(root, build),
    repository: lazy(() => openRepository(root)),
    now: Date.now,
  };
}

/** In place of `Host.repository`, in Restricted Mode. */
export function refuseGit(): Promise<never> {
  return Promise.reject(new Error('git does not run until you trust this workspace'));
}
