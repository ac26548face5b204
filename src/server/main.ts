import { createConnection } from 'vscode-languageserver/node';
import { bundledRuntime } from '../node/host';
import { startServer } from './server';

startServer(createConnection(), bundledRuntime(__filename));
