import { groupBy } from '../collections';
import { languageOf } from '../languages';
import type { Project } from '../project/project';
import { isTestCode } from '../tests/testPaths';
import { compareText } from '../text/order';
import type { SourceFile } from '../text/sourceFile';
import { graphFactsOf } from './extract';
import { Linker } from './link';
import type { CodeGraph, CodeSymbol } from './model';
import { reasonToSkip, sourcesOf, type GraphSources } from './sources';
import { Family, type ParsedFile } from './units';

/** Receives progress messages. It may throw to cancel, or await to yield to the event loop. */
export type Progress = (message: string) => void | Promise<void>;

/**
 * Only files that changed are parsed again. Linking always starts afresh, so that the result is
 * the same as a clean build's by construction.
 */
export async function buildGraph(project: Project, progress?: Progress): Promise<CodeGraph> {
  const sources = sourcesOf(project);
  const { files, manifests, gaps } = sources;
  const settings = JSON.stringify([project.config().paths, gaps]);
  return project.host.cache.remember(['graph', settings, ...files, ...manifests], async () =>
    link(project, sources, await parse(project, sources, progress)),
  );
}

/** The graph of a few files alone. It lacks every call that passes through another file. */
export async function graphOf(
  project: Project,
  files: readonly SourceFile[],
  manifests: readonly SourceFile[] = [],
): Promise<CodeGraph> {
  const sources = { files: files.filter((file) => !reasonToSkip(file)), manifests, gaps: [] };
  return link(project, sources, await parse(project, sources));
}

/** The definitions in another version of a file, such as an earlier commit's. */
export async function symbolsOfVersion(project: Project, file: SourceFile): Promise<CodeSymbol[]> {
  const { symbols } = await graphOf(project, [file]);
  return symbols.filter(({ kind }) => kind !== 'module');
}

async function parse(
  { host }: Project,
  { files }: GraphSources,
  progress?: Progress,
): Promise<ParsedFile[]> {
  let done = 0;
  const parsed = await Promise.all(
    files.map(async (file) => {
      const [language, facts] = [languageOf(file.path), await graphFactsOf(file, host)];
      if (done++ % 20 === 0) await progress?.(`Reading source files: ${done} of ${files.length}`);
      return language ? { path: file.path, syntax: language.graph, facts } : [];
    }),
  );
  await progress?.('Resolving calls');
  return parsed.flat();
}

function link(
  project: Project,
  { manifests, gaps }: GraphSources,
  parsed: readonly ParsedFile[],
): CodeGraph {
  const { paths } = project.config();
  const tests = new Set(parsed.map(({ path }) => path).filter((path) => isTestCode(path, paths)));
  const linkers = [...groupBy(parsed, ({ syntax }) => syntax.family).values()].flatMap((files) =>
    files[0]
      ? new Linker(new Family(files[0].syntax, files, manifests), (path) => tests.has(path))
      : [],
  );
  const errors = parsed.flatMap(({ path, facts: { firstErrorLine: line } }) =>
    line === undefined ? [] : ({ path, reason: 'syntax-error', line } as const),
  );
  // A file with syntax errors and no readable definition counts as not parsed.
  const isRead = ({ facts }: ParsedFile): boolean =>
    facts.firstErrorLine === undefined || facts.scopes.some(({ definition }) => definition);
  return {
    symbols: linkers.flatMap((linker) => linker.symbols()).sort((a, b) => compareText(a.id, b.id)),
    edges: linkers
      .flatMap((linker) => linker.edges())
      .sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to)),
    paths: parsed.filter(isRead).map(({ path }) => path),
    gaps: [...gaps, ...errors],
  };
}
