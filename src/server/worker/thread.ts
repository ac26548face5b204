import { parentPort, workerData } from 'node:worker_threads';
import { fileWithinLimits } from '../../core/project/limits';
import type { Files } from '../../core/project/ports';
import { Project } from '../../core/project/project';
import { createHost, type Runtime } from '../../node/host';
import { JOBS, type Job, type JobMessage } from './jobs';

/** Does the job that this thread was started for. */
export async function doJob(runtime: Runtime): Promise<void> {
  const { name, argument, root, isTrusted, unsaved = new Map() } = workerData as Job;
  const host = createHost(root, runtime, { isTrusted, skipsUnchanged: true });
  const project = new Project({ ...host, files: withUnsaved(host.files, unsaved) });
  const post = (message: JobMessage): void => parentPort?.postMessage(message);
  try {
    post({ result: await JOBS[name](project, argument, (progress) => post({ progress })) });
  } finally {
    host.cache.save();
  }
}

function withUnsaved(files: Files, unsaved: ReadonlyMap<string, string>): Files {
  return {
    ...files,
    read(path) {
      const text = unsaved.get(path);
      return text === undefined ? files.read(path) : fileWithinLimits(path, text);
    },
    changedAt: (path) => (unsaved.has(path) ? undefined : files.changedAt(path)),
    unsavedPaths: () => [...unsaved.keys()],
  };
}
