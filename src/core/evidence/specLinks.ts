/** How specs lead to code: by naming it, by allowing its path, or through a tagged test. */

import picomatch from 'picomatch/posix';
import { groupBy, only } from '../collections';
import { isTrusted, spellingsOf, type CodeSymbol } from '../graph/model';
import type { Network } from '../graph/network';
import { lazy, remember } from '../memoize';
import type { Project } from '../project/project';
import type { Spec } from '../specs/model';
import { specIndexOf } from '../specs/specIndex';
import { filesNamingRequirements, readTags } from '../tests/projectTags';
import { isWithin } from '../text/paths';
import { readCodeMentions } from './codeMentions';

export interface SpecLink {
  readonly spec: Spec;
  readonly symbol: CodeSymbol;
  readonly via: 'code span' | 'allowed path' | '@covers';
  /** How many files the link takes in. Only an allowed folder or pattern has more than one. */
  readonly breadth: number;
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

  /** The production definitions that a spec names or allows, in the files that `isWanted` picks. */
  from(spec: Spec, isWanted: (path: string) => boolean = () => true): SpecLink[] {
    const { allowedPaths, spans } = readCodeMentions(spec.file, this.#project.host);
    const inFile = (path: string): readonly CodeSymbol[] =>
      isWanted(path) ? this.#network.definitionsIn(path).filter(({ test }) => !test) : [];
    const named = [
      ...spans
        .flatMap((span) => this.#symbolSpelled(span) ?? [])
        .filter(({ path }) => isWanted(path)),
      ...(spec.listsAllowedPaths ? [] : spans.flatMap(inFile)),
    ];
    return [
      ...named.map((symbol): SpecLink => ({ spec, symbol, via: 'code span', breadth: 1 })),
      ...allowedPaths.flatMap((pattern) => {
        const paths = this.#filesUnder(pattern);
        return paths.flatMap(inFile).map((symbol): SpecLink => ({
          spec,
          symbol,
          via: 'allowed path',
          breadth: paths.length,
        }));
      }),
    ];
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
        .map(({ symbol }): SpecLink => ({ spec, symbol, via: '@covers', breadth: 1 }));
    });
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

  readonly #bySpelling = lazy(() => {
    const index = new Map<string, CodeSymbol[]>();
    for (const symbol of this.#network.graph.symbols)
      if (!symbol.test && symbol.kind !== 'module')
        for (const spelling of spellingsOf(symbol))
          remember(index, spelling, () => []).push(symbol);
    return index;
  });
}
