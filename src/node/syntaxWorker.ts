/** The worker thread of `syntaxPool`. */

import { parentPort, workerData } from 'node:worker_threads';
import { treeSitter } from './syntax';
import type { SyntaxRequest } from './syntaxPool';

const syntax = treeSitter(workerData as string);

// Answers go back in the order asked, though one may have to wait for its grammar.
let previous = Promise.resolve();

parentPort?.on('message', (request: SyntaxRequest) => {
  // Text crosses between threads much faster than many small objects do.
  previous = previous.then(async () =>
    parentPort?.postMessage(JSON.stringify(await syntax.match(...request))),
  );
});
