import { isMainThread } from 'node:worker_threads';
import { createConnection } from 'vscode-languageserver/node';
import { tuneV8 } from '../node/v8Flags';
import { bundledRuntime } from '../node/host';
import { startServer } from './server';
import { doJob } from './worker/thread';

// A worker runs this same bundle, so that the package need not hold the core twice.
if (isMainThread) {
  tuneV8();
  startServer(createConnection(), bundledRuntime(__filename));
} else {
  void doJob(bundledRuntime(__filename));
}
