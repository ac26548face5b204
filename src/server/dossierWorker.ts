/** Builds one dossier on a thread of its own, so that diagnostics keep arriving meanwhile. */

import { parentPort, workerData } from 'node:worker_threads';
import { NoDossier } from '../core/engines/dossier';
import { Project } from '../core/project/project';
import { dossierOf } from '../core/service/dossier';
import { bundledRuntime, createHost, refuseGit } from '../node/host';
import type { DossierJob, WorkerMessage } from './engines/dossier';

function tell(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

async function work({ root, target, isTrusted }: DossierJob): Promise<void> {
  const host = createHost(root, bundledRuntime(__filename));
  const project = new Project(isTrusted ? host : { ...host, repository: refuseGit });
  try {
    tell({
      answer: { dossier: await dossierOf(project, target, (progress) => tell({ progress })) },
    });
  } catch (error) {
    if (!(error instanceof NoDossier)) throw error;
    const { reason, message, candidates } = error;
    tell({ answer: { reason, message, candidates } });
  } finally {
    host.cache.save();
  }
}

void work(workerData as DossierJob);
