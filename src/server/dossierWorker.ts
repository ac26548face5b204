/** Builds one dossier on a thread of its own, so that diagnostics keep arriving meanwhile. */

import { parentPort, workerData } from 'node:worker_threads';
import { NoDossier } from '../core/engines/dossier';
import { Project } from '../core/project/project';
import * as operations from '../core/service/operations';
import { bundledRuntime, createHost } from '../node/host';
import type { DossierJob, WorkerMessage } from './engines/dossier';

function post(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

async function run({ root, target, isTrusted }: DossierJob): Promise<void> {
  const host = createHost(root, bundledRuntime(__filename), { isTrusted, skipsUnchanged: true });
  const project = new Project(host);
  try {
    post({
      answer: {
        dossier: await operations.dossier(project, target, (progress) => post({ progress })),
      },
    });
  } catch (error) {
    if (!(error instanceof NoDossier)) throw error;
    const { reason, message, candidates } = error;
    post({ answer: { reason, message, candidates } });
  } finally {
    host.cache.save();
  }
}

void run(workerData as DossierJob);
