import { groupBy, uniqueBy } from '../../collections';
import type { ChangedSymbol } from '../../evidence/selection';
import { SpecLinks, type SpecLink } from '../../evidence/specLinks';
import { buildGraph } from '../../graph/buildGraph';
import { symbolId } from '../../graph/model';
import { Network } from '../../graph/network';
import { changedFilesOf, touches, type ProjectChange } from '../../history/change';
import { languageOf } from '../../languages';
import type { Spec } from '../../specs/model';
import { specIndexOf } from '../../specs/specIndex';
import { isTestCode } from '../../tests/testPaths';

export interface GoverningSpec {
  readonly id: string;
  readonly path: string;
  /** Counts from 1. */
  readonly line: number;
  /** A phrase whose subject is the spec. */
  readonly why: string;
}

const VERBS: Readonly<Record<SpecLink['via'], string>> = {
  '@covers': 'has a requirement whose test calls',
  task: 'has a task that names',
  'task path': 'has a task that names',
  'file list': 'lists',
  'allowed path': 'allows changes to',
  'allowed folder': 'allows changes to the folder of',
  'code span': 'names',
};

/** The specs that the change itself edits, and then those that govern the code that it edits. */
export async function governingSpecs(
  change: ProjectChange,
  symbols: readonly ChangedSymbol[],
): Promise<GoverningSpec[]> {
  const { head } = change;
  const index = specIndexOf(head);
  const own = index.all.filter(({ file }) => touches(change, file.path));
  const paths = changedFilesOf(change)
    .map(({ path }) => path)
    .filter((path) => languageOf(path) && !isTestCode(path, head.config().paths));
  const links =
    index.all.length > 0 && paths.length > 0 ? await linksTo(change, symbols, paths) : [];

  const wholeIdOf = ({ id, scope, parentId }: Spec): string => (parentId === scope ? scope : id);
  const entries = [
    ...own.map((spec) => ({
      id: wholeIdOf(spec),
      path: spec.file.path,
      line: 1,
      why: 'is edited by this change',
    })),
    // A spec that governs more of the change is more likely to be the one that it works on.
    ...[...groupBy(links, ({ spec }) => spec).values()]
      .sort((a, b) => namedSymbolsIn(b) - namedSymbolsIn(a))
      .flatMap((ofSpec) => ofSpec.slice(0, 1))
      .map(({ spec, via, source, symbol, path }) => ({
        id: spec.id,
        ...(source ?? { path: spec.file.path, line: 1 }),
        why: `${VERBS[via]} ${symbol?.name ?? path}`,
      })),
  ];
  return uniqueBy(entries, ({ id }) => id);
}

function namedSymbolsIn(links: readonly SpecLink[]): number {
  return new Set(links.flatMap(({ symbol }) => symbol ?? [])).size;
}

async function linksTo(
  { head }: ProjectChange,
  changed: readonly ChangedSymbol[],
  paths: readonly string[],
): Promise<SpecLink[]> {
  const network = new Network(await buildGraph(head), head.host.cache);
  const symbols = changed.flatMap(({ path, name }) => network.symbol(symbolId(path, name)) ?? []);
  return new SpecLinks(head, network).governing(symbols, paths);
}
