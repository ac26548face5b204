import { concat, groupBy, only, unique } from '../../collections';
import { memoize, remember } from '../../memoize';
import type { TestCase } from '../../tests/model';
import { folderOf, resolvePath } from '../../text/paths';
import type { ReportedCase } from './junit';
import type { TestSource } from './model';
import { readingsOf, type Reading } from './scriptRunners';
import { bestFits, titlesIn, type Titled } from './titles';

interface Titles {
  /** A file's own, and those in the helpers of the files that it imports. */
  readonly runBy: (source: TestSource) => readonly Titled[];
  /** Those that are known in full. */
  readonly exact: ReadonlyMap<string | undefined, Titled[]>;
  readonly byTest: ReadonlyMap<TestCase, Titled>;
  /** Those of the others that are distinct. */
  readonly patterns: readonly Titled[];
}

/** A title with fewer known characters fits too much to be looked for in a whole project. */
const DISTINCTIVE = 8;
const RELATIVE_IMPORT = /\b(?:from |require\()['"](\.[^'"\n]{1,200})['"]/g;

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
      const best = bestFits(concat(sources.map(this.#index(separator).runBy)), title);
      const own = best.filter(({ source }) => sources.includes(source));
      return own.length > 0 ? own : unique(best);
    });
  }

  anywhere(reported: ReportedCase): Titled[] {
    return this.#search(reported, ({ title, separator }) => {
      const { exact, patterns } = this.#index(separator);
      return exact.get(title) ?? bestFits(patterns, title);
    });
  }

  of(test: TestCase): Titled | undefined {
    return this.#index(' ').byTest.get(test);
  }

  /** The fits of the reading that is known best. Only a case's whole title may mean a group. */
  #search(reported: ReportedCase, find: (reading: Reading) => Titled[]): Titled[] {
    let best: Titled[] = [];
    for (const [index, reading] of readingsOf(reported).entries()) {
      const found = find(reading).filter(({ test }) => index === 0 || test.kind === 'test');
      if ((found[0]?.known ?? -1) > (best[0]?.known ?? -1)) best = found;
      if (best[0]?.parts.length === 1) break;
    }
    return best;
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
  const bySource = groupBy(all, ({ source }) => source);
  const inHelpers = groupBy(
    all.filter(({ isInHelper }) => isInHelper),
    ({ file }) => moduleOf(file.path),
  );
  return {
    runBy: memoize((source: TestSource) =>
      unique([
        ...(bySource.get(source) ?? []),
        ...importsOf(source).flatMap((module) => inHelpers.get(module) ?? []),
      ]),
    ),
    exact: groupBy(all, ({ parts }) => only(parts)),
    byTest: new Map(all.map((titled) => [titled.test, titled])),
    patterns: all.filter((each) => each.parts.length > 1 && isDistinct(each)),
  };
}

function importsOf({ file }: TestSource): string[] {
  return [...file.text.matchAll(RELATIVE_IMPORT)].map(([, link = '']) =>
    moduleOf(resolvePath(folderOf(file.path), link)),
  );
}

function moduleOf(path: string): string {
  return path.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, '');
}
