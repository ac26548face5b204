/** A helper thread of `readerPool`. */

import { parentPort, workerData } from 'node:worker_threads';
import { CODE_READERS } from '../core/service/codeReaders';
import { SourceFile } from '../core/text/sourceFile';
import { claimJob, type Answer, type Offer } from './readerThreads';
import { treeSitter } from './syntax';

const syntax = treeSitter(workerData as string);

async function read({ path, text, kinds }: Offer): Promise<unknown[]> {
  const file = new SourceFile(path, text);
  return Promise.all(
    kinds.map((kind) => {
      const reader = CODE_READERS.find((each) => each.kind === kind);
      if (!reader) throw new Error(`"${kind}" is not among the code readers`);
      return reader.read(file, syntax);
    }),
  );
}

// One at a time, so that a job is claimed only when it can be started.
let previous = Promise.resolve();

parentPort?.on('message', (offer: Offer) => {
  previous = previous.then(async () => {
    if (!claimJob(offer)) return;
    // Text crosses between threads much faster than many small objects do.
    const json = JSON.stringify(await read(offer));
    parentPort?.postMessage([offer.id, json] satisfies Answer);
  });
});
