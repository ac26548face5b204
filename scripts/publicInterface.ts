/**
 * What programs may rely on in a release, one fact to a line: commands and flags, rule ids, JSON
 * keys, MCP tools, and the editor's commands, views and settings. A later release keeps every line.
 */
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

interface Schema {
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
}

interface Manifest {
  readonly contributes: {
    readonly commands: readonly { command: string }[];
    readonly views: Readonly<Record<string, readonly { id: string }[]>>;
    readonly configuration: Schema;
  };
}

/** `root` is a checkout that has been built. */
export async function publicInterface(root: string): Promise<string[]> {
  const cli = join(root, 'dist', 'cli.js');
  const parts = await Promise.all([commandLines(cli, []), ruleLines(cli), toolLines(cli)]);
  return [...new Set([...parts.flat(), ...schemaLines(root), ...editorLines(root)])].sort();
}

async function run(cli: string, args: readonly string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [cli, ...args])).stdout;
}

async function commandLines(cli: string, words: readonly string[]): Promise<string[]> {
  const [usage = '', commands = ''] = (await run(cli, [...words, '--help'])).split('\nCommands:');
  const command = ['specwarden', ...words].join(' ');
  const options = usage.split(/\n {2}(?=-)/).slice(1);
  const lines = options.flatMap((option) => {
    const flag = /--[\w-]+/.exec(option)?.[0] ?? '';
    const choices = /\(choices:([^)]*)/.exec(option)?.[1]?.match(/(?<=")\w+(?=")/g) ?? [];
    return [flag, ...choices.map((choice) => `${flag} ${choice}`)];
  });
  const names = (commands.match(/(?<=^ {2})[a-z][\w-]*/gm) ?? []).filter((name) => name !== 'help');
  const below: string[] = [];
  for (const name of names) below.push(...(await commandLines(cli, [...words, name])));
  return [...lines.map((line) => `${command} ${line}`), ...below];
}

async function ruleLines(cli: string): Promise<string[]> {
  const { rules } = JSON.parse(await run(cli, ['rules', '--json'])) as { rules: { id: string }[] };
  return rules.map(({ id }) => `rule ${id}`);
}

async function toolLines(cli: string): Promise<string[]> {
  const client = new Client({ name: 'specwarden', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp'] }));
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.flatMap(({ name, inputSchema }) => keyLines(inputSchema, `tool ${name} `));
}

function schemaLines(root: string): string[] {
  const folder = join(root, 'schemas');
  return readdirSync(folder).flatMap((name) =>
    keyLines(readJson(join(folder, name)) as Schema, `json ${basename(name, '.json')} `),
  );
}

function editorLines(root: string): string[] {
  const { contributes } = readJson(join(root, 'package.json')) as Manifest;
  const views = Object.values(contributes.views).flat();
  return [
    ...contributes.commands.map(({ command }) => `editor command ${command}`),
    ...views.map(({ id }) => `editor view ${id}`),
    ...keyLines(contributes.configuration, 'editor setting '),
  ];
}

/** Every key under a schema, with each of its types or its listed values. */
function keyLines(schema: Schema, path: string): string[] {
  const { properties = {}, additionalProperties: rest, items, anyOf = [], oneOf = [] } = schema;
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const forms = values?.map((value) => JSON.stringify(value)) ?? [schema.type ?? []].flat();
  return [
    ...forms.map((form) => `${path.trim()}: ${form}`),
    ...Object.entries(properties).flatMap(([key, each]) => keyLines(each, `${path}.${key}`)),
    ...(typeof rest === 'object' ? keyLines(rest, `${path}.*`) : []),
    ...(items ? keyLines(items, `${path}[]`) : []),
    ...[...anyOf, ...oneOf].flatMap((each) => keyLines(each, path)),
  ];
}

function readJson(path: string): unknown {
  return JSON.parse(readFileSync(path, 'utf8'));
}
