import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { DiskCache } from './cache/diskCache';

export interface OutlineJob {
  readonly root: string;
  readonly isTrusted: boolean;
}

/** `Host.startOutlining`. The thread only fills the disk cache, so its failure costs only time. */
export function startOutlining(
  script: string,
  job: OutlineJob,
  cache: DiskCache,
): () => Promise<unknown> {
  if (availableParallelism() < 2 || !cache.lacks('outline')) return () => Promise.resolve();
  const worker = new Worker(script, { workerData: job });
  const ended = new Promise((resolve) => worker.on('exit', resolve).on('error', resolve));
  // A run that fails before it needs the outlines does not wait for them.
  worker.unref();
  return () => {
    worker.ref();
    return ended;
  };
}
