import { concat, groupBy, only } from '../../collections';
import { remember } from '../../memoize';
import type { TestCase } from '../../tests/model';
import type { ReportedCase } from './junit';
import type { TestSource } from './model';
import { readingsOf, type Reading } from './scriptRunners';
import { bestFits, titlesIn, type Titled } from './titles';

interface Titles {
  readonly bySource: ReadonlyMap<TestSource, Titled[]>;
  /** Those that are known in full. */
  readonly exact: ReadonlyMap<string | undefined, Titled[]>;
  readonly fixed: ReadonlySet<TestCase>;
  /** Those of the others that are distinct. */
  readonly patterns: readonly Titled[];
}

/** A title with fewer known characters fits too much to be looked for in a whole project. */
const DISTINCTIVE = 8;

export function isDistinct({ parts, known }: Titled): boolean {
  return parts.length === 1 || known >= DISTINCTIVE;
}

/** The titles of a project's tests, worked out for a separator when a report first uses it. */
export class TitleIndex {
  readonly #sources: readonly TestSource[];
  readonly #bySeparator = new Map<string, Titles>();

  constructor(sources: readonly TestSource[]) {
    this.#sources = sources;
  }

  among(sources: readonly TestSource[], reported: ReportedCase): Titled[] {
    return this.#search(reported, ({ title, separator }) => {
      const { bySource } = this.#index(separator);
      return bestFits(concat(sources.map((source) => bySource.get(source) ?? [])), title);
    });
  }

  anywhere(reported: ReportedCase): Titled[] {
    return this.#search(reported, ({ title, separator }) => {
      const { exact, patterns } = this.#index(separator);
      return exact.get(title) ?? bestFits(patterns, title);
    });
  }

  hasFixedTitle(test: TestCase): boolean {
    return this.#index(' ').fixed.has(test);
  }

  /** The first reading that fits a test. Only a case's whole title may mean a group. */
  #search(reported: ReportedCase, find: (reading: Reading) => Titled[]): Titled[] {
    for (const [index, reading] of readingsOf(reported).entries()) {
      const found = find(reading).filter(({ test }) => index === 0 || test.kind === 'test');
      if (found.length > 0) return found;
    }
    return [];
  }

  #index(separator: string): Titles {
    return remember(this.#bySeparator, separator, () => indexTitles(this.#sources, separator));
  }
}

function indexTitles(sources: readonly TestSource[], separator: string): Titles {
  // A group whose title is not known in full would fit the cases of its own tests.
  const all = sources
    .flatMap((source) => titlesIn(source, separator))
    .filter(({ test, parts }) => test.kind === 'test' || parts.length === 1);
  return {
    bySource: groupBy(all, ({ source }) => source),
    exact: groupBy(all, ({ parts }) => only(parts)),
    fixed: new Set(all.filter(({ parts }) => parts.length === 1).map(({ test }) => test)),
    patterns: all.filter((each) => each.parts.length > 1 && isDistinct(each)),
  };
}
