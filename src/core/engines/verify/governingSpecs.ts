import { groupBy, unique, uniqueBy } from '../../collections';
import { isCodePath, type TestSelection } from '../../evidence/selection';
import { SpecLinks, type SpecLink } from '../../evidence/specLinks';
import { graphOf } from '../../graph/buildGraph';
import { symbolId } from '../../graph/model';
import { Network } from '../../graph/network';
import { isManifest } from '../../graph/sources';
import { changedFilesOf, touches, type ProjectChange } from '../../history/change';
import type { Spec } from '../../specs/model';
import { specIndexOf } from '../../specs/specIndex';
import { filesNamingRequirements } from '../../tests/projectTags';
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
  selection: TestSelection,
): Promise<GoverningSpec[]> {
  const { head } = change;
  const index = specIndexOf(head);
  const own = index.all.filter(({ file }) => touches(change, file.path));
  const paths = changedFilesOf(change)
    .map(({ path }) => path)
    .filter((path) => isCodePath(path) && !isTestCode(path, head.config().paths));
  const links =
    index.all.length > 0 && paths.length > 0 ? await linksTo(change, selection, paths) : [];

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

/** Linking all the code would take several times as long as the rest of `verify`. */
async function linksTo(
  { head }: ProjectChange,
  { changed, direct }: TestSelection,
  paths: readonly string[],
): Promise<SpecLink[]> {
  const tagged = direct.length > 0 ? filesNamingRequirements(head) : [];
  const files = unique([
    ...paths.flatMap((path) => head.file(path) ?? []),
    ...tagged.filter(({ path }) => direct.some((test) => test.path === path)),
  ]);
  const graph = await graphOf(head, files, head.files(isManifest));
  // How wide an allowed folder is goes by all of its files.
  const network = new Network({ ...graph, paths: head.paths(isCodePath) }, head.host.cache);
  const symbols = changed.flatMap(({ path, name }) => network.symbol(symbolId(path, name)) ?? []);
  const links = await new SpecLinks(head, network).governing(symbols, paths);
  // In so small a graph, `main()` would seem to mean the one that was edited.
  const unclear = changed.flatMap(({ name, hasNamesake }) => (hasNamesake ? name : []));
  return links.filter(
    ({ via, symbol }) => via !== 'code span' || !unclear.includes(symbol?.name ?? ''),
  );
}
