import type * as z from 'zod';
import { unique } from '../collections';
import { memoize } from '../memoize';
import { readJson, type JsonDocument } from '../text/json';
import { baseName, folderOf, normalizePath } from '../text/paths';
import type { Problem } from '../text/problem';
import { emptyFile, type SourceFile } from '../text/sourceFile';
import { configSchema, gzkitConfigSchema, type ConfigFile } from './configSchema';
import type { Files } from './ports';

export const CONFIG_FILE = 'specwarden.json';
const GZKIT_CONFIG_FILE = '.gzkit.json';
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
  readonly results: readonly string[];
  readonly ledger: string;
  readonly insights: string;
  readonly thresholds: string;
}

const readSettings = memoize((file: SourceFile) => readJson(file, configSchema));
const readGzkit = memoize((file: SourceFile) => readJson(file, gzkitConfigSchema));

/** The same objects until a configuration file changes, so that results can be memoized on them. */
const mergeSettings = memoize(({ value: settings = {} }: JsonDocument<ConfigFile>) =>
  memoize((gzkit: ReturnType<typeof readGzkit>) => ({
    settings,
    paths: resolvePaths(settings.paths, gzkit.value?.paths),
  })),
);

/** `specwarden.json` wins over `.gzkit.json`, which wins over the defaults. */
export function readConfig(open: (path: string) => SourceFile | undefined, files: Files): Config {
  const openOrEmpty = (path: string): SourceFile => open(path) ?? emptyFile(path);
  const own = readSettings(openOrEmpty(CONFIG_FILE));
  const gzkit = readGzkit(openOrEmpty(GZKIT_CONFIG_FILE));
  return {
    ...mergeSettings(own)(gzkit),
    problems: [...own.problems, ...gzkit.problems, ...missingFolders(own, files)],
    locate: own.locate,
  };
}

/** A mistyped folder holds no tests or ADRs, which would silently switch their checks off. */
function missingFolders({ value, locate }: JsonDocument<ConfigFile>, files: Files): Problem[] {
  return (['adrs', 'tests', 'features', 'prds', 'triage'] as const).flatMap((key) =>
    (value?.paths?.[key] ?? []).flatMap((typed, index) => {
      if (exists(files, normalizePath(typed))) return [];
      const hint = typed.includes('*') ? ' Patterns are not expanded, so list each folder.' : '';
      return {
        location: locate(['paths', key, index]),
        message: `"${typed}" does not exist.${hint}`,
      };
    }),
  );
}

export function exists(files: Files, path: string): boolean {
  return path === '' || files.list(folderOf(path)).some(({ name }) => name === baseName(path));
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
    results: folders(own.results ?? [], []),
    ledger: normalizePath(own.ledger ?? gzkit.ledger ?? '.gzkit/ledger.jsonl'),
    insights: normalizePath(own.insights ?? '.gzkit/insights/agent-insights.jsonl'),
    thresholds: normalizePath(own.thresholds ?? 'data/audit_thresholds.json'),
  };
}

function folders(configured: readonly (string | undefined)[], defaults: string[]): string[] {
  const given = configured.filter((folder) => folder !== undefined);
  return given.length > 0 ? unique(given.map(normalizePath)) : defaults;
}
