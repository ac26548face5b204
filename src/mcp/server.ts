import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { version } from '../../package.json';
import { messageOf } from '../core/text/wording';
import type { Runtime } from '../node/host';
import { Sandbox } from './sandbox';
import { TOOLS } from './tools';

const READ_ONLY = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

export function createServer(root: string, runtime: Runtime): McpServer {
  const server = new McpServer(
    { name: 'specwarden', version },
    {
      instructions:
        'Call check after you write or change a spec or a tagged test, and dossier before you change unfamiliar code. Paths are relative to the project root.',
    },
  );
  for (const [name, { description, input, output, run }] of Object.entries(TOOLS)) {
    const config = {
      description,
      inputSchema: z.strictObject(input),
      outputSchema: output,
      annotations: READ_ONLY,
    };
    server.registerTool(name, config, async (args): Promise<CallToolResult> => {
      const sandbox = new Sandbox(root, runtime);
      try {
        const result = await run(sandbox, args);
        return {
          structuredContent: result,
          content: [{ type: 'text', text: JSON.stringify(result) }],
        };
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: messageOf(error) }] };
      } finally {
        sandbox.close();
      }
    });
  }
  return server;
}
