/** How specs lead to code: by naming it or its file, by allowing its path, or through a tagged test. */

import picomatch from 'picomatch/posix';
import { groupBy, only } from '../collections';
import { isTrusted, spellingsOf, type CodeSymbol } from '../graph/model';
import type { Network } from '../graph/network';
import { lazy, remember } from '../memoize';
import type { Project } from '../project/project';
import type { Spec } from '../specs/model';
import { specIndexOf } from '../specs/specIndex';
import { filesNamingRequirements, readTags } from '../tests/projectTags';
import { compareNaturally } from '../text/order';
import { isWithin } from '../text/paths';
import { readCodeMentions } from './codeMentions';
import { pathIndexOf } from './named/pathIndex';
import { filesMeantBy, workNotesOf } from './workNotes';

/** The ways in which a spec can lead to code, from the strongest to the weakest. */
const WAYS = [
  '@covers',
  'task',
  'allowed path',
  'task path',
  'file list',
  'code span',
  'allowed folder',
] as const;

/** In files. A brief that allows all of `src` says nothing about any one of them. */
const WIDEST_ALLOWED_FOLDER = 30;

export interface SpecLink {
  readonly spec: Spec;
  readonly via: (typeof WAYS)[number];
  /** The file that it leads to. */
  readonly path: string;
  /** Set when it leads to one definition, and not to the whole file. */
  readonly symbol?: CodeSymbol;
  /** How many files the link takes in. Only an allowed folder or pattern has more than one. */
  readonly breadth: number;
  /** The task, or the entry of a File List, that makes the link. Its line counts from 1. */
  readonly source?: { readonly path: string; readonly line: number };
}

/** Brackets and a leading `!` are ordinary characters in the paths that people list. */
const GLOB_OPTIONS = { dot: true, nonegate: true, noextglob: true, nobracket: true };

export class SpecLinks {
  readonly #project: Project;
  readonly #network: Network;
  readonly #filesByPattern = new Map<string, string[]>();

  constructor(project: Project, network: Network) {
    this.#project = project;
    this.#network = network;
  }

  /**
   * The links to some symbols, to their files and to other files, strongest first: a spec that names
   * a symbol comes before one that names only its file. A feature stands for all of its documents.
   */
  async governing(
    symbols: readonly CodeSymbol[],
    otherPaths: readonly string[] = [],
  ): Promise<SpecLink[]> {
    const ids = new Set(symbols.map(({ id }) => id));
    const paths = new Set([...symbols.map(({ path }) => path), ...otherPaths]);
    const links = specIndexOf(this.#project)
      .all.flatMap((spec) => this.from(spec))
      .filter(({ symbol, path }) => (symbol ? ids.has(symbol.id) : paths.has(path)))
      .filter(({ breadth }) => breadth <= WIDEST_ALLOWED_FOLDER);
    return [...(await this.throughTests(symbols)), ...links]
      .map((link) => ({ ...link, spec: this.wholeOf(link.spec) }))
      .sort(
        (a, b) =>
          Number(!a.symbol) - Number(!b.symbol) ||
          WAYS.indexOf(a.via) - WAYS.indexOf(b.via) ||
          compareNaturally(a.spec.id, b.spec.id),
      );
  }

  /** The feature that a task list or a delta is part of. Any other spec is whole by itself. */
  wholeOf(spec: Spec): Spec {
    const isPart = spec.parentId === spec.scope;
    return (isPart ? specIndexOf(this.#project).lineage(spec)[1] : undefined) ?? spec;
  }

  /** The files and the production definitions that a spec names or allows. */
  from(spec: Spec): SpecLink[] {
    const { allowedPaths, spans } = readCodeMentions(spec.file, this.#project.host);
    const listsItsFiles = spec.listsAllowedPaths ?? workNotesOf(this.#project).has(spec.file);
    const named = spans.flatMap((span): SpecLink[] => {
      const symbol = this.#symbolSpelled(span);
      const link = { spec, via: 'code span', breadth: 1 } as const;
      if (symbol) return [{ ...link, path: symbol.path, symbol }];
      return !listsItsFiles && this.#sourcePaths().has(span) ? [{ ...link, path: span }] : [];
    });
    const allowed = allowedPaths.flatMap((pattern) => {
      const paths = this.#filesUnder(pattern);
      const via = paths.length > 1 ? 'allowed folder' : 'allowed path';
      return paths.map((path): SpecLink => ({ spec, via, path, breadth: paths.length }));
    });
    return [...this.#fromWork(spec), ...named, ...allowed];
  }

  /** Links through the tests that call one of the symbols and are tagged with a requirement. */
  async throughTests(symbols: readonly CodeSymbol[]): Promise<SpecLink[]> {
    const calls = symbols.flatMap((symbol) =>
      this.#network
        .into(symbol.id)
        .filter(isTrusted)
        .flatMap(({ from }) => {
          const test = this.#network.testAround(from);
          return test ? { symbol, path: test.path, offset: test.parts[0].start } : [];
        }),
    );
    const callsByPath = groupBy(calls, ({ path }) => path);
    const files = filesNamingRequirements(this.#project).filter(({ path }) =>
      callsByPath.has(path),
    );
    const { tags } = await readTags(this.#project, files);
    return tags.flatMap(({ file, test: { span }, citation, isFixture }) => {
      const spec = isFixture ? undefined : specIndexOf(this.#project).specCitedBy(citation);
      if (!spec) return [];
      return (callsByPath.get(file.path) ?? [])
        .filter(({ offset }) => span.start <= offset && offset < span.end)
        .map(({ symbol }): SpecLink => ({
          spec,
          via: '@covers',
          path: symbol.path,
          symbol,
          breadth: 1,
        }));
    });
  }

  /** A task leads to its files, and more strongly to the definitions in them that it names. */
  #fromWork(spec: Spec): SpecLink[] {
    return (workNotesOf(this.#project).get(spec.file) ?? []).flatMap((note) =>
      filesMeantBy(note, pathIndexOf(this.#project)).flatMap((path): SpecLink[] => {
        const link = { spec, path, breadth: 1, source: { path: spec.file.path, line: note.line } };
        const named = this.#network
          .definitionsIn(path)
          .filter(({ name, test }) => !test && note.names.includes(name.split('.').at(-1) ?? ''));
        return [
          ...named.map((symbol): SpecLink => ({
            ...link,
            symbol,
            via: note.isTask ? 'task' : 'file list',
          })),
          { ...link, via: note.isTask ? 'task path' : 'file list' },
        ];
      }),
    );
  }

  #filesUnder(pattern: string): string[] {
    return remember(this.#filesByPattern, pattern, () => {
      // Most allowed paths name one file, and need no search.
      if (/^[^*{]*\.\w+$/.test(pattern)) return [pattern];
      const { paths } = this.#network.graph;
      if (!/[*{]/.test(pattern)) return paths.filter((path) => isWithin(pattern, path));
      const isMatch = picomatch([pattern, `${pattern}/**`], GLOB_OPTIONS);
      return paths.filter((path) => isMatch(path));
    });
  }

  #symbolSpelled(span: string): CodeSymbol | undefined {
    return only(this.#bySpelling().get(span.replace(/\(\)$/, '').replaceAll('::', '.')) ?? []);
  }

  readonly #sourcePaths = lazy(() => new Set(this.#network.graph.paths));

  readonly #bySpelling = lazy(() => {
    const index = new Map<string, CodeSymbol[]>();
    for (const symbol of this.#network.graph.symbols)
      if (!symbol.test && symbol.kind !== 'module')
        for (const spelling of spellingsOf(symbol))
          remember(index, spelling, () => []).push(symbol);
    return index;
  });
}
