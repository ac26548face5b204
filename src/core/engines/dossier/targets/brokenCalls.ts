/** Today's graph has no edge to what a change removed, so its callers come from the earlier graph. */

import { buildGraph } from '../../../graph/buildGraph';
import { graphFactsOf } from '../../../graph/extract';
import {
  isTrusted,
  isTrustedCall,
  symbolId,
  type CodeSymbol,
  type Edge,
} from '../../../graph/model';
import type { Project } from '../../../project/project';
import { escapeRegExp } from '../../../text/wording';
import type { Surroundings } from './objective';
import { ownNameOf, type Version } from './renames';

/** The calls that were not updated. Each edge leads to the successor, if there is one. */
export async function brokenCalls(
  gone: readonly Version[],
  successors: ReadonlyMap<Version, Version>,
  base: Project,
  around: Surroundings,
): Promise<Edge[]> {
  const { project, network } = around;
  const byOldId = new Map(gone.map((old) => [symbolId(old.path, old.symbol.name), old]));
  const idToday = (id: string): string => {
    const old = byOldId.get(id);
    return old ? (successors.get(old) ?? old).symbol.id : id;
  };

  const broken: Edge[] = [];
  for (const edge of (await buildGraph(base)).edges.filter(isTrustedCall)) {
    const [old, caller] = [byOldId.get(edge.to), network.symbol(idToday(edge.from))];
    if (!old || !caller || network.symbol(old.symbol.id)) continue;
    const [name, to] = [ownNameOf(old.symbol), idToday(edge.to)];
    const isUntouched = base.file(caller.path)?.text === project.file(caller.path)?.text;
    const line = isUntouched ? edge.line : lineCalling(name, caller, project);
    if (line === undefined || stillResolves(caller, name, to, around)) continue;
    if (!(await isStillBound(old, project)) && !(await usesNewLibrary(caller, name, base)))
      broken.push({ ...edge, from: caller.id, to, line });
  }
  return broken;
}

function lineCalling(
  name: string,
  { path, parts }: CodeSymbol,
  project: Project,
): number | undefined {
  const file = project.file(path);
  const call = new RegExp(`(?<![\\w$])${escapeRegExp(name)}\\(|<${escapeRegExp(name)}[\\s/>]`);
  for (const part of parts) {
    const offset = file?.slice(part).search(call) ?? -1;
    if (file && offset >= 0) return file.lineAt(part.start + offset).index + 1;
  }
  return undefined;
}

function stillResolves(
  { id }: CodeSymbol,
  name: string,
  successor: string,
  { network }: Surroundings,
): boolean {
  return network
    .outOf(id)
    .some((edge) => isTrusted(edge) && (edge.to === successor || isNamed(edge.to, name)));
}

/** An import of a file that is gone looks like a library's too, but the caller had it before. */
async function usesNewLibrary(
  { path, externals = [] }: CodeSymbol,
  name: string,
  base: Project,
): Promise<boolean> {
  const file = base.file(path);
  const bindings = file ? (await graphFactsOf(file, base.host)).bindings : [];
  const modules = bindings.flatMap((binding) =>
    binding.kind === 'import' ? (binding.module ?? []) : [],
  );
  return externals.some(
    ([callee]) =>
      isNamed(callee, name) && !modules.some((module) => `${callee}.`.startsWith(`${module}.`)),
  );
}

function isNamed(callee: string, name: string): boolean {
  return callee.split(/[.#/]/).at(-1) === name.replace('#', '');
}

/** A definition that became a variable or an import is out of the graph's sight, but not gone. */
async function isStillBound({ symbol }: Version, project: Project): Promise<boolean> {
  const file = project.file(symbol.path);
  if (!file) return false;
  const { bindings, scopes } = await graphFactsOf(file, project.host);
  return bindings.some(({ name, scope }) => {
    const owner = scopes[scope]?.definition?.qualifiedName;
    return (owner === undefined ? name : `${owner}.${name}`) === symbol.name;
  });
}
