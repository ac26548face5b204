import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import {
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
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
        'Call dossier before you change unfamiliar code, check after you write or change a spec or a tagged test, and verify before you say that work is done. Paths are relative to the project root.',
    },
  );
  const tools = Object.entries(TOOLS).map(([name, { description, input, output, run }]) => ({
    name,
    run,
    config: {
      description,
      inputSchema: z.strictObject(input),
      outputSchema: output,
      annotations: READ_ONLY,
    },
  }));
  for (const { name, config, run } of tools) {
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
  // The SDK's own list declares draft-07, which clients that know only the protocol's default refuse.
  server.server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, config }) => ({
      name,
      ...config,
      inputSchema: jsonSchemaOf(config.inputSchema, 'input'),
      outputSchema: jsonSchemaOf(config.outputSchema, 'output'),
    })),
  }));
  return server;
}

/** JSON Schema 2020-12. It goes unnamed, as the default, since older clients refuse that name. */
function jsonSchemaOf(model: z.ZodObject, io: 'input' | 'output'): Tool['inputSchema'] {
  const schema = z.toJSONSchema(model, { target: 'draft-2020-12', io });
  delete schema.$schema;
  return schema as Tool['inputSchema'];
}
