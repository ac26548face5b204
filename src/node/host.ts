import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lazy } from '../core/memoize';
import type { Host, Syntax } from '../core/project/ports';
import { DiskCache } from './cache/diskCache';
import { skippingUnchanged } from './cache/unchangedFiles';
import { diskFiles } from './files';
import { openRepository } from './git/repository';
import { gitRevisions } from './git/revisions';
import { Git } from './git/run';
import { startOutlining } from './outlining';
import { toProjectPath } from './roots';
import { treeSitter } from './syntax';
import { syntaxPool } from './syntaxPool';

/** What every project in one process shares. */
export interface Runtime {
  readonly syntax: Syntax;
  /** Tells this build from any other, so that one never reads another's cache. */
  readonly build: string;
  /** The script of the thread that outlines source files. */
  readonly outlineWorker?: string | undefined;
}

export interface NodeHost extends Host {
  readonly cache: DiskCache;
}

/** The runtime of a bundle in `dist`, where the grammars lie beside it. */
export function bundledRuntime(bundle: string, { hasThreads = true } = {}): Runtime {
  const folder = dirname(bundle);
  const wasm = join(folder, 'wasm');
  return {
    syntax: hasThreads ? syntaxPool(wasm, join(folder, 'syntaxWorker.js')) : treeSitter(wasm),
    outlineWorker: hasThreads ? join(folder, 'outlineWorker.js') : undefined,
    build: readFileSync(join(folder, 'build-id'), 'utf8'),
  };
}

export interface HostOptions {
  /** False in Restricted Mode, where no git process may start. */
  readonly isTrusted?: boolean;
  /** For a single run, which need not read a file that is as an earlier run found it. */
  readonly skipsUnchanged?: boolean;
  /** The absolute paths of test reports, to read in place of the configured ones. */
  readonly testReports?: readonly string[] | undefined;
}

export function createHost(
  root: string,
  { syntax, build, outlineWorker }: Runtime,
  { isTrusted = true, skipsUnchanged = false, testReports }: HostOptions = {},
): NodeHost {
  const cache = new DiskCache(root, build);
  const git = new Git(root, isTrusted);
  const files = diskFiles(root, git);
  return {
    files: skipsUnchanged ? skippingUnchanged(files, root, cache) : files,
    syntax,
    cache,
    repository: lazy(() => openRepository(git)),
    revisions: gitRevisions(git),
    now: Date.now,
    ...(outlineWorker && {
      startOutlining: () => startOutlining(outlineWorker, { root, isTrusted }, cache),
    }),
    testReports: testReports?.map((path) => toProjectPath(root, path)),
  };
}
