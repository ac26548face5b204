import { isMainThread } from 'node:worker_threads';
import { createConnection } from 'vscode-languageserver/node';
import { keepHeapSmall } from '../node/heap';
import { bundledRuntime } from '../node/host';
import { startServer } from './server';
import { doJob } from './worker/thread';

// A worker runs this same bundle, so that the package need not hold the core twice.
if (isMainThread) {
  keepHeapSmall();
  startServer(createConnection(), bundledRuntime(__filename));
} else {
  void doJob(bundledRuntime(__filename));
}
