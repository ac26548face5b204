/** The worker thread of `syntaxPool`. */

import { parentPort, workerData } from 'node:worker_threads';
import { treeSitter } from './syntax';
import { takeJob, type SyntaxAnswer, type SyntaxOffer } from './syntaxPool';

const syntax = treeSitter(workerData as string);

// One at a time, so that a job is claimed only when it can be started.
let previous = Promise.resolve();

parentPort?.on('message', (offer: SyntaxOffer) => {
  previous = previous.then(async () => {
    if (!takeJob(offer)) return;
    // Text crosses between threads much faster than many small objects do.
    const json = JSON.stringify(await syntax.matchAll(...offer.request));
    parentPort?.postMessage([offer.id, json] satisfies SyntaxAnswer);
  });
});
