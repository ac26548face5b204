import { distance } from 'fastest-levenshtein';
import { only, unique } from '../../../collections';
import { spellingsOf, type CodeSymbol } from '../../../graph/model';
import { exists } from '../../../project/config';
import { isMarkdown } from '../../../project/documents';
import { featuresOf } from '../../../specs/formats';
import type { Spec } from '../../../specs/model';
import { prdSpecOf } from '../../../specs/prd/format';
import { baseName, isWithin, resolvePath } from '../../../text/paths';
import { NoDossier } from '../outcome';
import { diffObjective } from './diff';
import { definitionAt, settle, type Objective, type Surroundings } from './objective';

const MOST_SUGGESTIONS = 8;

/** Takes the first reading that fits: a diff, a path, a line, a document's id, a symbol, a commit. */
export async function resolveTarget(typed: string, around: Surroundings): Promise<Objective> {
  const target = typed.trim();
  if (target === '')
    throw new NoDossier('invalid_input', 'Name a target, such as a symbol or a file.');
  if (target.startsWith('diff:')) return diffObjective(target.slice('diff:'.length), around);
  const exact = around.network.symbol(target);
  if (exact && exact.kind !== 'module') return ofSymbol(exact, around);
  const objective =
    byPath(resolvePath('', target), around) ??
    byLine(target, around) ??
    // A spec may have any id, but only one with a hyphen cannot be a symbol's name too.
    (target.includes('-') ? bySpecId(target, around) : undefined) ??
    bySymbol(target, around) ??
    bySpecId(target, around) ??
    (/^HEAD\b|^[\da-f]{7,64}$|\w\.{2,3}\w/.test(target)
      ? await diffObjective(target, around)
      : undefined);
  if (objective) return objective;
  throw new NoDossier(
    'target_not_found',
    `"${target}" is no symbol, path or document of this project.`,
    suggestions(target, around),
  );
}

function byPath(path: string, around: Surroundings): Objective | undefined {
  const { project, network, specs } = around;
  if (path.startsWith('..') || !exists(project.host.files, path)) return undefined;
  const feature = featuresOf(project).find((each) => each.path === path);
  const file = feature
    ? (feature.documents[0] ?? feature.list?.file)
    : isMarkdown(path) && project.file(path);
  if (file)
    return ofSpec(specs.all.find((each) => each.file === file) ?? prdSpecOf(project, file), around);

  const inside = project.paths((each) => isWithin(path, each));
  const kind = path === '' || project.host.files.list(path).length > 0 ? 'folder' : 'file';
  const selections = inside.flatMap((each) =>
    network.definitionsIn(each).map((symbol) => ({ symbol, via: kind })),
  );
  return {
    kind,
    name: path || '.',
    selections: settle(selections),
    paths: kind === 'file' ? [path] : inside,
  };
}

function byLine(target: string, around: Surroundings): Objective | undefined {
  const [, written = '', line] = /^(.+?)(?::|#L)(\d+)(?::\d+)?$/.exec(target) ?? [];
  const path = resolvePath('', written);
  if (line === undefined || path.startsWith('..') || !exists(around.project.host.files, path))
    return undefined;
  if (isMarkdown(path)) return byPath(path, around);
  const definitions = around.network.definitionsIn(path);
  const symbol = definitionAt(definitions, Number(line));
  if (symbol) return ofSymbol(symbol, around);
  if (!around.network.graph.paths.includes(path))
    return { kind: 'file', name: path, selections: [], paths: [path] };

  const gap = ({ parts: [first] }: CodeSymbol): number => Math.abs(first.line - Number(line));
  const nearest = definitions.toSorted((a, b) => gap(a) - gap(b)).slice(0, MOST_SUGGESTIONS - 1);
  throw new NoDossier('target_not_found', `Line ${line} of ${path} is in no definition.`, [
    path,
    ...nearest.map(({ id }) => id),
  ]);
}

function bySpecId(id: string, around: Surroundings): Objective | undefined {
  const spec = theOne(id, around.specs.specsNamed(id), ({ file }) => file.path);
  return spec && ofSpec(spec, around);
}

/** A spec's code is also that of the documents below it, such as a feature's task list. */
function ofSpec(spec: Spec, { project, network, specs, links }: Surroundings): Objective {
  const descendants = specs.all.filter((each) => specs.lineage(each).slice(1).includes(spec));
  const found = [spec, ...descendants].flatMap((each) => links.from(each));
  const selections = found
    .toSorted((a, b) => Number(!a.symbol) - Number(!b.symbol))
    .flatMap(({ spec: source, via, path, symbol }) => {
      const way = via === 'allowed folder' ? 'allowed path' : via;
      const isOwn = source === spec || links.wholeOf(source) === spec;
      return (symbol ? [symbol] : network.definitionsIn(path))
        .filter(({ test }) => !test)
        .map((each) => ({ symbol: each, via: isOwn ? way : `${way} of ${source.id}` }));
    });
  const paths = unique(found.flatMap(({ symbol, path }) => (symbol ? [] : path)));
  return {
    kind: spec.kind,
    name: spec.id,
    selections: settle(selections),
    paths: paths.filter((path) => exists(project.host.files, path)),
    spec,
  };
}

function bySymbol(target: string, around: Surroundings): Objective | undefined {
  const spelling = target
    .replace(/\(\)$/, '')
    .replaceAll('::', '.')
    .replaceAll('\\', '/')
    .replace(/^(?:\.\/|crate\.)/, '');
  const last = spelling.split(/[.#:]/).at(-1) ?? '';
  const hits = around.network.graph.symbols.filter(
    (symbol) => symbol.name.endsWith(last) && spellingsOf(symbol).includes(spelling),
  );
  const production = hits.filter(({ test }) => !test);
  const symbol = theOne(target, production.length > 0 ? production : hits, ({ id }) => id);
  return symbol && ofSymbol(symbol, around);
}

function ofSymbol(symbol: CodeSymbol, { network }: Surroundings): Objective {
  const members = network.graph.symbols.filter(
    ({ parent, kind }) => parent === symbol.id && kind === 'method',
  );
  const selections = [
    { symbol, via: 'named' },
    ...members.map((member) => ({ symbol: member, via: 'member' })),
  ];
  return { kind: 'symbol', name: symbol.id, selections: settle(selections), paths: [] };
}

/** Several matches are listed, and never guessed among. */
function theOne<Item>(
  target: string,
  hits: readonly Item[],
  nameOf: (hit: Item) => string,
): Item | undefined {
  if (hits.length > 1)
    throw new NoDossier(
      'target_ambiguous',
      `"${target}" may mean any of ${hits.length}.`,
      hits.map(nameOf),
    );
  return only(hits);
}

function suggestions(target: string, { network, specs }: Surroundings): string[] {
  const wanted = target.toLowerCase();
  const symbols = network.graph.symbols.filter(({ kind, test }) => kind !== 'module' && !test);
  const options = [
    ...symbols.map(({ id, name }) => ({
      id,
      names: [id, name, name.slice(name.lastIndexOf('.') + 1)],
    })),
    ...network.graph.paths.map((id) => ({ id, names: [id, baseName(id)] })),
    ...specs.all.map(({ id }) => ({ id, names: [id, id.slice(0, wanted.length)] })),
  ];
  const costOf = (name: string): number =>
    Math.min(
      distance(wanted, name.toLowerCase()),
      name.toLowerCase().includes(wanted) ? 2 : Infinity,
    );
  return options
    .map(({ id, names }) => ({ id, cost: Math.min(...names.map(costOf)) }))
    .filter(({ cost }) => cost <= Math.max(2, Math.min(wanted.length / 3, 5)))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ id }) => id);
}
