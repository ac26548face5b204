import type * as z from 'zod';
import { unique } from '../collections';
import { memoize } from '../memoize';
import { readJson, type JsonDocument } from '../text/json';
import { normalizePath } from '../text/paths';
import type { Problem } from '../text/problem';
import { SourceFile } from '../text/sourceFile';
import { configSchema, gzkitConfigSchema, type ConfigFile } from './configSchema';

export const CONFIG_FILE = 'specwarden.json';
export const GZKIT_CONFIG_FILE = '.gzkit.json';
/** A folder that holds one of these is the root of a project. */
export const ROOT_MARKERS: readonly string[] = [CONFIG_FILE, GZKIT_CONFIG_FILE];

export interface Config {
  /** What `specwarden.json` says, less anything invalid. */
  readonly settings: ConfigFile;
  readonly paths: Paths;
  readonly problems: readonly Problem[];
  readonly locate: JsonDocument<ConfigFile>['locate'];
}

export interface Paths {
  readonly adrs: readonly string[];
  readonly tests: readonly string[];
  readonly features: readonly string[];
  readonly ledger: string;
  readonly insights: string;
  readonly thresholds: string;
}

const readSettings = memoize((file: SourceFile) => readJson(file, configSchema));
const readGzkit = memoize((file: SourceFile) => readJson(file, gzkitConfigSchema));

/** `specwarden.json` wins over `.gzkit.json`, which wins over the defaults. */
export function readConfig(open: (path: string) => SourceFile | undefined): Config {
  const openOrEmpty = (path: string): SourceFile => open(path) ?? new SourceFile(path, '');
  const own = readSettings(openOrEmpty(CONFIG_FILE));
  const gzkit = readGzkit(openOrEmpty(GZKIT_CONFIG_FILE));
  const settings = own.value ?? {};
  return {
    settings,
    paths: resolvePaths(settings.paths, gzkit.value?.paths),
    problems: [...own.problems, ...gzkit.problems],
    locate: own.locate,
  };
}

function resolvePaths(
  own: ConfigFile['paths'] = {},
  gzkit: z.infer<typeof gzkitConfigSchema>['paths'] = {},
): Paths {
  const designAdrs = gzkit.design_root === undefined ? undefined : `${gzkit.design_root}/adr`;
  const gzkitAdrs = [gzkit.adrs, designAdrs, gzkit.obpis];
  return {
    adrs: folders(own.adrs ?? gzkitAdrs, ['docs/design/adr', 'design/adr', 'docs/adr']),
    tests: folders(own.tests ?? [gzkit.tests_root], ['tests', 'test']),
    features: folders(own.features ?? [], ['features']),
    ledger: normalizePath(own.ledger ?? gzkit.ledger ?? '.gzkit/ledger.jsonl'),
    insights: normalizePath(own.insights ?? '.gzkit/insights/agent-insights.jsonl'),
    thresholds: normalizePath(own.thresholds ?? 'data/audit_thresholds.json'),
  };
}

function folders(configured: readonly (string | undefined)[], defaults: string[]): string[] {
  const given = configured.filter((folder) => folder !== undefined);
  return given.length > 0 ? unique(given.map(normalizePath)) : defaults;
}
