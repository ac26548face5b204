import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { bundledRuntime } from '../node/host';
import { findRoot } from '../node/roots';

// The editor sets SPECWARDEN_ROOT. From a command line, the working directory is used.
const folder = process.env.SPECWARDEN_ROOT || process.cwd();

// Imported dynamically, as the operations import the engines. If only the engines reached zod that
// way, esbuild would start zod lazily and fail to start it for the SDK, which imports 'zod/v4'.
void import('./server').then(({ createServer }) =>
  createServer(findRoot(folder) ?? folder, bundledRuntime(__filename)).connect(
    new StdioServerTransport(),
  ),
);
