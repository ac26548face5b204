import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { bundledRuntime } from '../node/host';
import { findRoot } from '../node/roots';
import { createServer } from './server';

// The editor sets SPECWARDEN_ROOT. From a command line, the working directory is used.
const folder = process.env.SPECWARDEN_ROOT || process.cwd();
void createServer(findRoot(folder) ?? folder, bundledRuntime(__filename)).connect(
  new StdioServerTransport(),
);
