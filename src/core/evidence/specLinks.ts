/** ADRs, briefs and PRDs, and what they say about code. */

import { groupBy, only } from '../collections';
import type { CodeSymbol } from '../graph/model';
import type { Network } from '../graph/network';
import { fieldValue, frontMatterOf } from '../markdown/frontMatter';
import { lazy, remember } from '../memoize';
import type { Project } from '../project/project';
import { catalogOf } from '../specs/gzkit/catalog';
import { shortId, versionOf } from '../specs/gzkit/ids';
import { plainAdrsOf } from '../specs/plainAdr/discover';
import { statusText } from '../specs/plainAdr/plainAdr';
import { isWithin, stemOf } from '../text/paths';
import type { SourceFile } from '../text/sourceFile';
import { escapeRegExp } from '../text/wording';
import { readMentions } from './codeMentions';

export interface Document {
  readonly id: string;
  readonly kind: 'ADR' | 'OBPI' | 'PRD';
  readonly file: SourceFile;
  readonly status: string | undefined;
  readonly parentId: string | undefined;
}

/** How a document leads to a symbol. */
export interface SpecLink {
  readonly symbol: CodeSymbol;
  readonly link: 'code span' | 'allowed path';
  /** How many files the allowed path takes in. */
  readonly breadth: number;
}

export class Documents {
  readonly all: readonly Document[];
  readonly #project: Project;
  readonly #network: Network;
  readonly #byShortId: ReadonlyMap<string, readonly Document[]>;
  readonly #allowed = new Map<string, string[]>();

  constructor(project: Project, network: Network, prds: readonly SourceFile[]) {
    const catalog = catalogOf(project);
    this.#project = project;
    this.#network = network;
    this.all = [
      ...catalog.briefs().map(({ id, file, status, parent }): Document => ({
        id,
        kind: 'OBPI',
        file,
        status,
        parentId: parent ?? `ADR-${versionOf(id)}`,
      })),
      ...catalog.adrs.map(({ file, id }) => ({ ...documentOf(file, 'ADR'), id })),
      ...plainAdrsOf(project).map((adr): Document => ({
        id: adr.id,
        kind: 'ADR',
        file: adr.file,
        status: statusText(adr),
        parentId: undefined,
      })),
      ...prds.map((file) => documentOf(file, 'PRD')),
    ];
    this.#byShortId = groupBy(this.all, ({ id }) => shortId(id).toLowerCase());
  }

  /** More than one is an ambiguity. */
  named(id: string): readonly Document[] {
    const hits =
      this.#byShortId.get(
        shortId(id.replace(/^\w+/, (prefix) => prefix.toUpperCase())).toLowerCase(),
      ) ?? [];
    const exact = hits.filter((each) => each.id.toLowerCase() === id.toLowerCase());
    return exact.length > 0 ? exact : hits;
  }

  /** The document, then its parent, and so on. */
  lineage(document: Document): Document[] {
    const found = new Set([document]);
    for (const { parentId } of found) {
      const parent = parentId === undefined ? undefined : only(this.named(parentId));
      if (parent) found.add(parent);
    }
    return [...found];
  }

  /** The production definitions that a document names or allows, in the files that `isWanted` picks. */
  async linksOf(
    document: Document,
    isWanted: (path: string) => boolean = () => true,
  ): Promise<SpecLink[]> {
    const { allowedPaths, spans } = await readMentions(document.file, this.#project.host);
    const inFile = (path: string): readonly CodeSymbol[] =>
      isWanted(path) ? this.#network.definitionsIn(path).filter(({ test }) => !test) : [];
    const named = spans.flatMap(
      (span) =>
        only(this.#bySpelling().get(span.replace(/\(\)$/, '').replaceAll('::', '.')) ?? []) ?? [],
    );
    // A brief says which files it may touch. A decision can only name them.
    const files = document.kind === 'OBPI' ? [] : spans.flatMap(inFile);
    return [
      ...[...named.filter(({ path }) => isWanted(path)), ...files].map((symbol): SpecLink => ({
        symbol,
        link: 'code span',
        breadth: 1,
      })),
      ...allowedPaths.flatMap((pattern) =>
        this.#filesUnder(pattern).flatMap((path, _, { length: breadth }) =>
          inFile(path).map((symbol): SpecLink => ({
            symbol,
            link: 'allowed path',
            breadth,
          })),
        ),
      ),
    ];
  }

  #filesUnder(pattern: string): string[] {
    return remember(this.#allowed, pattern, () => {
      // Most allowed paths name one file, and need no search.
      if (/^[^*{]*\.\w+$/.test(pattern)) return [pattern];
      const glob = /[*{]/.test(pattern) ? globToPattern(pattern) : undefined;
      return this.#network.graph.paths.filter(
        (path) => glob?.test(path) ?? isWithin(pattern, path),
      );
    });
  }

  readonly #bySpelling = lazy(() => {
    const index = new Map<string, CodeSymbol[]>();
    for (const symbol of this.#network.graph.symbols)
      if (!symbol.test && symbol.kind !== 'module')
        for (const spelling of spellingsOf(symbol))
          remember(index, spelling, () => []).push(symbol);
    return index;
  });
}

export function documentOf(file: SourceFile, kind: Document['kind']): Document {
  const field = (key: string): string | undefined => fieldValue(frontMatterOf(file), key);
  return {
    id: field('id') ?? (/^prd-/i.test(stemOf(file.path)) ? stemOf(file.path) : file.path),
    kind,
    file,
    status: field('status'),
    parentId: field('parent'),
  };
}

/** `save`, `Store.save`, `store.Store.save` and so on up its path, and its path with its name. */
export function spellingsOf({ id, path, name }: CodeSymbol): string[] {
  const modules = path
    .replace(/(?:\/(?:__init__|index|mod|lib))?\.\w+$/, '')
    .split('/')
    .filter((each) => each !== 'src');
  const names = [...modules, ...name.split('.')];
  return [
    id,
    `${path}:${name}`,
    `${path}.${name}`,
    ...names.map((_, from) => names.slice(from).join('.')),
  ];
}

function globToPattern(glob: string): RegExp {
  const pieces: Readonly<Record<string, string>> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' };
  const source = glob.replace(/\*\*\/?|\{[^{}]*\}|[^\w/]/g, (piece) =>
    piece.length > 1 && piece.startsWith('{')
      ? `(?:${escapeRegExp(piece.slice(1, -1)).replaceAll(',', '|')})`
      : (pieces[piece] ?? escapeRegExp(piece)),
  );
  return new RegExp(`^${source}(?:/|$)`);
}
