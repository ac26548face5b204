import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { bundledRuntime } from '../node/host';
import { findRoot } from '../node/roots';
import { createServer } from './server';

// The editor gives the folder in the environment, and a command line by where it is run.
const folder = process.env.SPECWARDEN_ROOT || process.cwd();
void createServer(findRoot(folder) ?? folder, bundledRuntime(__filename)).connect(
  new StdioServerTransport(),
);
