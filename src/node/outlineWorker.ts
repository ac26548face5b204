/** The worker thread of `startOutlining`. */

import { workerData } from 'node:worker_threads';
import { selectTestsFor } from '../core/evidence/selection';
import { Project } from '../core/project/project';
import { bundledRuntime, createHost } from './host';
import type { OutlineJob } from './outlining';

const { root, isTrusted } = workerData as OutlineJob;
const host = createHost(root, bundledRuntime(__filename, { hasThreads: false }), { isTrusted });
void selectTestsFor(new Project(host), []).then(() => host.cache.save());
