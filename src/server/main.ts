import { createConnection } from 'vscode-languageserver/node';
import { keepHeapSmall } from '../node/heap';
import { bundledRuntime } from '../node/host';
import { startServer } from './server';

keepHeapSmall();
startServer(createConnection(), bundledRuntime(__filename));
