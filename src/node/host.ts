import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lazy } from '../core/memoize';
import type { Host, ReadCode } from '../core/project/ports';
import { DiskCache } from './cache/diskCache';
import { skippingUnchanged } from './cache/unchangedFiles';
import { diskFiles } from './files';
import { openRepository } from './git/repository';
import { gitRevisions } from './git/revisions';
import { Git } from './git/run';
import { readerPool } from './readerPool';
import { toProjectPath } from './roots';

/** What every project in one process shares. */
export interface Runtime {
  readonly readCode: ReadCode;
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
    readCode: readerPool(join(folder, 'wasm'), join(folder, 'readerWorker.js')),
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
  { readCode, build }: Runtime,
  { isTrusted = true, skipsUnchanged = false, testReports }: HostOptions = {},
): NodeHost {
  const cache = new DiskCache(root, build);
  const git = new Git(root, isTrusted);
  const files = diskFiles(root, git);
  return {
    files: skipsUnchanged ? skippingUnchanged(files, root, cache) : files,
    readCode,
    cache,
    repository: lazy(() => openRepository(git)),
    revisions: gitRevisions(git),
    now: Date.now,
    testReports: testReports?.map((path) => toProjectPath(root, path)),
  };
}
