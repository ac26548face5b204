import { Worker } from 'node:worker_threads';
import { CancellationToken } from 'vscode-languageserver';
import type { Job, JobMessage, JobName, JobResult } from './jobs';

/** Runs a job on a thread of its own. Undefined if it is cancelled. */
export function runJob<Name extends JobName>(
  job: Job<Name>,
  token = CancellationToken.None,
  onProgress?: (message: string) => void,
): Promise<JobResult<Name> | undefined> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(__filename, { workerData: job });
    const cancellation = token.onCancellationRequested(() => void worker.terminate());
    worker.on('message', (message: JobMessage<Name>) =>
      'result' in message ? resolve(message.result) : onProgress?.(message.progress),
    );
    worker.on('error', reject);
    worker.on('exit', () => {
      cancellation.dispose();
      resolve(undefined);
    });
  });
}
